package dev.mcpwarehouse.jdbc;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.ClientOptions;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.control.AuditRecord;
import dev.mcpwarehouse.core.control.Budget;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresCeilingTest {
    private static final PostgresFixture DATABASE = PostgresFixture.shared();
    private static final String SCAN = "SELECT count(*) FROM fct_orders WHERE total_cents > 0";

    private static Served serve(Limits.Builder limits) {
        Policy policy = DATABASE.policy()
                .tenant(Tenant.inColumn("tenant_id").unlessScope("warehouse:all"))
                .build();
        return new Served(
                DATABASE,
                DATABASE.readerPool(1),
                builder -> builder.policy(policy)
                        .limits(limits.timeout(Duration.ofMinutes(1)).build()));
    }

    private static Caller everyone() {
        return Served.analyst().scopes("warehouse:all").build();
    }

    private static String call(Client client, String tool, String sql) {
        return client.call(tool, Map.of("query", sql)).text();
    }

    @Test
    void aLimitHidesNoCostButAPeekAtALargeTablePasses() {
        for (Limits.Builder limits : List.of(
                Limits.builder().maxScanBytes(2_000_000), Limits.builder().maxCost(2_000))) {
            try (Served served = serve(limits)) {
                for (Caller caller : List.of(
                        everyone(), Served.analyst().claim("tenant_id", "acme").build())) {
                    Client client = served.server.connect(caller);
                    for (String cheap : List.of(
                            "SELECT * FROM fct_orders LIMIT 10",
                            "SELECT * FROM fct_orders ORDER BY order_id DESC",
                            "SELECT * FROM fct_orders WHERE order_id = 7")) {
                        assertThat(call(client, "run_sql", cheap)).as(cheap).startsWith("order_id,");
                    }
                    for (String dear : List.of(
                            SCAN,
                            "SELECT * FROM fct_orders a, fct_orders b WHERE a.total_cents + b.total_cents < 0 LIMIT 1",
                            "SELECT * FROM (SELECT * FROM fct_orders WHERE md5(region) < '0' LIMIT 1) x",
                            "SELECT * FROM fct_orders ORDER BY total_cents LIMIT 1",
                            "SELECT * FROM fct_orders LIMIT 1 OFFSET 120000",
                            "SELECT * FROM marts.customer_value ORDER BY orders")) {
                        assertThat(call(client, "run_sql", dear)).as(dear).startsWith("TOO_EXPENSIVE: ");
                        assertThat(served.audit.get(served.audit.size() - 1)).doesNotContainKey("executed");
                    }
                }
            }
        }
    }

    @Test
    void aFilteredCallerIsToldTheLimitAndNeverTheEstimate() {
        try (Served served = serve(Limits.builder().maxScanBytes(2_000_000))) {
            Client all = served.server.connect(everyone());
            Client acme = served.server.connect(
                    Served.analyst().claim("tenant_id", "acme").build());
            assertThat(call(all, "explain_sql", SCAN))
                    .containsPattern(
                            "^Estimated scan: 1\\d\\.?\\d? MB. The limit on scan is 2 MB.\nEstimated cost: \\d+.\nIt would be refused");
            assertThat(call(acme, "explain_sql", SCAN)).startsWith("The limit on scan is 2 MB.\nIt would be refused");
            assertThat(call(acme, "run_sql", SCAN))
                    .startsWith("TOO_EXPENSIVE: The query's estimated scan is above the limit of 2 MB.");
            assertThat(call(all, "explain_sql", "SELECT 1,\n  lower(order_id) FROM fct_orders"))
                    .startsWith("SQL_ERROR: ")
                    .endsWith("(line 2, column 3)");
        }
    }

    @Test
    void aLargeScanNeedsConsentAndIsChargedOnce() {
        List<String> questions = new CopyOnWriteArrayList<>();
        try (Served served = serve(Limits.builder().confirmScanBytes(2_000_000));
                WarehouseServer server = WarehouseServer.builder("test", "1")
                        .audit(record -> {})
                        .include(WarehouseTools.of(served.warehouse))
                        .budget(Budget.per(Duration.ofHours(1)).limit(Limits.SCANNED_BYTES, 20_000_000))
                        .build()) {
            Client willing = server.connect(everyone(), ClientOptions.defaults().withPerson(questions::add));
            assertThat(call(server.connect(everyone()), "run_sql", SCAN)).startsWith("NOT_CONFIRMED: ");
            assertThat(call(
                            server.connect(everyone(), ClientOptions.defaults().withPerson(question -> false)),
                            "run_sql",
                            SCAN))
                    .startsWith("NOT_CONFIRMED: ");
            assertThat(call(willing, "run_sql", SCAN)).isEqualTo("count\n200000");
            assertThat(call(willing, "run_sql", "SELECT 1 AS n FROM fct_orders WHERE order_id = 1"))
                    .isEqualTo("n\n1");
            assertThat(questions).singleElement().asString().contains("above the limit of 2 MB", SCAN);
            assertThat(call(willing, "run_sql", SCAN)).startsWith("BUDGET_EXCEEDED: ");
        }
    }

    @Test
    void anEngineThatCannotEstimateRefusesTheSetting() {
        assertThatIllegalArgumentException()
                .isThrownBy(Warehouse.builder(new HikariDataSource())
                        .engine(Engines.h2())
                        .policy(DATABASE.policy().build())
                        .limits(Limits.builder().maxCost(1).build())::build)
                .withMessageStartingWith("H2 has no cost estimate.");
    }

    @Test
    void withoutLiteralsTheRecordHoldsNoStringOfTheCallers() {
        List<AuditRecord> records = new CopyOnWriteArrayList<>();
        try (Served served = serve(Limits.builder());
                WarehouseServer server = WarehouseServer.builder("test", "1")
                        .audit(records::add)
                        .auditLiterals(false)
                        .include(WarehouseTools.of(served.warehouse))
                        .build()) {
            Client client = server.connect(everyone());
            call(
                    client,
                    "run_sql",
                    "SELECT 1 /* private */ FROM dim_customer WHERE email IN ('private', $$private$$) AND lower(name) > ''");
            call(client, "run_sql", "SELECT 'private");
            client.call("describe_table", Map.of("table", "private"));
        }
        assertThat(records.toString()).contains("email IN ('?', '?')").doesNotContain("private");
    }

    @Test
    void replicasShareOneBudgetThroughTheDatabase() {
        try (HikariDataSource state = DATABASE.adminPool(4)) {
            List<WarehouseServer> replicas = Stream.generate(() -> WarehouseServer.builder("test", "1")
                            .audit(record -> {})
                            .tool(Tool.named("t").description("For a test.").handle(call -> ToolResult.text("ok")))
                            .budget(Budget.per(Duration.ofHours(1)).calls(25))
                            .stateStore(JdbcStateStore.of(state))
                            .build())
                    .limit(2)
                    .toList();
            List<CompletableFuture<ToolResult>> calls = IntStream.range(0, 40)
                    .mapToObj(i -> replicas.get(i % 2).connect(everyone()).callAsync("t", Map.of()))
                    .toList();
            assertThat(calls.stream()
                            .map(call ->
                                    call.join().errorCode().map(ErrorCode::name).orElse("ok"))
                            .collect(groupingBy(code -> code, Collectors.counting())))
                    .isEqualTo(Map.of("ok", 25L, "BUDGET_EXCEEDED", 15L));
            replicas.forEach(WarehouseServer::close);
        } finally {
            DATABASE.execute("DROP TABLE mcp_warehouse_state");
        }
    }
}
