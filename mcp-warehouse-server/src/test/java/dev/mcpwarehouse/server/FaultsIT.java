package dev.mcpwarehouse.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** After each fault the next call works, no connection or thread is left behind, and every call is on record. */
@Timeout(300)
@EnabledIfSystemProperty(named = "effort", matches = ".+", disabledReason = "It waits for long. Set -Deffort=2.")
class FaultsIT {
    private static final String SLOW =
            "SELECT count(*) AS slow_query FROM generate_series(1, 100000) a(n), generate_series(1, 1000000) b(n)";
    private static final int POOL = 4;

    private static EmbeddedPostgres postgres;

    @TempDir
    Path folder;

    private Relay relay;
    private ServerProcess server;
    private int calls;

    @BeforeAll
    static void startDatabase() throws IOException {
        postgres = EmbeddedPostgres.start();
    }

    @AfterAll
    static void stopDatabase() throws IOException {
        postgres.close();
    }

    @BeforeEach
    void start() throws Exception {
        relay = new Relay(postgres.getPort());
        server = ServerProcess.serveHttp(folder, """
            database: {url: "jdbc:postgresql://127.0.0.1:%d/postgres", user: postgres, pool_size: %d}
            policy: {schemas: public}
            limits: {timeout: 4s, max_result_chars: 5000000}
            http: {max_streams: 5}
            audit: {file: audit.jsonl}
            """.formatted(relay.port(), POOL), "-Xmx256m");
        works();
    }

    @AfterEach
    void nothingIsLeftBehind() throws Exception {
        try (Relay database = relay;
                ServerProcess process = server) {
            works();
            await().atMost(ServerProcess.PATIENCE).untilAsserted(() -> {
                assertThat(Files.readAllLines(folder.resolve("audit.jsonl"))).hasSize(calls);
                assertThat(relay.connections()).isLessThanOrEqualTo(POOL);
                assertThat(sessions("state <> 'idle'")).isZero();
                assertThat(server.threadDump()).doesNotContain("CallPath.run", "Watch.cancel", "Watch.abort");
            });
            assertThat(server.stderr()).doesNotContain("OutOfMemoryError", "ERROR");
        }
    }

    private void works() {
        await().atMost(ServerProcess.PATIENCE)
                .until(() -> sql("SELECT 6 * 7 AS n").contains("n\\n42"));
    }

    private String sql(String query) throws Exception {
        calls++;
        return HttpCalls.send(HttpCalls.sql(server.url(), query)).body();
    }

