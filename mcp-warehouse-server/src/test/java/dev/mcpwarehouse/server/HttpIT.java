package dev.mcpwarehouse.server;

import static dev.mcpwarehouse.server.HttpCalls.send;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar over HTTP. */
@Timeout(180)
class HttpIT {
    private static final String YAML = """
            database: {url: "jdbc:h2:mem:x"}
            policy: {schemas: public}
            state: {key: 0123456789abcdef0123456789abcdef}
            """;

    @TempDir
    Path folder;

    @Test
    void twoReplicasBehindARoundRobinProxyServeBothErasAlsoWhenOneDies() throws Exception {
        try (ServerProcess first = ServerProcess.serveHttp(folder, YAML);
                ServerProcess second = ServerProcess.serveHttp(folder, YAML);
                RoundRobinProxy proxy = new RoundRobinProxy(List.of(first.url(), second.url()))) {
            String session = send(HttpCalls.post(
                            proxy.url(),
                            "initialize",
                            Map.of("protocolVersion", "2025-06-18", "capabilities", Map.of())))
                    .headers()
                    .firstValue("Mcp-Session-Id")
                    .orElseThrow();
            HttpRequest.Builder older = HttpCalls.post(
                            proxy.url(),
                            "tools/call",
                            Map.of("name", "run_sql", "arguments", Map.of("query", "SELECT 6 * 7 AS n")))
                    .header("Mcp-Session-Id", session);
            HttpRequest.Builder newer = HttpCalls.sql(proxy.url(), "SELECT 6 * 7 AS n");
            for (int round = 0; round < 2; round++) {
                for (HttpRequest.Builder request : List.of(older, older, newer, newer)) {
                    assertThat(send(request).body()).contains("N\\n42");
                }
                first.close();
            }
            assertThat(first.stderr().lines().filter(line -> line.contains("\"ok\":true")))
                    .hasSize(2);
            assertThat(second.stderr().lines().filter(line -> line.contains("\"ok\":true")))
                    .hasSize(6);
        }
    }

    @Test
    void withOAuthEveryRequestNeedsATokenAndTheMetadataIsPublished() throws Exception {
        try (ServerProcess server =
                ServerProcess.serveHttp(folder, YAML + "http: {oauth: {issuer: 'http://127.0.0.1/', audience: wh}}")) {
            URI metadata = server.url().resolve("/.well-known/oauth-protected-resource/mcp");
            assertThat(send(HttpCalls.sql(server.url(), "SELECT 1")).headers().firstValue("WWW-Authenticate"))
                    .hasValue("Bearer scope=\"warehouse:read\", resource_metadata=\"" + metadata + "\"");
            assertThat(send(HttpRequest.newBuilder(metadata)).body())
                    .contains("\"resource\":\"" + server.url() + "\"", "warehouse:read");
            assertThat(send(HttpRequest.newBuilder(server.url().resolve("/healthz")))
                            .statusCode())
                    .isEqualTo(200);
        }
    }

    @Test
    void aMaskOnAMissingTableStopsTheServer() throws Exception {
        try (ServerProcess server = ServerProcess.serveHttp(
                folder, YAML.replace("schemas: public", "schemas: public, columns: {public.t.c: {mask: hide}}"))) {
            assertThat(server.finish()).isEqualTo(2);
            assertThat(server.stderr()).contains("'public.t' in columns matches no table");
        }
    }

    @Test
    void theHealthCheckNeedsNoDatabaseAndATakenPortIsAnError() throws Exception {
        try (ServerProcess server = ServerProcess.serveHttp(folder, YAML.replace("mem:x", "mem:none;IFEXISTS=TRUE"))) {
            assertThat(send(HttpRequest.newBuilder(server.url().resolve("/healthz")))
                            .body())
                    .isEqualToIgnoringNewLines("ok");
            try (ServerProcess late = ServerProcess.start(
                    folder, List.of(), "serve", "--http", "" + server.url().getPort())) {
                assertThat(late.finish()).isEqualTo(2);
                assertThat(late.stderr()).contains("Cannot listen on 127.0.0.1 port");
            }
        }
    }
}
