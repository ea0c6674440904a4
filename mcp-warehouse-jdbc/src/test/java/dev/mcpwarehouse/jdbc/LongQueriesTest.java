package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.export.ExportStore;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.query.LongQueries;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Queries that outlast their call, on PostgreSQL. They wait at a gate that the test holds, so nothing depends on speed. */
@Timeout(120)
class LongQueriesTest {
    private static final Fixture POSTGRES = PostgresFixture.shared();
    private static final String GATED = "SELECT n, secret FROM slow.numbers WHERE slow.gate() ORDER BY n";
    private static final String ROWS = "n,secret\n1,a\n2,b";
    private static final LongQueries SOON = LongQueries.of(Duration.ofMillis(300), Duration.ofMinutes(5));

    private final List<AutoCloseable> parts = new ArrayList<>();
    private final List<Map<String, Object>> audit = new CopyOnWriteArrayList<>();
    private Connection gate;
    private Warehouse warehouse;

    @TempDir
    Path folder;

    @BeforeAll
    static void create() {
        POSTGRES.execute("""
                CREATE SCHEMA slow;
                CREATE TABLE slow.numbers AS SELECT * FROM (VALUES (1, 'a'), (2, 'b')) t(n, secret);
                CREATE FUNCTION slow.gate() RETURNS boolean LANGUAGE plpgsql AS
                    'BEGIN WHILE NOT pg_try_advisory_xact_lock_shared(7) LOOP PERFORM pg_sleep(0.02); END LOOP; RETURN true; END'""");
        POSTGRES.grantSchema("slow");
        POSTGRES.grantRead("slow.numbers");
    }

    @AfterAll
    static void drop() {
        POSTGRES.execute("DROP SCHEMA slow CASCADE");
    }

    @BeforeEach
    void shutTheGate() throws SQLException {
        gate = POSTGRES.admin();
        try (Statement statement = gate.createStatement()) {
            statement.execute("SELECT pg_advisory_lock(7)");
        }
    }

    @AfterEach
    void close() throws Exception {
        gate.close();
        for (AutoCloseable part : parts) {
            part.close();
        }
    }

    private static Policy.Builder policy() {
        return Policy.builder().schemas("slow").functions("slow.gate");
    }

    private WarehouseServer serve(LongQueries settings, UnaryOperator<Warehouse.Builder> more) {
        HikariDataSource pool = POSTGRES.readerPool(4);
        warehouse = more.apply(Warehouse.builder(pool)
                        .policy(policy().build())
                        .poolSize(4)
                        .longQueries(settings)
                        .exports(ExportOptions.to(ExportStore.directory(folder, 1 << 20))))
                .build();
        WarehouseServer server = WarehouseServer.builder("test", "1")
                .include(WarehouseTools.of(warehouse))
                .audit(record -> audit.add(record.fields()))
                .build();
        parts.addAll(List.of(server, warehouse, pool));
        warehouse.warmUp();
        return server;
    }

    private static Client as(WarehouseServer server, String subject) {
        return server.connect(Caller.named(subject)
                .scopes("warehouse:read", "warehouse:export")
                .build());
    }

    private static String start(Client client, String tool, Map<String, ?> arguments) {
        ToolResult result = client.call(tool, arguments);
        assertThat(result.isError()).as(result.text()).isFalse();
        assertThat(result.text()).matches("Still running\\. Call get_result with id \\w+\\.");
        return result.text().replaceAll(".* |\\.", "");
    }

    private static String start(Client client, String sql) {
        return start(client, "run_sql", Map.of("query", sql));
    }

