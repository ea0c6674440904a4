package dev.mcpwarehouse.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.control.AuditRecord;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.resource.Download;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.core.resource.ResourceTemplate;
import dev.mcpwarehouse.core.testing.Web;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A link stands in for its caller's credentials, for one resource and a short time. */
class SignedLinkTest {
    private static final String FILE = "file://reports/one";

    private final List<AuditRecord> records = new CopyOnWriteArrayList<>();
    private final AtomicBoolean isThere = new AtomicBoolean(true);
    private final WarehouseServer server = WarehouseServer.builder("links", "1")
            .audit(records::add)
            .tool(Tool.named("link")
                    .description("Gives a link.")
                    .handle(
                            Lifetime.class,
                            (asked, call) -> ToolResult.text(
                                    call.signedDownloadUrl(FILE, Set.of("tenant_id"), Duration.ofMillis(asked.millis()))
                                            .orElseThrow())))
            .include(Toolkit.builder()
                    .template(ResourceTemplate.of("file://reports/{name}")
                            .description("A report.")
                            .mimeType("text/csv")
                            .scope("reports")
                            .download((variables, call) -> {
                                if (!isThere.get()) {
                                    throw new CallException(ErrorCode.NOT_FOUND, "It is gone.");
                                }
                                return Download.of(
                                        "report.csv",
                                        new ByteArrayInputStream((variables.get("name") + " for "
                                                        + call.caller().subject() + " "
                                                        + call.caller().claims())
                                                .getBytes(UTF_8)));
                            })
                            .read((variables, call) -> ResourceContents.text("")))
                    .build())
            .build();
    private Web web;

    record Lifetime(long millis) {}

    @BeforeEach
    void serve() throws Exception {
        Caller ann = Caller.named("ann")
                .scopes("reports")
                .claim("tenant_id", "acme")
                .claim("email", "ann@example.com")
                .build();
        web = new Web(
                server,
                HttpOptions.builder()
                        .callers(request -> Optional.ofNullable(request.getHeader("X-Login"))
                                .map(any -> ann))
                        .build());
    }

    @AfterEach
    void close() throws Exception {
        server.close();
        web.close();
    }

    private String link(long millis) throws Exception {
        return Web.send(web.call("link", "{'millis':" + millis + "}").header("X-Login", "ann"))
                .body()
                .replaceAll("(?s).*\"(http://[^\"]+)\".*", "$1");
    }

    private static HttpResponse<String> open(String link) throws Exception {
        return Web.send(HttpRequest.newBuilder(URI.create(link)));
    }

    @Test
    void itNeedsNoLoginIsOnRecordAndDiesWithItsResource() throws Exception {
        String link = link(600_000);

        assertThat(open(web.url() + "?download=" + FILE).statusCode()).isEqualTo(401);
        assertThat(open(link).body()).isEqualTo("one for ann {tenant_id=[acme]}");
        assertThat(records.get(2).fields())
                .containsEntry("identity", "ann")
                .containsEntry("resource", FILE)
                .containsEntry("mcp_link", true);
        isThere.set(false);
        assertThat(open(link).statusCode()).isEqualTo(404);
        assertThat(records).noneMatch(record -> record.toJson().contains(link.substring(link.length() - 20)));
    }

    @Test
    void aChangedOrExpiredLinkGivesNothing() throws Exception {
        String link = link(600_000);
        List<String> bad = new ArrayList<>(List.of(
                link(-1),
                link + "A",
                link.substring(0, link.length() - 1),
                web.url() + "?link=",
                web.url() + "?link=%00"));
        for (int i = link.indexOf('=') + 1; i < link.length(); i++) {
            bad.add(link.substring(0, i) + (link.charAt(i) == 'A' ? 'B' : 'A') + link.substring(i + 1));
        }

        for (String changed : bad) {
            assertThat(open(changed).statusCode()).as(changed).isEqualTo(403);
        }
        assertThat(records)
                .filteredOn(record -> record.fields().containsKey("http_status"))
                .hasSameSizeAs(bad);
    }

    @Test
    void itOpensNothingElse() throws Exception {
        String link = link(600_000);

        assertThat(Web.send(web.call("link", "{'millis':1}").uri(URI.create(link)))
                        .statusCode())
                .isEqualTo(401);
        assertThat(open(link + "&download=file://reports/two").body()).startsWith("one for ann");
    }
}
