package dev.mcpwarehouse.core;

import static dev.mcpwarehouse.core.testing.Web.open;
import static dev.mcpwarehouse.core.testing.Web.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.testing.Web;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class HttpTest {
    private static final String ECHO = "{'query':'Zoë 東京'}";
    private static final String OLD_ECHO =
            "'id':1,'method':'tools/call','params':{'name':'echo','arguments':" + ECHO + "}";
    private static final String KEY = "0123456789abcdef0123456789abcdef";

    private final SampleServer sample = new SampleServer();
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private WarehouseServer server;

    @AfterEach
    void stop() throws Exception {
        sample.released.countDown();
        for (AutoCloseable part : parts) {
            part.close();
        }
    }

    private Web serve(WarehouseServer.Builder builder, HttpOptions.Builder options) throws Exception {
        server = builder.build();
        Web web = new Web(server, options.build());
        parts.push(web);
        parts.push(server);
        return web;
    }

    private Web serve(HttpOptions.Builder options) throws Exception {
        return serve(sample.builder(), options);
    }

    private static String session(Web web) throws Exception {
        return send(web.post(Web.INITIALIZE))
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();
    }

    private static HttpRequest.Builder listen(Web web, String session) {
        return HttpRequest.newBuilder(web.url())
                .header("Accept", "text/event-stream")
                .header("Mcp-Session-Id", session);
    }

    @Test
    void replicasWithOneKeyTakeTurnsWithClientsOfBothEras() throws Exception {
        List<Web> replicas = List.of(
                serve(sample.builder().stateKey(KEY), HttpOptions.builder()),
                serve(sample.builder().stateKey(KEY), HttpOptions.builder()));
        String session = session(replicas.get(0));
        for (int turn = 1; turn <= 4; turn++) {
            Web next = replicas.get(turn % 2);
            assertThat(send(next.post(OLD_ECHO).header("Mcp-Session-Id", session))
                            .body())
                    .contains("Zoë 東京 100");
            assertThat(send(next.call("echo", ECHO)).body()).contains("Zoë 東京 100");
        }
        assertThat(sample.records.get(0).fields()).containsEntry("client", "old");
        Web stranger = serve(HttpOptions.builder());
        assertThat(send(stranger.post(OLD_ECHO).header("Mcp-Session-Id", session))
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void aSessionBelongsToItsCallerAndEndsOnDelete() throws Exception {
        Web web = serve(HttpOptions.builder()
                .callers(request -> Optional.ofNullable(request.getHeader("X-User"))
                        .map(user -> Caller.named(user).scopes("warehouse:read").build())));
        assertThat(send(web.post(Web.INITIALIZE)).statusCode()).isEqualTo(401);
        String session = send(web.post(Web.INITIALIZE).header("X-User", "ada"))
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();
        HttpRequest.Builder echo = web.post(OLD_ECHO).header("Mcp-Session-Id", session);
        assertThat(send(echo.setHeader("X-User", "bob")).statusCode()).isEqualTo(404);
        assertThat(send(echo.setHeader("X-User", "ada")).statusCode()).isEqualTo(200);
        assertThat(send(echo.copy().DELETE()).statusCode()).isEqualTo(204);
        assertThat(send(echo).statusCode()).isEqualTo(404);
    }

    @Test
    void onlyAllowedOriginsAreHeard() throws Exception {
        Web web = serve(HttpOptions.builder().allowedOrigins("https://App.example.com:443/"));
        for (String origin : List.of("https://other.example.com", "null", "http://127.0.0.1:1")) {
            assertThat(send(web.call("echo", ECHO).header("Origin", origin)).statusCode())
                    .isEqualTo(403);
        }
        HttpResponse<String> allowed = send(web.call("echo", ECHO).header("Origin", "https://app.example.com"));
        assertThat(allowed.statusCode()).isEqualTo(200);
        assertThat(allowed.headers().allValues("Access-Control-Allow-Origin"))
                .containsExactly("https://app.example.com");
    }

    @ParameterizedTest
    @CsvSource({"rebound.example.com, 403", "localhost.example.com:80, 403", "LOCALHOST:9, 405", "[::1]:9, 405"})
    void onlyAllowedHostsAreHeard(String host, int status) throws Exception {
        Web web = serve(HttpOptions.builder());
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), web.url().getPort())) {
            socket.getOutputStream()
                    .write(("GET /mcp HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void aPublicAddressNeedsAuthentication() {
        assertThatIllegalStateException()
                .isThrownBy(HttpOptions.builder().publicUrl(URI.create("https://mcp.example.com/mcp"))::build);
    }

    @Test
    void malformedRequestsGetTheirStatusAndTheServerGoesOn() throws Exception {
        Web web = serve(HttpOptions.builder().maxRequestBytes(1_000));
        byte[] large = new byte[1_001];
        assertThat(send(web.post("").POST(HttpRequest.BodyPublishers.ofByteArray(large)))
                        .statusCode())
                .isEqualTo(413);
        assertThat(send(web.post("")
                                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large))))
                        .statusCode())
                .isEqualTo(413);
        assertThat(send(web.post("'a':" + "[".repeat(100) + "]".repeat(100))).body())
                .contains("nests deeper");
        assertThat(send(web.post("nonsense")).statusCode()).isEqualTo(400);
        assertThat(send(web.call("echo", ECHO).setHeader("Content-Type", "text/plain"))
                        .statusCode())
                .isEqualTo(415);
        assertThat(send(web.call("echo", ECHO).setHeader("Mcp-Name", "payroll")).statusCode())
                .isEqualTo(400);
        assertThat(send(web.modern("no/such", "")).statusCode()).isEqualTo(404);
        assertThat(send(web.call("echo", ECHO)).statusCode()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void hangingUpCancelsTheCall(boolean modern) throws Exception {
        Web web = serve(HttpOptions.builder());
        open(modern
                        ? web.call("slow", "{}")
                        : web.post("'id':1,'method':'tools/call','params':{'name':'slow'}")
                                .header("Mcp-Session-Id", session(web)))
                .body()
                .close();
        await().untilAsserted(() -> assertThat(sample.errors()).containsExactly("CANCELLED"));
    }

    @Test
    void workPastTheQueueOrTooLongInItIsToldToRetry() throws Exception {
        Web web = serve(sample.builder().concurrency(1, 1), HttpOptions.builder());
        parts.push(open(web.call("slow", "{}")).body());
        // One of these finds the queue full, and the other waits in it for a turn that never comes.
        Callable<HttpResponse<String>> call = () -> send(web.call("echo", ECHO));
        ExecutorService clients = Executors.newCachedThreadPool();
        parts.push(clients::shutdown);
        for (Future<HttpResponse<String>> reply : clients.invokeAll(List.of(call, call))) {
            assertThat(reply.get().statusCode()).isEqualTo(503);
            assertThat(reply.get().headers().firstValue("Retry-After")).hasValue("1");
        }
    }

    @Test
    void streamsAndSessionsAreBoundedAndComeFreeAgain() throws Exception {
        Web web = serve(HttpOptions.builder().maxStreams(1).maxSessions(1));
        HttpRequest.Builder subscribe = web.modern("subscriptions/listen", "'notifications':{'toolsListChanged':true}");
        HttpRequest.Builder other = web.post(OLD_ECHO).header("Mcp-Session-Id", session(web));
        try (InputStream stream = open(listen(web, session(web))).body()) {
            assertThat(send(subscribe).statusCode()).isEqualTo(503);
            assertThat(send(other).statusCode()).isEqualTo(503);
            server.removeTool("deaf");
            assertThat(Web.nextEvent(new BufferedReader(new InputStreamReader(stream, UTF_8))))
                    .contains("notifications/tools/list_changed");
        }
        await().until(() -> send(other).statusCode() == 200);
        try (BufferedReader events =
                new BufferedReader(new InputStreamReader(open(subscribe).body(), UTF_8))) {
            assertThat(Web.nextEvent(events)).contains("acknowledged");
        }
    }

    @Test
    void closingLetsARunningCallFinishAndRefusesNewOnes() throws Exception {
        Web web = serve(HttpOptions.builder());
        try (InputStream running = open(web.call("deaf", "{}")).body()) {
            CompletableFuture<Void> closing = CompletableFuture.runAsync(() -> server.close(Duration.ofMinutes(1)));
            await().until(() -> send(web.call("echo", ECHO)).statusCode() == 503);
            sample.released.countDown();
            assertThat(new String(running.readAllBytes(), UTF_8)).contains("late");
            closing.join();
        }
    }

    @Test
    void oneCallerCannotTakeEveryStream() throws Exception {
        Web web = serve(HttpOptions.builder()
                .maxStreams(4)
                .callers(request ->
                        Optional.of(Caller.named(request.getHeader("X-User")).build())));
        HttpRequest.Builder subscribe = web.modern("subscriptions/listen", "'notifications':{'toolsListChanged':true}");
        List<Integer> statuses = new ArrayList<>();

        for (String user : List.of("ada", "ada", "ada", "ada", "bob")) {
            HttpResponse<InputStream> stream = open(subscribe.setHeader("X-User", user));
            parts.push(stream.body());
            statuses.add(stream.statusCode());
        }

        assertThat(statuses).containsExactly(200, 200, 200, 503, 200);
    }

    @Test
    void subscriptionsHoldBoundedMemoryAndNeedAStream() throws Exception {
        Web web = serve(HttpOptions.builder().maxRequestBytes(8 << 20));
        HttpRequest.Builder large = web.modern(
                "subscriptions/listen",
                "'notifications':{'resourceSubscriptions':['a://" + "x".repeat(7 << 20) + "']}");

        try (InputStream first = open(large).body()) {
            assertThat(Web.nextEvent(new BufferedReader(new InputStreamReader(first, UTF_8))))
                    .contains("acknowledged");
            assertThat(send(large).body()).contains("as many subscriptions as it may");
        }
        assertThat(send(web.modern("subscriptions/listen", "'notifications':{}")
                                .setHeader("Accept", "application/json"))
                        .statusCode())
                .isEqualTo(406);
    }

    @Test
    void aCallThatHttpTurnsAwayIsOnRecord() throws Exception {
        Web web = serve(HttpOptions.builder());

        send(web.call("echo", "{'status':'open'}").setHeader("Mcp-Name", "payroll"));
        send(web.post(OLD_ECHO).header("Mcp-Session-Id", "gone"));
        server.close();
        send(HttpRequest.newBuilder(web.url().resolve("/mcp?download=docs://wh/glossary")));

        assertThat(sample.errors()).containsExactly("INVALID_ARGUMENT", "NOT_FOUND", "UNAVAILABLE");
        assertThat(sample.records.get(0).fields())
                .containsEntry("http_status", 400)
                .containsEntry("arguments", Map.of("status", "open"));
    }

    @Test
    void aQuestionThatCannotReachTheClientFailsAtOnce() throws Exception {
        Web web = serve(
                sample.builder()
                        .tool(Tool.named("mail")
                                .description("Sends mail.")
                                .needsConsent("Send?")
                                .handle(call -> ToolResult.text("sent"))),
                HttpOptions.builder());
        String session = send(web.post(
                        Web.INITIALIZE.replace("'capabilities':{}", "'capabilities':{'elicitation':{}}")))
                .headers()
                .firstValue("Mcp-Session-Id")
                .orElseThrow();

        assertThat(send(web.post("'id':1,'method':'tools/call','params':{'name':'mail'}")
                                .header("Mcp-Session-Id", session)
                                .setHeader("Accept", "application/json"))
                        .body())
                .contains("NOT_CONFIRMED: No answer came");
    }

    @Test
    void whatAClientAddsToEveryCallIsIgnoredAndALineSeparatorStaysInItsAuditLine() throws Exception {
        Web web = serve(HttpOptions.builder());
        assertThat(send(web.call(
                                "echo",
                                "{'query':'a\u2028b','toolCallId':'1','sessionId':'2','action':'x','chatInput':'y'}"))
                        .body())
                .doesNotContain("INVALID_ARGUMENT")
                .contains("b 100");
        assertThat(sample.records.get(0).toJson()).contains("a\\u2028b").doesNotContain("\u2028");
        assertThat(send(web.call("echo", "{'query':'a','other':'1'}")).body()).contains("other: no such argument");
    }
}
