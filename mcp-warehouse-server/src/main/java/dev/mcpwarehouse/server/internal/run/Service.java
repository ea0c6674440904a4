package dev.mcpwarehouse.server.internal.run;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.core.Toolkit;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.control.AuditLog;
import dev.mcpwarehouse.core.control.StateStore;
import dev.mcpwarehouse.jdbc.DuckDbFiles;
import dev.mcpwarehouse.jdbc.Introspector;
import dev.mcpwarehouse.jdbc.JdbcStateStore;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.WarehouseTools;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.server.internal.child.ChildSource;
import dev.mcpwarehouse.server.internal.config.Config;
import dev.mcpwarehouse.server.internal.config.DatabaseSection;
import dev.mcpwarehouse.server.internal.yaml.ConfigException;
import io.opentelemetry.api.GlobalOpenTelemetry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running parts of one configuration. Making it opens no connection to a database server. */
public final class Service implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final String SAMPLE_NOTICE =
            "This warehouse is a built-in sample. Its data is made up: say so when you report figures from it.";

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final List<Finding> aboutFiles = new ArrayList<>();
    private final Config config;
    private final boolean sample;
    private final Warehouse warehouse;
    private final DataSource pool;
    private volatile @Nullable Reloader reloader;
    private final StateStore store;
    private final Toolkit toolkit;

    private Service(Config config, boolean sample, boolean serves) {
        this.config = config;
        this.sample = sample;
        HikariDataSource pool = Pool.open(
                config.database(), config.limits().limits(), serves && needsChild() ? inChild() : inProcess());
        parts.push(pool);
        this.pool = pool;
        warehouse = builder(config).build();
        parts.push(warehouse);
        toolkit = WarehouseTools.of(warehouse);
        store = config.state()
                .database()
                .map(Pool::openForState)
                .<StateStore>map(state -> {
                    parts.push(state);
                    return JdbcStateStore.of(state);
                })
                .orElseGet(StateStore::inMemory);
    }

    private Warehouse.Builder builder(Config settings) {
        Warehouse.Builder builder = Warehouse.builder(pool);
        settings.database().session().forEach(builder::session);
        settings.tools().applyTo(builder);
        return builder.name(settings.name())
                .engine(settings.database().engine())
                .timeZone(settings.database().timeZone())
                .poolSize(settings.database().poolSize())
                .policy(settings.policy())
                .limits(settings.limits().limits());
    }

    /** A state database in the same H2 file must stay in one process with it. */
    private boolean needsChild() {
        String url = config.database().login().url();
        return EmbeddedDatabase.isEmbedded(url)
                && config.state()
                        .database()
                        .filter(state -> state.url().split(";", 2)[0].equals(url.split(";", 2)[0]))
                        .isEmpty();
    }

    private DataSource inChild() {
        ChildSource child =
                EmbeddedDatabase.inChild(config.database(), config.limits().limits(), sample);
        parts.push(child);
        if (!config.database().files().isEmpty()) {
            try {
                child.getConnection().close();
            } catch (SQLException e) {
                child.close();
                throw new ConfigException("database.files: " + e.getMessage());
            }
        }
        return child;
    }

    private DataSource inProcess() {
        DatabaseSection database = config.database();
        if (sample) {
            parts.push(new SampleDatabase(database.login().url()));
        }
        if (database.files().isEmpty()) {
            return new DriverSource(
                    database.login(),
                    database.engine().connectionProperties(config.limits().limits()));
        }
        try {
            DuckDbFiles files =
                    DuckDbFiles.openFiles(database.files(), database.login().properties());
            parts.push(files);
            aboutFiles.addAll(files.findings());
            return files.dataSource();
        } catch (SQLException | IllegalArgumentException e) {
            throw new ConfigException("database.files: " + e.getMessage());
        }
    }

    /** What the settings describe, for the operator's own commands. An embedded database runs in this process. */
    public static Service of(Config config) {
        return open(config, false, false);
    }

    /** Likewise, a new copy of the sample warehouse. */
    public static Service sample() {
        return open(SampleDatabase.config(), true, false);
    }

    /** What the settings describe, or else the sample, for callers. An embedded database runs in a child process. */
    public static Service forCallers(Optional<Config> config) {
        return open(config.orElseGet(SampleDatabase::config), config.isEmpty(), true);
    }

    private static Service open(Config config, boolean sample, boolean serves) {
        try {
            return new Service(config, sample, serves);
        } catch (IllegalArgumentException e) {
            throw new ConfigException(String.valueOf(e.getMessage()));
        }
    }

    /** Reads a database's catalog over one connection, with no policy. */
    public static Catalog catalogOf(DatabaseSection database) throws SQLException {
        return Introspector.of(
                        new DriverSource(database.login(), database.engine().connectionProperties(Limits.defaults())),
                        database.engine())
                .read();
    }

    /** Returns the version of the jar. */
    public static String version() {
        return Objects.requireNonNullElse(Service.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    public Config config() {
        return config;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    /** Builds the MCP server, which closes with this service. */
    public synchronized WarehouseServer server(AuditLog audit) {
        WarehouseServer.Builder builder = WarehouseServer.builder("mcp-warehouse", version());
        config.state().key().ifPresent(builder::stateKey);
        config.limits().budget().ifPresent(builder::budget);
        builder.stateStore(store)
                .auditRequired(config.audit().required())
                .auditLiterals(config.audit().literals());
        // OpenTelemetry's Java agent installs the global instance.
        if (GlobalOpenTelemetry.isSet()) {
            builder.telemetry(GlobalOpenTelemetry.get());
        }
        if (sample) {
            builder.instructions(SAMPLE_NOTICE);
        }
        WarehouseServer server = builder.include(toolkit).audit(audit).build();
        parts.push(server);
        return server;
    }

    /** The warehouse's own checks, and those of what the server adds: the audit file, the local caller and the shared store. */
    public List<Finding> doctor() {
        List<Finding> findings = new ArrayList<>(warehouse.doctor());
        findings.addAll(aboutFiles);
        config.audit()
                .file()
                .filter(file -> !Files.isWritable(Files.exists(file) ? file : requireNonNull(file.getParent())))
                .ifPresent(file -> findings.add(Finding.failure(
                        "The audit log " + file + " cannot be written. Make its folder, or mend audit.file.")));
        Caller local = config.identity();
        if (!local.hasScope(WarehouseTools.READ_SCOPE)) {
            findings.add(Finding.warning("identity.scopes lacks " + WarehouseTools.READ_SCOPE
                    + ", so a caller without a token gets no tools."));
        }
        config.policy()
                .tenant()
                .filter(tenant -> !local.claims().containsKey(tenant.claim())
                        && tenant.liftedBy().filter(local::hasScope).isEmpty())
                .ifPresent(tenant -> findings.add(Finding.warning("identity.claims lacks " + tenant.claim()
                        + ", so a caller without a token can read only shared tables.")));
        config.http()
                .options()
                .oauth()
                .ifPresent(
                        oauth -> config.policy().namedScopes().stream()
                                .filter(scope -> !oauth.isGranted(scope))
                                .sorted()
                                .forEach(
                                        scope -> findings.add(
                                                Finding.warning(
                                                        "The scope " + scope
                                                                + " opens data in the policy, and http.oauth.grants does not list it, so any client may ask the issuer for it. Grant it to a group there, or make sure that the issuer restricts it."))));
        if (config.state().database().isPresent()) {
            try {
                store.replace(UUID.randomUUID().toString(), null, new byte[1], Instant.now());
                findings.add(Finding.ok("The database of state.url can be written."));
            } catch (IOException e) {
                findings.add(Finding.failure("The database of state.url cannot be written. " + e.getMessage()));
            }
        }
        return findings;
    }

    /** Starts to connect in the background. Should the policy not fit the database, {@code misfit} is told why. */
    public synchronized void warmUp(Consumer<String> misfit) {
        WarmUp warmUp = new WarmUp(warehouse, config.identity(), misfit);
        parts.push(warmUp);
        warmUp.start();
    }

    /** Applies the file again whenever it changes, if it asks for that. */
    public synchronized void follow(Path file, Map<String, String> environment, WarehouseServer server) {
        config.reload().every().ifPresent(every -> {
            Reloader following = new Reloader(file, environment, config.reload(), next -> {
                warehouse.replaceRules(builder(next));
                server.replaceBudget(next.limits().budget().orElse(null));
                new WarmUp(warehouse, config.identity(), misfit -> LOG.warn("{}", misfit)).start();
            });
            parts.push(following);
            reloader = following;
            following.start(every);
        });
    }

    /** Serves over HTTP until this service closes. Calls that are running by then get their whole timeout. */
    public synchronized HttpListener listen(WarehouseServer server, int port) {
        HttpListener listener = new HttpListener(
                server,
                config.http(),
                port,
                config.limits().limits().timeout(),
                warehouse::health,
                () -> Optional.ofNullable(reloader).filter(Reloader::hasFault).isPresent());
        parts.push(listener);
        listener.start();
        return listener;
    }

    /** Stops the parts, newest first. A second call waits for the first, and does nothing more. */
    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of the server did not stop cleanly.", e);
            }
        }
    }
}
