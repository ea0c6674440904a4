package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.config.internal.yaml.YamlFault;
import dev.mcpwarehouse.config.internal.yaml.YamlFile;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.control.AuditLog;
import dev.mcpwarehouse.core.control.Budget;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Engines;
import dev.mcpwarehouse.jdbc.engine.Engine;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A configuration file, read and checked. Reading it opens no connection. Give it to {@link Warehouses} to run what it describes. Immutable.
 *
 * <p>Each way of reading throws {@link ConfigException} for a fault, with the file, the line and the remedy.
 */
public final class Configuration {
    private static final int MOST_WAREHOUSES = 50;

    /** Where a configuration came from, and how to read it again. */
    record Origin(Path file, Supplier<Configuration> again) {}

    final @Nullable Origin origin;
    final Optional<Duration> reload;
    final ReloadSection text;
    final Optional<Budget> budget;

    /** What a model should know of several warehouses together. */
    final String instructions;

    private final List<WarehouseSettings> warehouses;
    private final Caller identity;
    private final StateSection state;
    private final HttpSection http;
    private final AuditSection audit;

    private Configuration(WarehouseSettings only, boolean isHosted) {
        origin = null;
        reload = Optional.empty();
        text = ReloadSection.NONE;
        budget = Optional.empty();
        instructions = "";
        warehouses = List.of(only);
        identity = IdentitySection.defaults();
        state = StateSection.defaults();
        http = HttpSection.defaults(identity);
        audit = AuditSection.defaults(isHosted);
    }

    private Configuration(Section file, Origin origin, @Nullable Function<String, Engine> host) {
        this.origin = origin;
        Optional<Value> several = file.get("warehouses");
        List<WarehouseSettings> all = several.map(value -> several(value, file, host))
                .orElseGet(() -> List.of(new WarehouseSettings("", file, file, host)));
        warehouses = all;
        budget = several.isEmpty()
                ? all.get(0).limits.budget()
                : file.section(
                        "limits",
                        section -> LimitsSection.budget(
                                section,
                                all.stream().map(WarehouseSettings::engine).toList()));
        instructions = several.flatMap(any -> file.get("instructions"))
                .map(Value::text)
                .orElse("");
        Caller local = host == null ? file.section("identity", IdentitySection::read) : IdentitySection.defaults();
        identity = local;
        state = file.section(
                "state",
                section -> host == null
                        ? StateSection.read(
                                section,
                                all.stream()
                                        .flatMap(each -> each.login().stream())
                                        .toList())
                        : StateSection.readHosted(section));
        boolean hasKey = state.key().isPresent();
        http = host == null
                ? file.section("http", section -> HttpSection.read(section, local, hasKey))
                : HttpSection.defaults(local);
        audit = file.section("audit", section -> AuditSection.read(section, host != null));
        reload = ReloadSection.every(file);
        text = ReloadSection.read(file, "");
    }

    private static List<WarehouseSettings> several(
            Value section, Section file, @Nullable Function<String, Engine> host) {
        Stream.of("database", "policy", "catalog", "metrics", "queries")
                .filter(file.texts()::containsKey)
                .findFirst()
                .ifPresent(key -> {
                    throw file.require(key, "")
                            .error("With warehouses, each warehouse has its own. Move it under one of them.");
                });
        Map<String, Value> entries = section.entries();
        if (entries.isEmpty() || entries.size() > MOST_WAREHOUSES) {
            throw section.error(
                    "Name from 1 to " + MOST_WAREHOUSES + " warehouses, each with its database and policy.");
        }
        return entries.entrySet().stream()
                .map(entry -> {
                    if (!entry.getKey().matches("[A-Za-z]([A-Za-z0-9_-]{0,28}[A-Za-z0-9])?")) {
                        throw entry.getValue()
                                .error(
                                        "The name goes before each tool's, so use up to 30 ASCII letters, digits, hyphens and underscores, like sales.");
                    }
                    return entry.getValue().section(own -> new WarehouseSettings(entry.getKey(), own, file, host));
                })
                .toList();
    }

    /** Reads a file, with this process's environment for its variables. */
    public static Configuration read(Path file) {
        return read(file, System.getenv());
    }

    /** Reads a file, with these values for its variables. */
    public static Configuration read(Path file, Map<String, String> environment) {
        return parse(file, Map.copyOf(environment)::get, null);
    }

    /**
     * Reads a file for a host that has its own connections and callers. The file then has no login, {@code identity} or {@code http}, and
     * audit records go to SLF4J unless it says otherwise.
     *
     * @param variables gives a variable's value, or null
     * @param engines gives the engine of a warehouse by its name, where the file has no {@code database.engine}
     */
    public static Configuration readHosted(
            Path file, Function<String, @Nullable String> variables, Function<String, Engine> engines) {
        Map<String, Engine> known = new ConcurrentHashMap<>();
        return parse(file, variables, name -> known.computeIfAbsent(name, engines));
    }

    private static Configuration parse(
            Path file, Function<String, @Nullable String> variables, @Nullable Function<String, Engine> host) {
        try {
            return YamlFile.read(
                    file,
                    variables,
                    top -> new Configuration(top, new Origin(file, () -> parse(file, variables, host)), host));
        } catch (YamlFault fault) {
            throw new ConfigException(String.valueOf(fault.getMessage()));
        }
    }

    /**
     * What a file with only a login and a policy would give.
     *
     * @throws IllegalArgumentException if the policy's names do not suit the engine
     */
    public static Configuration of(Login login, Policy policy) {
        return new Configuration(
                new WarehouseSettings(DatabaseSection.of(login, Engines.forUrl(login.url())), policy), false);
    }

    /** The same for a host that has its own connections. */
    public static Configuration ofHosted(Engine engine, Policy policy) {
        return new Configuration(new WarehouseSettings(DatabaseSection.of(null, engine), policy), true);
    }

    /** The warehouses in the file's order. There is at least one. */
    public List<WarehouseSettings> warehouses() {
        return warehouses;
    }

    /** Who calls where no token says so. */
    public Caller identity() {
        return identity;
    }

    /** Whom the servlet answers. */
    public HttpOptions http() {
        return http.options();
    }

    /** The address to listen on. */
    public InetAddress bind() {
        return http.bind();
    }

    /** The database in which replicas keep what they share. See {@code JdbcStateStore}. */
    public Optional<Login> stateDatabase() {
        return state.database();
    }

    /** The file of the audit log, if it has one. */
    public Optional<Path> auditFile() {
        return audit.file();
    }

    /** Opens the audit log. */
    public AuditLog openAuditLog() {
        return audit.log().get();
    }

    /** Starts a server with the budget, the key and the rules for audit records. Give it an audit log, and the tools of {@link Warehouses}. */
    public WarehouseServer.Builder server(String name, String version) {
        WarehouseServer.Builder server = WarehouseServer.builder(name, version)
                .auditRequired(audit.required())
                .auditLiterals(audit.literals());
        state.key().ifPresent(server::stateKey);
        budget.ifPresent(server::budget);
        return server;
    }

    /** The text of the top of the file, and of each warehouse. */
    List<ReloadSection> texts() {
        return Stream.concat(Stream.of(text), warehouses.stream().map(each -> each.text))
                .toList();
    }
}
