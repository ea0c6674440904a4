package com.example.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
class ApplicationTest {
    private static final String CALL = """
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "%s", "arguments": %s,
             "_meta": {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}}}""";
    private static final String ORDERS = "{\"query\": \"SELECT * FROM orders\"}";

    @TempDir
    static Path folder;

    private static RSAKey key;

    @Value("${local.server.port}")
    int port;

    /** The test is the issuer, and changes a copy of the file. */
    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry properties) throws Exception {
        key = new RSAKeyGenerator(2048).generate();
        Path pem = Files.writeString(
                folder.resolve("public.pem"),
                "-----BEGIN PUBLIC KEY-----\n"
                        + Base64.getEncoder().encodeToString(key.toPublicKey().getEncoded())
                        + "\n-----END PUBLIC KEY-----\n");
        Path file = Files.copy(Path.of("warehouse.yaml"), folder.resolve("warehouse.yaml"));
        properties.add(
                "spring.security.oauth2.resourceserver.jwt.public-key-location",
                () -> pem.toUri().toString());
        properties.add("mcp-warehouse.config", file::toString);
    }

    @Test
    void eachPersonSeesTheTenantsThatTheTableGivesThem() throws Exception {
        HttpResponse<String> reply = call("acme-analyst", "", "sales_run_sql", ORDERS);
        assertThat(reply.body()).contains("1,***,1200,acme").doesNotContain("globex");
        assertThat(reply.headers().firstValue("X-Content-Type-Options")).hasValue("nosniff");
        assertThat(call("globex-support", " pii:read", "sales_run_sql", ORDERS).body())
                .contains("2,two@example.com,3400,globex")
                .doesNotContain("acme");
        assertThat(call("stranger", "", "sales_run_sql", ORDERS).body()).contains("FORBIDDEN");
        assertThat(call("acme-analyst", "", "order_count", "{}").body()).contains("orders\\n1");
    }

    @Test
    void aChangedPolicyHoldsWithoutARestart() throws Exception {
        String teams = "{\"query\": \"SELECT size FROM teams WHERE team = 'support'\"}";
        assertThat(call("acme-analyst", "", "hr_run_sql", teams).body()).contains("size\\n12");
        Files.writeString(
                folder.resolve("warehouse.yaml"),
                "      columns: {people.teams.size: {mask: nullify}}\n",
                StandardOpenOption.APPEND);
        await().until(() -> call("acme-analyst", "", "hr_run_sql", teams).body().contains("size\\nNULL"));
    }

    @Test
    void actuatorHasHealthAndMeters() throws Exception {
        call("acme-analyst", "", "hr_list_tables", "{}");
        assertThat(get("/actuator/health")).contains("\"mcpWarehouse\"", "\"sales\":\"ready\"");
        assertThat(get("/actuator/metrics/mcp.warehouse.calls")).contains("hr_list_tables");
    }

    private String get(String path) throws Exception {
        return send(HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)), "operator", "")
                .body();
    }

    private HttpResponse<String> call(String subject, String moreScopes, String tool, String arguments)
            throws Exception {
        return send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/mcp"))
                        .header("Content-Type", "application/json")
                        .header("Accept", "application/json, text/event-stream")
                        .header("MCP-Protocol-Version", "2026-07-28")
                        .header("Mcp-Method", "tools/call")
                        .header("Mcp-Name", tool)
                        .POST(HttpRequest.BodyPublishers.ofString(CALL.formatted(tool, arguments))),
                subject,
                moreScopes);
    }

    /** Each token claims a tenant that the table overrules. */
    private static HttpResponse<String> send(HttpRequest.Builder request, String subject, String moreScopes)
            throws Exception {
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.RS256),
                new JWTClaimsSet.Builder()
                        .subject(subject)
                        .claim("scope", "warehouse:read" + moreScopes)
                        .claim("tenant_id", "globex")
                        .build());
        token.sign(new RSASSASigner(key));
        return HttpClient.newHttpClient()
                .send(
                        request.header("Authorization", "Bearer " + token.serialize())
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }
}