    private static ToolResult ended(Client client, String id) {
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> client.call("get_result", Map.of("id", id)),
                        result -> !result.text().startsWith("Still running"));
    }

    private static void awaitRunning(int queries) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(
                                POSTGRES.value(
                                        "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND usename = 'reader' AND query LIKE '%gate%'"))
                        .isEqualTo("" + queries));
    }

    private List<String> stages(String id) {
        return audit.stream()
                .filter(record -> id.equals(record.get("handle")) && record.containsKey("mcp_stage"))
                .map(record ->
                        record.get("tool") + " " + record.get("mcp_stage") + " " + record.getOrDefault("error", "ok"))
                .toList();
    }

    @Test
    void theResultIsWhatTheCallWouldHaveGivenAndEachStageIsOnRecord() throws SQLException {
        Client ann = as(serve(SOON, builder -> builder.structuredResults(true)), "ann");
        String id = start(ann, "run_sql", Map.of("query", GATED, "row_limit", 1));

        assertThat(start(ann, "get_result", Map.of("id", id))).isEqualTo(id);
        gate.close();

        ToolResult late = ended(ann, id);
        assertThat(late.text()).startsWith("n,secret\n1,a\n\n").contains("more matched");
        assertThat(late.structuredContent().orElseThrow())
                .containsEntry("truncated", true)
                .containsEntry("rows", List.of(List.of(1, "a")));
        assertThat(stages(id)).containsExactly("run_sql started ok", "run_sql ended ok", "get_result read ok");
        assertThat(audit)
                .filteredOn(record -> "ended".equals(record.get("mcp_stage")))
                .singleElement()
                .satisfies(record ->
                        assertThat(record).containsEntry("rows", 1).containsKeys("executed", "tables", "policy"));
    }

    @Test
    void aQuickQueryIsAnsweredAtOnceAndLeavesNothingBehind() {
        Client ann = as(serve(LongQueries.of(Duration.ofMinutes(1), Duration.ofMinutes(5)), builder -> builder), "ann");

        assertThat(Served.rows(ann, "SELECT max(n) FROM numbers")).containsExactly("2");
        assertThat(audit)
                .singleElement()
                .satisfies(record -> assertThat(record).doesNotContainKeys("handle", "mcp_stage"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void metricsSavedQueriesAndExportsGoOnToo() throws SQLException {
        Client ann = as(
                serve(
                        SOON,
                        builder -> builder.metric(Metric.named("total")
                                        .description("The sum.")
                                        .aggregate("slow.numbers", "sum(n)")
                                        .where("slow.gate()")
                                        .build())
                                .savedQuery(SavedQuery.of("numbers", "The numbers.", GATED, List.of()))),
                "ann");
        String metric = start(ann, "query_metrics", Map.of("metrics", List.of("total")));
        String saved = start(ann, "numbers", Map.of());
        String export = start(ann, "export_query", Map.of("query", GATED));
        gate.close();

        assertThat(ended(ann, metric).text()).startsWith("total\n3\n");
        assertThat(ended(ann, saved).text()).isEqualTo(ROWS);
        assertThat(ann.read(((ResourceLink) ended(ann, export).content().get(1)).uri())
                        .text())
                .isEqualTo(ROWS + "\n");
    }

    @Test
    void aFailureAndTheLongTimeoutAreResultsToo() throws SQLException {
        Client ann =
                as(serve(LongQueries.of(Duration.ofMillis(300), Duration.ofSeconds(3)), builder -> builder), "ann");
        assertThat(ended(ann, start(ann, GATED)).text()).startsWith("TIMEOUT: ").contains("limit of 3s");

        String id = start(ann, "SELECT 1 / (n - 1) FROM numbers WHERE slow.gate()");
        gate.close();
        assertThat(ended(ann, id).text()).startsWith("SQL_ERROR: ").contains("division by zero");
        assertThat(stages(id)).contains("run_sql ended SQL_ERROR");
    }

    @Test
    void aCancelStopsItInTheDatabaseAndOnlyItsCallerKnowsTheId() {
        WarehouseServer server = serve(SOON, builder -> builder);
        Client ann = as(server, "ann");
        Client bob = as(server, "bob");
        String id = start(ann, GATED);
        awaitRunning(1);

        for (String tool : List.of("get_result", "cancel_query")) {
            assertThat(bob.call(tool, Map.of("id", id)).text())
                    .startsWith("NOT_FOUND: ")
                    .isEqualTo(ann.call(tool, Map.of("id", "0".repeat(id.length())))
                            .text())
                    .isEqualTo(ann.call(tool, Map.of("id", "../" + id)).text());
        }
        awaitRunning(1);
        assertThat(ann.call("cancel_query", Map.of("id", id)).text()).isEqualTo("Cancelled.");
        awaitRunning(0);
        assertThat(ended(ann, id).text()).startsWith("CANCELLED: ");
        await().untilAsserted(() -> assertThat(stages(id)).contains("run_sql ended CANCELLED"));
    }

    @Test
    void aResultDiesWithThePolicyThatItStartedUnder() throws SQLException {
        Client ann = as(serve(SOON, builder -> builder), "ann");
        String id = start(ann, GATED);
        awaitRunning(1);

        warehouse.replacePolicy(
                policy().mask("slow.numbers.secret", Mask.redact()).build());
        gate.close();

        await().untilAsserted(() -> assertThat(stages(id)).contains("run_sql ended ok"));
        assertThat(ended(ann, id).text()).startsWith("NOT_FOUND: ");
    }

    @Test
    void longQueriesTakeTurnsAndLeaveThePoolToQuickOnes() throws SQLException {
        WarehouseServer server = serve(SOON.withMaxPerCaller(2), builder -> builder);
        Map<String, Client> owners = new LinkedHashMap<>();
        for (String subject : List.of("ann", "ann", "bob", "bob", "cy", "cy")) {
            owners.put(start(as(server, subject), GATED), as(server, subject));
        }

        assertThat(as(server, "ann").call("run_sql", Map.of("query", GATED)).text())
                .startsWith("UNAVAILABLE: ")
                .contains("2 long calls already");
        awaitRunning(2);
        await().untilAsserted(() -> assertThat(Served.rows(as(server, "dee"), "SELECT max(n) FROM numbers"))
                .containsExactly("2"));
        gate.close();
        owners.forEach((id, owner) -> assertThat(ended(owner, id).text()).isEqualTo(ROWS));
    }

    @Test
    void settingsThatCannotWorkAreRefused() {
        try (HikariDataSource pool = POSTGRES.readerPool(1)) {
            Warehouse.Builder builder =
                    Warehouse.builder(pool).policy(policy().build()).poolSize(4).longQueries(SOON.withMaxRunning(4));

            assertThatThrownBy(builder::build).hasMessageContaining("need exports");
            assertThatThrownBy(builder.exports(ExportOptions.to(ExportStore.directory(folder, 1)))::build)
                    .hasMessageContaining("leave a connection");
        }
    }
}
