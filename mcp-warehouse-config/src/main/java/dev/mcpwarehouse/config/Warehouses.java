package dev.mcpwarehouse.config;

import dev.mcpwarehouse.core.Toolkit;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.engine.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The warehouses of one configuration, running. Each has its own connections and catalog, so one that is down stops no other. Thread-safe. */
public final class Warehouses implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Warehouses.class);

    private final Configuration configuration;
    private final Function<WarehouseSettings, Warehouse.Builder> builders;
    private final Map<String, Warehouse> running = new LinkedHashMap<>();

    /** What each warehouse's rules in force were made from. */
    private final Map<String, List<Object>> applied = new ConcurrentHashMap<>();

    private final Toolkit tools;
    private volatile String instructions;
    private volatile @Nullable Reloader reloader;
    private volatile boolean closed;

    private Warehouses(Configuration configuration, Function<WarehouseSettings, Warehouse.Builder> builders) {
        this.configuration = configuration;
        this.builders = builders;
        instructions = configuration.instructions;
        Toolkit.Builder all = Toolkit.builder();
        try {
            for (WarehouseSettings settings : configuration.warehouses()) {
                applied.put(settings.name(), rulesOf(settings));
                Warehouse warehouse = builders.apply(settings).build();
                running.put(settings.name(), warehouse);
                all.include(settings.toolkit(warehouse));
            }
        } catch (RuntimeException e) {
            running.values().forEach(Warehouse::close);
            throw e instanceof IllegalArgumentException ? new ConfigException(String.valueOf(e.getMessage())) : e;
        }
        tools = all.instructions(instructions).build();
    }

    /**
     * Builds the warehouses, which opens no connection.
     *
     * @param builders gives {@link WarehouseSettings#builder} on a warehouse's data source, with any changes of the host's. It is called again on each reload
     * @throws ConfigException if the settings do not agree with each other
     */
    public static Warehouses open(
            Configuration configuration, Function<WarehouseSettings, Warehouse.Builder> builders) {
        return new Warehouses(configuration, builders);
    }

    private static List<Object> rulesOf(WarehouseSettings settings) {
        return List.of(settings.text.live(), settings.text.stamps());
    }

    /** The warehouses by their names, in the file's order. */
    public Map<String, Warehouse> all() {
        return Collections.unmodifiableMap(running);
    }

    /**
     * One warehouse.
     *
     * @throws IllegalArgumentException if none has this name
     */
    public Warehouse get(String name) {
        Warehouse warehouse = running.get(name);
        if (warehouse == null) {
            throw new IllegalArgumentException("There is no warehouse " + name + ". The configuration has "
                    + String.join(", ", running.keySet()) + ".");
        }
        return warehouse;
    }

    /** The tools of all of them, each under its warehouse's prefix if the file has {@code warehouses}. */
    public Toolkit tools() {
        return tools;
    }

    /**
     * Makes the first contact with each database, in the background, and logs what an operator should know. The result completes when all have
     * answered or failed.
     *
     * @param misfit is told why a warehouse's settings do not fit its database; one that is down is only logged
     */
    public CompletableFuture<Void> warmUp(Consumer<String> misfit) {
        return CompletableFuture.allOf(
                running.keySet().stream().map(name -> warmUp(name, misfit)).toArray(CompletableFuture<?>[]::new));
    }

    private CompletableFuture<Void> warmUp(String name, Consumer<String> misfit) {
        return CompletableFuture.runAsync(() -> examine(get(name), label(name), misfit), work -> {
            Thread thread = new Thread(work, "mcp-warehouse-warm-up");
            thread.setDaemon(true);
            thread.start();
        });
    }

    private String label(String name) {
        return running.size() == 1 ? "" : name + ": ";
    }

    private void examine(Warehouse warehouse, String label, Consumer<String> misfit) {
        try {
            for (Finding finding : warehouse.warmUp()) {
                if (finding.level() == Finding.Level.FAILURE) {
                    misfit.accept(label + finding.message());
                    return;
                }
                LOG.warn("{}{}", label, finding.message());
            }
            // This loads the parser ahead of the first query.
            warehouse.check("SELECT 1", configuration.identity());
        } catch (RuntimeException e) {
            if (!closed) {
                LOG.warn(
                        "{}The role and the policy were not checked. {}",
                        label,
                        e instanceof CallException known ? known.text() : e);
            }
        }
    }

    /** If the file has {@code reload}, applies it again whenever it changes, to these warehouses and to the server that offers their tools. */
    public synchronized void follow(WarehouseServer server) {
        if (configuration.reload.isPresent() && reloader == null) {
            Reloader following = new Reloader(configuration, next -> apply(next, server));
            reloader = following;
            following.start(configuration.reload.get());
        }
    }

    /** Each warehouse takes its new rules whole or not at all, and one that cannot does not hold back the others. */
    private void apply(Configuration next, WarehouseServer server) {
        List<String> faults = new ArrayList<>();
        for (WarehouseSettings settings : next.warehouses()) {
            String name = settings.name();
            List<Object> rules = rulesOf(settings);
            // A file's only warehouse may have been given another name, which a restart applies.
            String own = running.size() == 1 && settings.text.equals(next.text)
                    ? running.keySet().iterator().next()
                    : name;
            if (running.containsKey(own) && !rules.equals(applied.get(own))) {
                try {
                    get(own).replaceRules(builders.apply(own.equals(name) ? settings : settings.renamed(own)));
                    applied.put(own, rules);
                    LOG.info(
                            "{}The policy is now {}.",
                            label(own),
                            settings.policy().digest());
                    Future<?> unused = warmUp(own, misfit -> LOG.warn("{}", misfit));
                } catch (IllegalArgumentException | CallException e) {
                    faults.add(label(own) + e.getMessage());
                }
            }
        }
        if (!faults.isEmpty()) {
            throw new ConfigException(String.join(" ", faults));
        }
        server.replaceBudget(next.budget.orElse(null));
        server.replace(
                Toolkit.builder().instructions(instructions).build(),
                Toolkit.builder().instructions(next.instructions).build());
        instructions = next.instructions;
    }

    /** Whether the file as it is now has been turned down, so that rules from before it are in force. */
    public boolean reloadFailed() {
        Reloader following = reloader;
        return following != null && following.hasFault();
    }

    /** Stops reloading, cancels running queries, and stops the warehouses' threads. The data sources stay open. */
    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(reloader).ifPresent(Reloader::close);
        running.values().forEach(Warehouse::close);
    }
}
