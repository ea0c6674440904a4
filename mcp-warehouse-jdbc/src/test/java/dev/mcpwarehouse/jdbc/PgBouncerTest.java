package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PgBouncer in transaction mode gives each transaction whichever backend is free. */
class PgBouncerTest {
    private static final Path PROGRAM = Path.of("/usr/sbin/pgbouncer");

    @TempDir
    Path folder;

    @Test
    void everyCallAnswersWithNoSettingOfTheDrivers() throws Exception {
        assumeTrue(
                Files.isExecutable(PROGRAM)
                        || System.getProperty("required.engines", "").contains("pgbouncer"),
                "Install PgBouncer to run this.");
        PostgresFixture postgres = PostgresFixture.shared();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path settings = Files.writeString(folder.resolve("pgbouncer.ini"), """
        [databases]
        postgres = host=127.0.0.1 port=%d user=reader password=reader
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        default_pool_size = 3
        server_round_robin = 1
        ignore_startup_parameters = extra_float_digits
        %s
        """.formatted(
                        URI.create(postgres.url().substring("jdbc:".length())).getPort(),
                        port,
                        System.getProperty("user.name").equals("root") ? "user = nobody" : ""));
        Process bouncer = new ProcessBuilder(PROGRAM.toString(), settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        HikariConfig pool = new HikariConfig();
        pool.setJdbcUrl("jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=reader");
        pool.setInitializationFailTimeout(30_000);
        pool.setMaximumPoolSize(6);
        ExecutorService callers = Executors.newFixedThreadPool(6);
        try (Served served = new Served(
                postgres,
                new HikariDataSource(pool),
                builder -> builder.limits(Limits.builder()
                                .maxCost(1_000_000)
                                .maxRows(2000)
                                .timeout(Duration.ofMinutes(1))
                                .build())
                        .catalog(CatalogOptions.builder()
                                .refresh(Duration.ofMillis(100))
                                .build()))) {
            // Over a thousand rows come through a cursor, as an export's do.
            List<Future<String>> answers = IntStream.range(0, 200)
                    .mapToObj(i -> callers.submit(() -> served.call(
                            "run_sql",
                            Map.of(
                                    "query",
                                    "SELECT order_id AS n FROM fct_orders WHERE order_id < 600 ORDER BY 1",
                                    "row_limit",
                                    i % 2 == 0 ? 2000 : 1000))))
                    .toList();
            for (Future<String> answer : answers) {
                assertThat(answer.get()).startsWith("n\n1\n").endsWith("\n599");
            }
            assertThat(served.warehouse.doctor()).noneMatch(finding -> finding.level() == Finding.Level.FAILURE);
        } finally {
            callers.shutdownNow();
            bouncer.destroyForcibly().waitFor();
        }
    }
}
