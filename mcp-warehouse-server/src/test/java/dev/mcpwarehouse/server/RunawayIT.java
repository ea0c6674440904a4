package dev.mcpwarehouse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An ordinary mistake on an embedded database ends in an error that teaches, and the next call works. CI runs every query, and a quick build a few. */
@Timeout(600)
class RunawayIT {
    private static final String ORDERS =
            "CREATE TABLE analytics.fct_orders AS SELECT x AS order_id, 'region' || mod(x, 5) AS region, mod(x * 7919, 50000) AS cents FROM ";

    @TempDir
    Path folder;

    private static List<String> queries(String engine) throws IOException {
        List<String> all = Files.readAllLines(Path.of("src/test/resources/runaway", engine + ".sql"));
        return Integer.getInteger("effort", 1) > 1 ? all : all.subList(0, 2);
    }

    private static void execute(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private void survives(ServerProcess server, String engine) throws IOException {
        await().atMost(ServerProcess.PATIENCE)
                .until(() -> server.sql("SELECT count(*) AS n FROM fct_orders").equals("n\n200000"));
        for (String query : queries(engine)) {
            assertThat(server.sql(query)).as(query).containsPattern("^(QUERY_TOO_LARGE|TIMEOUT): ");
            assertThat(server.sql("SELECT count(*) AS n FROM fct_orders"))
                    .as("after %s", query)
                    .isEqualTo("n\n200000");
        }
        assertThat(server.stderr()).doesNotContain("OutOfMemoryError");
    }

    @Test
    void onDuckDbWhoseFileIsFreeSoonAfter() throws Exception {
        String url = "jdbc:duckdb:" + folder.resolve("wh.duckdb");
        execute(url, "CREATE SCHEMA analytics; " + ORDERS + "range(200000) t(x)");
        List<ProcessHandle> children;
        try (ServerProcess server = ServerProcess.serve(folder, """
        database: {url: "jdbc:duckdb:wh.duckdb", properties: {memory_limit: 300MB}}
        policy: {schemas: analytics}
        """, "-Xmx256m")) {
            survives(server, "duckdb");
            children = server.children();
            await().ignoreExceptions()
                    .untilAsserted(() -> execute(url, "DELETE FROM analytics.fct_orders WHERE order_id >= 3"));
            assertThat(
                            server.sql(
                                    "SELECT count(*) AS n, TIMESTAMPTZ '2024-01-02 03:04:05+02' AS t, NULL AS z FROM fct_orders"))
                    .isEqualTo("n,t,z\n3,2024-01-02 01:04:05+00,NULL");
        }
        assertThat(children).hasSize(1);
        await().atMost(ServerProcess.PATIENCE)
                .until(() -> children.get(0).info().command().isEmpty());
    }

    @Test
    void onAnH2File() throws Exception {
        String url = "jdbc:h2:" + folder.resolve("wh") + ";DATABASE_TO_LOWER=TRUE";
        execute(
                url,
                "CREATE SCHEMA analytics; " + ORDERS
                        + "system_range(1, 200000) t(x); CREATE USER reader PASSWORD 'reader'; GRANT SELECT ON SCHEMA analytics TO reader");
        try (ServerProcess server = ServerProcess.serve(folder, """
        database: {url: "%s", user: reader, password: reader}
        policy: {schemas: analytics}
        """.formatted(url), "-Xmx256m")) {
            survives(server, "h2");
        }
    }

    @Test
    void csvFilesAreServedWithTheirSettingsAndOneInDoubtStopsTheStart() throws Exception {
        Files.writeString(folder.resolve("sales.csv"), "Sales, March\nsku;day;amount\n12;04/03/24;1.250,50\n");
        String yaml = "database: {url: 'jdbc:duckdb:', files: {analytics.sales: %s}}\npolicy: {schemas: analytics}\n";
        try (ServerProcess server = ServerProcess.serve(
                folder,
                yaml.formatted(
                        "{path: sales.csv, skip: 1, delimiter: ';', decimal: ',', thousands: '.', date_format: '%d/%m/%y', types: {sku: varchar}}"))) {
            assertThat(server.sql("SELECT sku || 'x' AS s, day, amount FROM sales"))
                    .isEqualTo("s,day,amount\n12x,2024-03-04,1250.50");
        }
        Files.writeString(folder.resolve("sales.csv"), "a,b\n1,2\n3,4,5\n6,7\n");
        try (ServerProcess server = ServerProcess.serve(folder, yaml.formatted("sales.csv"))) {
            assertThat(server.finish()).isEqualTo(2);
            assertThat(server.stderr()).contains("sales.csv, line 3", "skip_bad_rows");
        }
    }
}
