package dev.mcpwarehouse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two replicas of the packaged jar, which share their state and their exports. */
@Timeout(240)
class LongQueriesIT {
    private static final String ENDLESS =
            "SELECT count(*) AS endless FROM generate_series(1, 100000) a, generate_series(1, 100000) b, generate_series(1, 1000) c";
    private static final ObjectMapper JSON = new ObjectMapper();

    private static EmbeddedPostgres postgres;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        postgres = EmbeddedPostgres.start();
    }

    @AfterAll
    static void stop() throws IOException {
        postgres.close();
    }

    private ServerProcess replica() throws IOException {
        return ServerProcess.serveHttp(folder, """
                database: {url: 'jdbc:postgresql://127.0.0.1:PORT/postgres', user: postgres}
                policy: {schemas: public}
                identity: {scopes: ["warehouse:read", "warehouse:export"]}
                state: {key: 0123456789abcdef0123456789abcdef, url: 'jdbc:postgresql://127.0.0.1:PORT/template1', user: postgres}
                exports: {directory: exports, signed_links: 10m}
                long_queries: {after: 100ms, timeout: 3m}
                """.replace("PORT", "" + postgres.getPort()));
    }

    /** A slow reply comes as an event stream. */
    private static JsonNode result(HttpRequest.Builder request) throws Exception {
        String body = HttpCalls.send(request).body();
        return JSON.readTree(body.substring(body.indexOf('{'))).path("result");
    }

    private static String call(ServerProcess server, String tool, String argument, String value) throws Exception {
        return result(HttpCalls.call(server.url(), tool, Map.of(argument, value)))
                .at("/content/0/text")
                .asText();
    }

    private static String id(String handle) {
        assertThat(handle).startsWith("Still running.");
        return handle.replaceAll(".* |\\.", "");
    }

    private static String ended(ServerProcess server, String text) {
        return !text.startsWith("Still running.")
                ? text
                : await().atMost(Duration.ofMinutes(1))
                        .until(
                                () -> call(server, "get_result", "id", id(text)),
                                answer -> !answer.startsWith("Still running."));
    }

    private static void awaitEndless(int queries) {
        await().atMost(ServerProcess.PATIENCE).untilAsserted(() -> {
            try (Connection connection = postgres.getPostgresDatabase().getConnection();
                    Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(
                            "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%end' || 'less%'")) {
                row.next();
                assertThat(row.getInt(1)).isEqualTo(queries);
            }
        });
    }

    private static HttpRequest.Builder withTasks(
            ServerProcess server, String method, String name, Map<String, ?> params) throws IOException {
        Map<String, Object> all = new HashMap<>(params);
        all.put(
                "_meta",
                Map.of(
                        "io.modelcontextprotocol/protocolVersion",
                        "2026-07-28",
                        "io.modelcontextprotocol/clientCapabilities",
                        Map.of("extensions", Map.of("io.modelcontextprotocol/tasks", Map.of()))));
        return HttpCalls.post(server.url(), method, all)
                .headers("MCP-Protocol-Version", "2026-07-28", "Mcp-Method", method, "Mcp-Name", name);
    }

    @Test
    void eitherReplicaAnswersAndCancelsAndADeadOnesQueryIsLost() throws Exception {
        try (ServerProcess first = replica();
                ServerProcess second = replica()) {
            String counting = call(
                    first,
                    "run_sql",
                    "query",
                    "SELECT count(*) AS n FROM generate_series(1, 3000) a, generate_series(1, 3000) b");
            assertThat(ended(second, counting)).isEqualTo("n\n9000000");

            String endless = call(first, "run_sql", "query", ENDLESS);
            awaitEndless(1);
            assertThat(call(second, "cancel_query", "id", id(endless))).isEqualTo("Cancelled.");
            awaitEndless(0);
            assertThat(ended(first, endless)).startsWith("CANCELLED: ");

            String task = result(withTasks(
                            first,
                            "tools/call",
                            "run_sql",
                            Map.of("name", "run_sql", "arguments", Map.of("query", ENDLESS))))
                    .path("taskId")
                    .asText();
            HttpRequest.Builder get = withTasks(second, "tasks/get", task, Map.of("taskId", task));
            assertThat(result(get).path("status").asText()).isEqualTo("working");

            String link = ended(second, call(first, "export_query", "query", "SELECT 42 AS n"))
                    .replaceAll("(?s).*(\\?link=\\S+).*", "$1");
            first.close();
            assertThat(HttpCalls.send(HttpRequest.newBuilder(URI.create(second.url() + link)))
                            .body())
                    .isEqualTo("n\n42\n");
            assertThat(ended(second, "Still running. " + task))
                    .startsWith("UNAVAILABLE: ")
                    .contains("lost");
            assertThat(result(get).path("status").asText()).isEqualTo("failed");
        }
    }
}
