package dev.mcpwarehouse.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.Toolkit;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.export.ExportStore;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.H2Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplacePolicyTest {
    private static final Fixture H2 = H2Fixture.shared();
    private static final Policy MASKS_NAMES = H2.policy()
            .mask("analytics.dim_customer.name", Mask.redact())
            .rowFilter("analytics.dim_customer", RowFilter.where("customer_id = :id"))
            .build();
    private static final Policy MASKS_EMAILS = H2.policy()
            .mask("analytics.dim_customer.email", Mask.redact())
            .rowFilter("analytics.dim_customer", RowFilter.where("customer_id = 2"))
            .build();
    private static final Caller CALLER = Served.analyst()
            .scopes(WarehouseTools.EXPORT_SCOPE)
            .claim("id", "1")
            .claim("other", "x")
            .build();
    private static final Map<String, String> QUERY = Map.of("query", "SELECT name, email FROM dim_customer");

    @Test
    void twoHundredSwapsUnderEightBusyCallersFailNoCallAndMixNoAnswer() throws Exception {
        ExecutorService callers = Executors.newFixedThreadPool(8);
        try (Served served = new Served(H2, H2.readerPool(8), builder -> builder.policy(MASKS_NAMES))) {
            served.server.add(Toolkit.builder()
                    .tool(Tool.named("twice")
                            .description("Asks twice.")
                            .handle(call -> ToolResult.text(Stream.of(1, 2)
                                    .map(time -> served.warehouse
                                            .query(QUERY.get("query"), call)
                                            .text())
                                    .distinct()
                                    .collect(joining(" or ")))))
                    .build());
            AtomicBoolean swapping = new AtomicBoolean(true);
            Set<String> answers = ConcurrentHashMap.newKeySet();
            List<Future<?>> busy = IntStream.range(0, 8)
                    .<Future<?>>mapToObj(i -> callers.submit(() -> {
                        Client client = served.server.connect(CALLER);
                        while (swapping.get()) {
                            answers.add(
                                    i % 2 == 0
                                            ? client.call("run_sql", QUERY).text()
                                            : client.call("twice", Map.of()).text());
                            LockSupport.parkNanos(5_000_000);
                        }
                    }))
                    .toList();
            for (int i = 0; i < 200; i++) {
                served.warehouse.replacePolicy(i % 2 == 0 ? MASKS_EMAILS : MASKS_NAMES);
            }
            swapping.set(false);
            for (Future<?> each : busy) {
                each.get();
            }
            assertThat(answers)
                    .map(text -> text.replace("NAME,EMAIL", "name,email"))
                    .containsExactlyInAnyOrder("name,email\n***,customer1@example.com", "name,email\nCustomer 2,***");
            assertThat(served.audit.stream()
                            .map(record ->
                                    record.get("policy") + " " + record.get("claims") + " " + record.get("masked"))
                            .distinct())
                    .containsExactlyInAnyOrder(
                            MASKS_NAMES.digest() + " {id=[1]} [analytics.dim_customer.name]",
                            MASKS_EMAILS.digest() + " null [analytics.dim_customer.email]");
        } finally {
            callers.shutdownNow();
        }
    }

    @Test
    void aPolicyThatDoesNotFitChangesNothingAndOneThatDoesEndsTheExports(@TempDir Path folder) {
        try (Served served = new Served(
                H2,
                H2.readerPool(2),
                builder -> builder.policy(MASKS_NAMES)
                        .exports(ExportOptions.to(ExportStore.directory(folder, 1 << 20))))) {
            Client client = served.server.connect(CALLER);
            Tool single = WarehouseTools.tool(served.warehouse, "run_sql").renamed("ask");
            served.server.add(Toolkit.builder().tool(single).build());
            String export = client.call("export_query", QUERY).text().replaceFirst("(?s).*(export://\\w+).*", "$1");
            assertThatThrownBy(() -> served.warehouse.replacePolicy(H2.policy()
                            .mask("analytics.dim_custmer.email", Mask.hide())
                            .build()))
                    .hasMessageContaining("dim_custmer");
            assertThat(client.read(export).text()).contains("customer1@example.com");
            served.warehouse.replacePolicy(H2.policy()
                    .mask("analytics.dim_customer.email", Mask.hide())
                    .rowFilter("analytics.dim_customer", RowFilter.where("customer_id = :id"))
                    .build());
            assertThatThrownBy(() -> client.read(export)).hasMessageContaining("the rules for its data have changed");
            assertThat(client.call("ask", QUERY).text()).startsWith("SQL_ERROR: There is no column email");
        }
    }

    @Test
    void newRulesBringNewToolsAndWhatWasRemovedStaysOut() {
        try (Served served = new Served(H2)) {
            served.server.removeTool("list_tables");
            served.warehouse.replaceRules(Warehouse.builder(served.pool)
                    .policy(H2.policy()
                            .tenant(Tenant.inColumn("tenant_id")
                                    .fromClaim("org")
                                    .sharing("analytics.dim_region"))
                            .build())
                    .limits(Limits.builder().defaultRows(2).build())
                    .instructions("Amounts are in cents.")
                    .savedQuery(SavedQuery.of(
                            "regions", "Lists the regions.", "SELECT region FROM dim_region", List.of())));
            assertThat(served.client.tools())
                    .map(Client.ToolDefinition::name)
                    .containsExactly("run_sql", "describe_table", "search_tables", "regions");
            assertThat(served.client.instructions()).endsWith("Amounts are in cents.");
            assertThat(served.call("regions", Map.of())).contains("Showing the first 2 rows");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "password_hash, true",
        "apiKey, true",
        "reset_token, true",
        "key, true",
        "client_secret, true",
        "status, false",
        "keyword, false",
        "secretary, false",
        "hashtag, false"
    })
    void aNameThatSaysSecretIsKnown(String name, boolean secret) {
        assertThat(Column.of(name, "text", true).looksSecret()).isEqualTo(secret);
    }

    @Test
    void aColumnThatLooksSecretIsNeverSampled() {
        H2.execute(
                "CREATE TABLE marts.logins AS SELECT 'hunter2' AS password, 'active' AS status FROM system_range(1, 5)");
        H2.grantRead("marts.logins");
        try (Served served = new Served(
                H2,
                H2.readerPool(1),
                builder -> builder.catalog(
                        CatalogOptions.builder().sampleValues(true).build()))) {
            assertThat(served.describe("logins")).contains("'active'").doesNotContain("hunter2");
        } finally {
            H2.execute("DROP TABLE marts.logins");
        }
    }
}
