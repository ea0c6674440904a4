package dev.mcpwarehouse.core;

import static dev.mcpwarehouse.core.testing.Web.send;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.PlainObject;
import com.nimbusds.jose.crypto.MACSigner;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.http.OAuth;
import dev.mcpwarehouse.core.testing.Issuer;
import dev.mcpwarehouse.core.testing.Web;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigInteger;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class OAuthTest {
    private static final String METADATA =
            "resource_metadata=\"https://mcp.example.com/.well-known/oauth-protected-resource/mcp\"";

    private final SampleServer sample = new SampleServer();
    private Issuer issuer;
    private WarehouseServer server;
    private Web web;

    @BeforeEach
    void start() throws Exception {
        start("/realm/.well-known/openid-configuration");
    }

    private void start(String metadataPath) throws Exception {
        issuer = new Issuer(metadataPath);
        server = sample.builder()
                .tool(Tool.named("me")
                        .description("Shows the caller.")
                        .handle(call ->
                                ToolResult.text(new TreeSet<>(call.caller().scopes()) + " "
                                        + call.caller().claims())))
                .build();
        web = new Web(
                server,
                HttpOptions.builder()
                        .publicUrl(URI.create(Issuer.AUDIENCE))
                        .oauth(OAuth.issuer(issuer.url())
                                .withGrants("realm_access.roles", Map.of("admins", List.of("payroll:read"))))
                        .build());
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
        web.close();
        issuer.close();
    }

    private HttpResponse<String> call(String tool, String token) throws Exception {
        return send(web.call(tool, "{}").header("Authorization", "bearer " + token));
    }

    @Test
    void tokensAreTakenInTheShapesThatIssuersGiveThem() throws Exception {
        assertThat(call(
                                "me",
                                issuer.token(
                                        "JWT",
                                        Map.of(
                                                "scope",
                                                "a  b",
                                                "aud",
                                                List.of("account", Issuer.AUDIENCE),
                                                "realm_access",
                                                Map.of("roles", List.of("admins")))))
                        .body())
                .contains("[a, b, payroll:read]");
        assertThat(call(
                                "me",
                                issuer.token(
                                        "at+jwt", Map.of("scope", "a", "https://example.com/tenant", List.of(1, "x"))))
                        .body())
                .contains("https://example.com/tenant=[1, x]");
        assertThat(call("me", issuer.token(null, Map.of("scp", List.of("a", "b"))))
                        .body())
                .contains("[a, b]");
        assertThat(call(
                                "me",
                                issuer.token(
                                        "JWT",
                                        Map.of("scp", "a b", "tenant_id", new BigInteger("18446744073709551617"))))
                        .body())
                .contains("[a, b]", "tenant_id=[18446744073709551617]");
    }

    @Test
    void everyOtherTokenGets401AndARecordWithoutTheToken() throws Exception {
        long now = Instant.now().getEpochSecond();
        List<String> tokens = new ArrayList<>(List.of(
                "opaque", new PlainObject(issuer.claims(Map.of())).serialize(), issuer.token("logout+jwt", Map.of())));
        for (Map<String, ?> change : List.of(
                Map.of("exp", now - 100),
                Map.of("exp", ""),
                Map.of("nbf", now + 100),
                Map.of("aud", "other"),
                Map.of("aud", ""),
                Map.of("sub", ""),
                Map.of("sub", " "),
                Map.of("iss", issuer.url() + "x"))) {
            tokens.add(issuer.token("JWT", change));
        }
        JWSObject confused = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.HS256)
                        .keyID(issuer.key().getKeyID())
                        .build(),
                issuer.claims(Map.of()));
        confused.sign(new MACSigner(issuer.key().toPublicKey().getEncoded()));
        tokens.add(confused.serialize());
        tokens.add(issuer.token("JWT", Map.of())
                .replaceFirst(
                        "\\..*\\.", "." + issuer.claims(Map.of("sub", "root")).toBase64URL() + "."));
        for (String token : tokens) {
            HttpResponse<String> refused = call("me", token);
            assertThat(refused.statusCode()).as(token).isEqualTo(401);
            assertThat(refused.headers().firstValue("WWW-Authenticate").orElseThrow())
                    .startsWith("Bearer error=\"invalid_token\"")
                    .endsWith(METADATA);
        }
        assertThat(sample.errors()).hasSameSizeAs(tokens).containsOnly("UNAUTHENTICATED");
        assertThat(sample.records.toString()).doesNotContain("eyJ");
    }

    @Test
    void aClientWithoutATokenIsLedToTheIssuer() throws Exception {
        assertThat(send(web.post(Web.INITIALIZE)).headers().firstValue("WWW-Authenticate"))
                .hasValue("Bearer scope=\"warehouse:read\", " + METADATA);
        assertThat(send(HttpRequest.newBuilder(web.url().resolve("/.well-known/oauth-protected-resource/mcp")))
                        .body())
                .contains(
                        "\"resource\":\"" + Issuer.AUDIENCE + "\"",
                        "\"authorization_servers\":[\"" + issuer.url() + "\"]",
                        "\"scopes_supported\":[\"warehouse:read\"]");
    }

    @Test
    void tooLittleScopeGets403AndAGroupsScopeCannotComeFromTheToken() throws Exception {
        String token = issuer.token("JWT", Map.of("scope", "warehouse:read payroll:read"));
        HttpResponse<String> refused = call("payroll", token);
        assertThat(refused.statusCode()).isEqualTo(403);
        assertThat(refused.headers().firstValue("WWW-Authenticate"))
                .hasValue("Bearer error=\"insufficient_scope\", scope=\"payroll:read warehouse:read\", " + METADATA);
        assertThat(sample.records.get(0).fields())
                .containsEntry("identity", "ada")
                .containsEntry("tool", "payroll")
                .containsEntry("error", "FORBIDDEN")
                .containsEntry("http_status", 403);
        assertThat(send(web.modern("tools/list", "").header("Authorization", "Bearer " + token))
                        .body())
                .contains("echo")
                .doesNotContain("payroll");
    }

    @Test
    void aRotatedKeyIsFollowedAndTheOldOneIsDropped() throws Exception {
        String old = issuer.token("JWT", Map.of());
        assertThat(call("me", old).statusCode()).isEqualTo(200);
        issuer.rotate();
        String fresh = issuer.token("JWT", Map.of());
        await().until(() -> call("me", fresh).statusCode() == 200);
        assertThat(call("me", old).statusCode()).isEqualTo(401);
    }

    @Test
    void anIssuerThatIsDownGives503UntilItsKeysAreKnown() throws Exception {
        stop();
        start("/.well-known/oauth-authorization-server/realm");
        String token = issuer.token("JWT", Map.of());
        issuer.down = true;
        for (int i = 0; i < 4; i++) {
            assertThat(call("me", token).statusCode()).isEqualTo(503);
        }
        issuer.down = false;
        await().until(() -> call("me", token).statusCode() == 200);
        issuer.down = true;
        issuer.rotate();
        assertThat(call("me", issuer.token("JWT", Map.of())).statusCode()).isIn(401, 503);
        assertThat(call("me", token).statusCode()).isEqualTo(200);
    }

    @Test
    void aStreamEndsWhenItsTokenExpires() throws Exception {
        String token = issuer.token("JWT", Map.of("exp", Instant.now().getEpochSecond() + 2));
        assertThat(send(web.modern("subscriptions/listen", "'notifications':{'toolsListChanged':true}")
                                .header("Authorization", "Bearer " + token))
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void inAContextOfItsOwnTheServerPointsToMetadataThatItServes() throws Exception {
        HttpOptions options = HttpOptions.builder()
                .oauth(OAuth.issuer(issuer.url()).withAudience(Issuer.AUDIENCE))
                .build();
        try (Web app = new Web(server, options, "/app")) {
            URI address = app.url().resolve("/app/mcp");
            URI metadata = address.resolve("/app/.well-known/oauth-protected-resource/mcp");

            assertThat(send(app.post(Web.INITIALIZE).uri(address)).headers().firstValue("WWW-Authenticate"))
                    .hasValue("Bearer scope=\"payroll:read warehouse:read\", resource_metadata=\"" + metadata + "\"");
            assertThat(send(HttpRequest.newBuilder(metadata)).body()).contains("\"resource\":\"" + address + "\"");
        }
    }

    @Test
    void anIssuersPrefixIsAskedForAndAnAddressWithoutAPathHasTwoSpellings() throws Exception {
        try (Web entra = new Web(
                server,
                HttpOptions.builder()
                        .publicUrl(URI.create("https://mcp.example.com"))
                        .oauth(OAuth.issuer(issuer.url())
                                .withScopePrefix("api://wh/")
                                .withGrants("groups", Map.of("admins", List.of("payroll:read"))))
                        .build())) {
            assertThat(send(entra.post(Web.INITIALIZE))
                            .headers()
                            .firstValue("WWW-Authenticate")
                            .orElseThrow())
                    .contains("scope=\"api://wh/warehouse:read\"");
            for (String audience : List.of("https://mcp.example.com", "https://mcp.example.com/")) {
                String token = issuer.token(
                        "JWT", Map.of("aud", audience, "scp", "bare api://wh/warehouse:read api://wh/payroll:read"));
                assertThat(send(entra.call("me", "{}").header("Authorization", "Bearer " + token))
                                .body())
                        .contains("[bare, warehouse:read]");
            }
        }
    }

    @Test
    void aSignedTokenThatDoesNotFitIsLoggedOnceInAWhile() throws Exception {
        PrintStream before = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            call("me", issuer.token("JWT", Map.of("exp", 1)));
            call("me", issuer.token("JWT", Map.of("aud", "other")));
            call("me", issuer.token("JWT", Map.of("aud", "other")));
        } finally {
            System.setErr(before);
        }
        assertThat(log.toString(UTF_8))
                .containsOnlyOnce("was refused")
                .contains("WARN", "aud", Issuer.AUDIENCE)
                .doesNotContain("Expired");
    }
}
