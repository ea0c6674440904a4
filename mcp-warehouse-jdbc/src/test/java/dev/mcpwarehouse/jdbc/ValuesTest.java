package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.export.ExportStore;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Scratchpad;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real values reach a model through notes, {@code find_values}, search and descriptions, and only the caller's own. */
class ValuesTest {
    private static final String SHOP = """
        CREATE TABLE shops (id int PRIMARY KEY, tenant varchar(9), town varchar(20), country varchar(2), owner varchar(20), api_token varchar(20), opened date);
        INSERT INTO shops VALUES (1, 'acme', 'Lisbon', 'PT', 'Ada', 'abcdef', '2020-01-01'), (2, 'acme', 'Lisbon', 'DE', 'Ada', 'abcdef', '2021-01-01'),
          (3, 'globex', 'Zagreb', 'HR', 'Bob', 'abcdef', '2001-01-01');
        CREATE TABLE notes (id int PRIMARY KEY, body varchar(20));
        """;

    private static Served shop(UnaryOperator<Warehouse.Builder> settings) {
        return Scratchpad.serve(
                SHOP,
                builder -> settings.apply(builder.catalog(Scratchpad.sampling().build())
                        .policy(Scratchpad.policy()
                                .rowFilter("s.shops", RowFilter.where("tenant = :tenant"))
                                .mask("s.shops.owner", Mask.redact())
                                .build())));
    }

    private static Client tenant(Served served, String name) {
        return served.server.connect(Served.analyst().claim("tenant", name).build());
    }

    private static String run(Client client, String sql) {
        return client.call("run_sql", Map.of("query", sql)).text();
    }

    private static String find(Client client, String table, String column, String text) {
        return client.call("find_values", Map.of("table", table, "column", column, "text", text))
                .text();
    }

    @Test
    void whatIsKeptForOneTenantNeverReachesAnother() {
        try (Served served = shop(builder -> builder)) {
            Client acme = tenant(served, "acme");
            Client globex = tenant(served, "globex");
            assertThat(run(globex, "SELECT id FROM shops WHERE town = 'zagreb'"))
                    .endsWith("such as 'Zagreb'.");
            assertThat(run(acme, "SELECT id FROM shops WHERE town = 'zagreb'")).isEqualTo("id\n\nNo rows.");
            assertThat(find(acme, "shops", "town", "Zagreb"))
                    .isEqualTo("value,rows\nLisbon,2\n\nNo value is near that text, so these are the commonest.");
            assertThat(globex.call("describe_table", Map.of("table", "shops")).text())
                    .contains("(from 2001-01-01 to 2001-01-01)");
            assertThat(acme.call("describe_table", Map.of("table", "shops")).text())
                    .contains("(from 2020-01-01 to 2021-01-01)");
        }
    }

    @Test
    void maskedAndSecretColumnsAreNeverLookedUp() {
        try (Served served = shop(builder -> builder)) {
            Client acme = tenant(served, "acme");
            assertThat(run(acme, "SELECT id FROM shops WHERE owner = 'ada' OR api_token = 'abcdeg'"))
                    .doesNotContain("Ada", "abcdef");
            assertThat(served.audit.get(0)).doesNotContainKey("lookups");
            assertThat(find(acme, "shops", "owner", "")).startsWith("INVALID_ARGUMENT: column: owner is masked");
            assertThat(find(acme, "shops", "api_token", "")).startsWith("INVALID_ARGUMENT: ");
            assertThat(find(acme, "shops", "tonw", "")).endsWith("Did you mean town?");
        }
    }

    @Test
    void aLookupIsOnRecordBesideItsQueryAndRunsOnlyAfterAnEmptyResultOrAZero() {
        try (Served served = shop(builder -> builder)) {
            Client acme = tenant(served, "acme");
            assertThat(run(acme, "SELECT id FROM shops WHERE country IN ('PT', 'Germany')"))
                    .isEqualTo("id\n1");
            assertThat(served.audit.get(0)).doesNotContainKeys("lookups", "cautions");
            String sql =
                    "SELECT town, sum(CASE WHEN country = 'Germany' THEN 1 ELSE 0 END) AS n FROM shops GROUP BY town";
            assertThat(run(acme, sql))
                    .endsWith("shops.country has no value 'Germany'; use one that it holds, such as 'DE'.");
            assertThat(served.audit.get(1))
                    .containsEntry("query", sql)
                    .containsEntry("cautions", List.of("missing_value"));
            assertThat(served.audit.get(1).get("lookups").toString())
                    .contains("GROUP BY v", "tables=[s.shops]")
                    .doesNotContain("Germany");
        }
    }

