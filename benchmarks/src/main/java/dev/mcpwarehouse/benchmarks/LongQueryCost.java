package dev.mcpwarehouse.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.WarehouseTools;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.export.ExportStore;
import dev.mcpwarehouse.jdbc.query.LongQueries;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** What {@code long_queries} adds to a key lookup, and the threads that waiting handles hold, on a PostgreSQL that holds {@code warehouse.sql}. */
public final class LongQueryCost {
    private static final int CALLS = 20_000;
    private static final int HANDLES = 100;
    private static final String ENDLESS = "SELECT count(*) FROM fct_orders a, fct_orders b";

    private LongQueryCost() {}

    /** Takes the JDBC URL, with the user and the password in it. */
    public static void main(String[] arguments) throws Exception {
        ExportOptions exports = ExportOptions.to(ExportStore.directory(Files.createTempDirectory("results"), 1 << 20));
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(arguments[0]);
            Warehouse.Builder builder = Warehouse.builder(pool)
                    .poolSize(8)
                    .exports(exports)
                    .policy(Policy.builder().schemas("analytics").build());
            try (Warehouse plain = builder.build();
                    Warehouse patient = builder.longQueries(
                                    LongQueries.of(Duration.ofSeconds(1), Duration.ofMinutes(5)))
                            .build();
                    WarehouseServer without = serve(plain);
                    WarehouseServer with = serve(patient)) {
                lookups(connect(without, 0), connect(with, 0));
                handles(with);
            }
        }
    }

    private static WarehouseServer serve(Warehouse warehouse) {
        return WarehouseServer.builder("bench", "1")
                .include(WarehouseTools.of(warehouse))
                .audit(record -> {})
                .build();
    }

    private static Client connect(WarehouseServer server, int caller) {
        return server.connect(
                Caller.named("caller" + caller).scopes("warehouse:read").build());
    }

    private static void lookups(Client plain, Client patient) {
        List<Client> clients = List.of(plain, patient);
        List<Samples> times = List.of(new Samples(), new Samples());
        Random order = new Random(1);
        for (int i = 0; i < 2 * CALLS; i++) {
            int side = order.nextInt(2);
            Map<String, String> query = Map.of("query", "SELECT * FROM fct_orders WHERE order_id = " + (i + 1));
            if (times.get(side)
                    .time(() -> clients.get(side).call("run_sql", query))
                    .isError()) {
                throw new IllegalStateException("A lookup failed.");
            }
        }
        System.out.printf(
                Locale.ROOT,
                "key lookup: without %.3f ms, with %.3f ms%n",
                times.get(0).median(),
                times.get(1).median());
    }

    private static void handles(WarehouseServer server) throws InterruptedException {
        int before = restingThreads();
        for (int made = 0; made < HANDLES; made += 20) {
            List<CompletableFuture<ToolResult>> calls = IntStream.range(made, made + 20)
                    .mapToObj(caller ->
                            connect(server, caller).callAsync("run_sql", Map.of("query", ENDLESS), progress -> {}))
                    .toList();
            if (!calls.stream().allMatch(call -> call.join().text().startsWith("Still running."))) {
                throw new IllegalStateException("A call got no handle.");
            }
        }
        System.out.printf("threads: %d at rest, %d with %d handles%n", before, restingThreads(), HANDLES);
    }

    /** Waits for idle workers to end. */
    private static int restingThreads() throws InterruptedException {
        Thread.sleep(Duration.ofSeconds(65).toMillis());
        return Thread.activeCount();
    }
}
