package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.testing.FixedCatalog;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.H2Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbtTest {
    private static final String MANIFEST = """
        {"macros": {"m": {"macro_sql": "%s"}}, "nodes": {
          "test.p.a": {"resource_type": "test", "attached_node": "model.p.daily", "depends_on": {"nodes": ["model.p.region", "model.p.daily"]},
            "test_metadata": {"name": "relationships", "kwargs": {"column_name": "region", "to": "ref('region')", "field": "name"}}},
          "test.p.b": {"resource_type": "test", "depends_on": {"nodes": ["model.p.daily"]},
            "test_metadata": {"name": "accepted_values", "kwargs": {"column_name": "region", "values": ["NA", "it's"]}}},
          "test.p.c": {"resource_type": "test", "depends_on": {"nodes": ["model.p.daily"]},
            "test_metadata": {"name": "accepted_values", "kwargs": {"column_name": "tenant_id", "values": ["globex"]}}},
          "test.p.d": {"resource_type": "test", "depends_on": {"nodes": ["model.p.region"]}, "config": {"where": "is_current"},
            "test_metadata": {"name": "unique", "kwargs": {"column_name": "name"}}},
          "model.p.region": {"resource_type": "model", "name": "region", "alias": "dim_region", "schema": "analytics"},
          "model.p.daily": {"resource_type": "model", "name": "daily", "alias": "revenue_daily", "schema": "marts", "description": "%s",
            "columns": {"Revenue_Cents": {"description": "Net of tax."}, "gone": {"description": "x"}}}}}""";

    @TempDir
    Path folder;

    @Test
    void aManifestAddsWordsValuesAndJoinsAndIsReadAgainWhenItChanges() throws IOException {
        Path file = Files.writeString(
                folder.resolve("manifest.json"),
                "\uFEFF" + MANIFEST.formatted("x".repeat(25_000_000), "Takings by day."));
        Fixture h2 = H2Fixture.shared();
        try (Served served = new Served(
                h2,
                h2.readerPool(1),
                builder -> builder.policy(h2.policy()
                                .tenant(Tenant.inColumn("tenant_id").sharing("analytics.dim_region"))
                                .build())
                        .metric(Metric.named("cents")
                                .aggregate("marts.revenue_daily", "sum(revenue_cents)")
                                .dimensions("dim_region.name")
                                .build())
                        .catalog(CatalogOptions.builder()
                                .dbtManifest(file)
                                .refresh(Duration.ofMillis(100))
                                .build()))) {
            assertThat(served.describe("revenue_daily"))
                    .contains(
                            "-- Takings by day.",
                            "-- Net of tax.",
                            "(one of 'NA', 'it''s')",
                            "region -> analytics.dim_region(name)")
                    .doesNotContain("gone", "globex");
            assertThat(served.call("search_tables", Map.of("question", "takings")))
                    .contains("\nmarts.revenue_daily,");
            assertThat(served.call("query_metrics", Map.of("metrics", List.of("cents"), "group_by", List.of("name"))))
                    .contains("counted twice");

            Files.writeString(file, "{\"nodes\": {");
            assertThat(served.warehouse.doctor())
                    .anyMatch(finding -> finding.message().contains("cannot be read as a dbt manifest"));
            assertThat(served.describe("revenue_daily")).contains("Takings");
            Files.writeString(file, MANIFEST.formatted("", "Changed."));
            await().until(() -> served.describe("revenue_daily").contains("-- Changed."));
        }
    }

    /** dbt Labs' Jaffle Shop, from the public data. */
    @ParameterizedTest
    @CsvSource({"1.8, jaffle_shop, customers", "1.12, main, stg_customers"})
    void realManifestsAreRead(String version, String schema, String target) {
        Path file = Path.of(System.getProperty("public.data", ""), "dbt", "manifest-" + version + ".json");
        assumeTrue(Files.exists(file));
        List<Table> tables = Stream.of("orders", target)
                .map(name -> Table.builder(TableName.of(schema, name))
                        .column(Column.of("customer_id", "int", true))
                        .build())
                .toList();
        try (Served served = new Served(
                H2Fixture.shared(),
                H2Fixture.shared().readerPool(1),
                builder -> builder.engine(new FixedCatalog(tables))
                        .policy(Policy.builder().schemas(schema).build())
                        .catalog(CatalogOptions.builder().dbtManifest(file).build()))) {
            assertThat(served.describe("orders"))
                    .contains(
                            "orders\n-- ",
                            "customer_id int -- ",
                            "customer_id -> " + schema + "." + target + "(customer_id)");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
    {"severity": "ERROR", "error_if": "!= 0"} | []                                           | true
    {"severity": "warn"}                      | []                                           | false
    {"error_if": ">100"}                      | []                                           | false
    {"severity": "warn"}                      | [{"type": "unique", "columns": ["name"]}]    | true
    {"severity": "warn"}                      | [{"type": "unique", "columns": ["name", "region"]}] | false
    """)
    void onlyATestThatFailsOnAnyRowOrAConstraintIsAKey(String config, String constraints, boolean isKey)
            throws IOException {
        Path file = Files.writeString(folder.resolve("manifest.json"), """
      {"nodes": {
        "test.p.u": {"depends_on": {"nodes": ["model.p.region"]}, "config": %s, "test_metadata": {"name": "unique", "kwargs": {"column_name": "name"}}},
        "model.p.daily": {"resource_type": "model", "name": "revenue_daily", "schema": "marts", "contract": {"enforced": true},
          "constraints": [{"type": "primary_key", "columns": ["day", "region", "tenant_id"]}],
          "columns": {"region": {"constraints": [{"type": "foreign_key", "to": "ref('region')", "to_columns": ["name"]}]}}},
        "model.p.region": {"resource_type": "model", "name": "region", "alias": "dim_region", "schema": "analytics", "constraints": %s}}}
      """.formatted(config, constraints));
        Fixture h2 = H2Fixture.shared();
        try (Served served = new Served(
                h2,
                h2.readerPool(1),
                builder -> builder.catalog(
                                CatalogOptions.builder().dbtManifest(file).build())
                        .metric(Metric.named("cents")
                                .aggregate("marts.revenue_daily", "sum(revenue_cents)")
                                .dimensions("dim_region.name")
                                .build()))) {
            assertThat(served.describe("revenue_daily")).containsPattern("Primary key: \\S+, region, tenant_id");
            assertThat(served.call("query_metrics", Map.of("metrics", List.of("cents"), "group_by", List.of("name")))
                            .contains("counted twice"))
                    .isEqualTo(!isKey);
        }
    }
}