    @Test
    void cautionsCanBeTurnedOff() {
        try (Served served = shop(builder -> builder.cautions(false))) {
            assertThat(run(tenant(served, "acme"), "SELECT count(*) / 2 AS n FROM shops WHERE town = 'lisbon'"))
                    .isEqualTo("n\n0");
            assertThat(served.audit.get(0)).doesNotContainKeys("lookups", "cautions");
        }
    }

    @Test
    void cautionsReachExportsChartsAndStructuredResults(@TempDir Path folder) {
        try (Served served = Scratchpad.serve(
                SHOP,
                builder -> builder.charts(true)
                        .structuredResults(true)
                        .exports(ExportOptions.to(ExportStore.directory(folder, 1 << 20))))) {
            Client client = served.server.connect(Served.analyst()
                    .scopes(WarehouseTools.READ_SCOPE, WarehouseTools.EXPORT_SCOPE)
                    .build());
            String sql = "SELECT town, count(*) / 2 AS n FROM shops GROUP BY town";
            assertThat(client.call("export_query", Map.of("query", sql)).text()).contains("integer division");
            assertThat(client.call("chart_query", Map.of("query", sql, "kind", "bar", "x", "town", "y", "n"))
                            .text())
                    .contains("integer division");
            assertThat(client.call(
                                    "chart_query",
                                    Map.of(
                                            "query",
                                            "SELECT town, id FROM shops WHERE town = 'lisbon'",
                                            "kind",
                                            "bar",
                                            "x",
                                            "town",
                                            "y",
                                            "id"))
                            .text())
                    .contains("'Lisbon'");
            assertThat(client.call("run_sql", Map.of("query", sql))
                            .structuredContent()
                            .toString())
                    .contains("integer division");
        }
    }

    @Test
    void valuesBecomeSearchTermsInTheBackgroundAndOnRecord() {
        try (Served served = shop(builder -> builder)) {
            Client acme = tenant(served, "acme");
            Client globex = tenant(served, "globex");
            await().untilAsserted(() -> assertThat(acme.call("search_tables", Map.of("question", "what about Lisbon"))
                            .text())
                    .contains("s.shops,\"\",town id", "Values: shops.town = 'Lisbon'"));
            await().until(() -> globex.call("search_tables", Map.of("question", "Zagreb"))
                    .text()
                    .contains("s.shops"));
            assertThat(globex.call("search_tables", Map.of("question", "Lisbon Ada Bob"))
                            .text())
                    .contains("No table matched");
            assertThat(served.audit)
                    .filteredOn(record -> "samples".equals(record.get("mcp_follow_up")))
                    .hasSize(2)
                    .allMatch(record -> record.get("identity").equals("analyst")
                            && record.get("lookups").toString().contains("s.shops"));
        }
    }

    @Test
    void aLargeTableIsNotMisjudgedByItsFirstRows() {
        PostgresFixture postgres = PostgresFixture.shared();
        postgres.execute("CREATE SCHEMA large", """
            CREATE TABLE large.big AS SELECT CASE WHEN x = 250500 THEN 'Open' ELSE 'open' END AS state,
              CASE WHEN x = 250500 THEN 'Zebra Corp' ELSE 'firm ' || x % 2500 END AS firm, DATE '2020-01-01' + x / 100 AS seen, DATE '2020-01-01' + x / 1000 AS indexed
            FROM generate_series(1, 250600) x""", "CREATE INDEX ON large.big (indexed)", "ANALYZE large.big");
        postgres.grantSchema("large");
        try (Served served = new Served(
                postgres,
                postgres.readerPool(2),
                builder -> builder.policy(Policy.builder().schemas("large").build())
                        .catalog(Scratchpad.sampling().build()))) {
            assertThat(served.run("SELECT state FROM big WHERE state = 'Open' AND firm IS NULL"))
                    .isEqualTo("state\n\nNo rows.");
            assertThat(find(served.client, "big", "firm", "zebra corb")).isEqualTo("value,rows\nZebra Corp,1");
            assertThat(find(served.client, "big", "state", ""))
                    .isEqualTo("value,rows\nopen,250000\n\nAt most 250000 rows were counted.");
            assertThat(served.describe("big"))
                    .containsOnlyOnce("(from")
                    .contains("indexed date (from 2020-01-01 to 2020-09-07)");
        } finally {
            postgres.execute("DROP SCHEMA large CASCADE");
        }
    }
}