    private static int sessions(String condition) throws SQLException {
        try (Connection connection = postgres.getPostgresDatabase().getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid() AND "
                                + condition)) {
            row.next();
            return row.getInt(1);
        }
    }

    private InputStream startSlowQuery() throws Exception {
        calls++;
        InputStream reply = HttpCalls.open(HttpCalls.sql(server.url(), SLOW));
        await().until(() -> sessions("state = 'active' AND query LIKE '%slow_query%'") == 1);
        return reply;
    }

    @Test
    void theDatabaseFallsSilentBeforeAQuery() throws Exception {
        relay.silence(true);
        assertThat(sql("SELECT 1") + sql("SELECT 2")).matches("(?s)(.*(TIMEOUT|UNAVAILABLE): .*){2}");
        relay.silence(false);
    }

    @Test
    void theDatabaseFallsSilentDuringAQuery() throws Exception {
        try (InputStream reply = startSlowQuery()) {
            relay.silence(true);
            assertThat(new String(reply.readAllBytes(), UTF_8)).contains("TIMEOUT: ");
        }
        relay.silence(false);
    }

    @Test
    void theDatabaseDiesBeforeAndDuringAQuery() throws Exception {
        relay.drop();
        assertThat(sql("SELECT 6 * 7 AS n")).contains("n\\n42");
        try (InputStream reply = startSlowQuery()) {
            await().until(() -> sessions("query LIKE '%slow_query%' AND now() - query_start > '1.2s'") == 1);
            relay.drop();
            assertThat(new String(reply.readAllBytes(), UTF_8)).contains("UNAVAILABLE: ");
        }
    }

    @Test
    void aHugeCellManyColumnsAndAnEndlessRecursionFitTheHeap() throws Exception {
        assertThat(sql("SELECT repeat(repeat('x', 1000000), 500)")).containsPattern("QUERY_TOO_LARGE: |TIMEOUT: ");
        assertThat(sql("SELECT " + String.join(", ", Collections.nCopies(1600, "n"))
                        + " FROM generate_series(1, 100000) g(n)"))
                .contains("more matched");
        String endless = "WITH RECURSIVE r(n) AS (SELECT 1::bigint UNION ALL SELECT n + 1 FROM r) SELECT ";
        assertThat(sql(endless + "n FROM r")).contains("more matched");
        assertThat(sql(endless + "max(n) FROM r")).contains("TIMEOUT: ");
    }

    @Test
    void clientsHangUpNeverReadAndLeaveStreams() throws Exception {
        startSlowQuery().close();
        List<InputStream> unread = new ArrayList<>();
        for (int i = 0; i < 2 * POOL; i++) {
            calls++;
            unread.add(HttpCalls.open(HttpCalls.call(
                    server.url(),
                    "run_sql",
                    Map.of(
                            "query",
                            "SELECT repeat('x', 999), repeat('y', 999), repeat('z', 999) FROM generate_series(1, 1000)",
                            "row_limit",
                            1000))));
        }
        for (int i = 0; i < 12; i++) {
            await().untilAsserted(() -> {
                try (InputStream stream = HttpCalls.open(HttpCalls.request(
                        server.url(),
                        "subscriptions/listen",
                        Map.of("notifications", Map.of("toolsListChanged", true))))) {
                    assertThat(new String(stream.readNBytes(6), UTF_8)).isEqualTo("event:");
                }
            });
        }
        works();
        for (InputStream reply : unread) {
            reply.close();
        }
    }

    @Test
    void hugeAndDeepRequestsAreRefusedOverHttpAndStdio() throws Exception {
        String deep = "[".repeat(10_000) + "]".repeat(10_000);
        assertThat(HttpCalls.send(HttpCalls.sql(server.url(), "").POST(HttpRequest.BodyPublishers.ofString(deep)))
                        .body())
                .contains("nests deeper");
        assertThat(sql("SELECT " + "(".repeat(10_000) + "1" + ")".repeat(10_000)))
                .contains("QUERY_TOO_LARGE: ");
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.url().getPort())) {
            socket.getOutputStream()
                    .write(
                            "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 100000000\r\n\r\n{"
                                    .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
        try (ServerProcess stdio =
                ServerProcess.start(folder, List.of("-Xmx96m"), "serve").initialize()) {
            stdio.write("x".repeat(100_000_000));
            stdio.write(deep);
            assertThat(stdio.sql("SELECT 1 AS n")).isEqualTo("n\n1");
            assertThat(stdio.stdout()).contains("longer than the limit", "nests deeper");
        }
    }

    @Test
    void readinessFollowsTheDatabaseAndLivenessDoesNot() throws Exception {
        Callable<Integer> ready =
                () -> HttpCalls.send(HttpRequest.newBuilder(server.url().resolve("/readyz")))
                        .statusCode();
        await().until(() -> ready.call() == 200);
        relay.silence(true);
        await().atMost(ServerProcess.PATIENCE).until(() -> ready.call() == 503);
        assertThat(HttpCalls.send(HttpRequest.newBuilder(server.url().resolve("/healthz")))
                        .statusCode())
                .isEqualTo(200);
        relay.silence(false);
        await().atMost(ServerProcess.PATIENCE).until(() -> ready.call() == 200);
    }
}
