package dev.mcpwarehouse.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.control.AuditRecord;
import dev.mcpwarehouse.jdbc.testing.H2Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TelemetryTest {
    @RegisterExtension
    static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

    private final List<AuditRecord> audit = new CopyOnWriteArrayList<>();

    private List<SpanData> call(String tool, String sql) {
        String request = """
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"%s","arguments":{"query":"%s"},"_meta":{"traceparent":"00-%s-00f067aa0ba902b7-01",\
            "io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}
            """.formatted(tool, sql, TRACE);
        try (Served served = new Served(H2Fixture.shared());
                WarehouseServer server = WarehouseServer.builder("t", "1")
                        .include(WarehouseTools.of(served.warehouse))
                        .audit(audit::add)
                        .telemetry(OTEL.getOpenTelemetry())
                        .build()) {
            served.warehouse.warmUp();
            server.serve(
                    new ByteArrayInputStream(request.getBytes(UTF_8)),
                    OutputStream.nullOutputStream(),
                    Served.analyst().build());
        }
        return OTEL.getSpans();
    }

    @Test
    void aCallContinuesTheClientsTraceThroughGuardAndQuery() {
        List<SpanData> spans = call("run_sql", "SELECT 'SECRET' FROM dim_region");

        assertThat(spans)
                .map(SpanData::getName)
                .containsExactly("guard", "SELECT ANALYTICS.DIM_REGION", "tools/call run_sql");
        assertThat(spans).map(SpanData::getTraceId).containsOnly(TRACE);
        assertThat(spans)
                .map(SpanData::getParentSpanId)
                .containsExactly(spans.get(2).getSpanId(), spans.get(2).getSpanId(), "00f067aa0ba902b7");
        assertThat(spans.get(1).getAttributes().get(AttributeKey.stringKey("db.system.name")))
                .isEqualTo("h2database");
        assertThat(spans.get(1).getAttributes().get(AttributeKey.stringKey("db.namespace")))
                .isEqualTo("ANALYTICS");
        assertThat(spans.toString()).contains("gen_ai.tool.name=run_sql").doesNotContain("SECRET");
        assertThat(OTEL.getMetrics())
                .map(MetricData::getName)
                .containsExactlyInAnyOrder(
                        "mcp.server.operation.duration",
                        "mcp_warehouse.guard.duration",
                        "db.client.operation.duration");
        assertThat(audit.get(0).fields()).containsEntry("trace_id", TRACE);
    }

    @Test
    void aRefusalIsAToolErrorAndAnUnknownNameIsNoLabel() {
        assertThat(call("run_sql", "DROP TABLE t").toString())
                .contains("mcp_warehouse.verdict=NOT_A_QUERY", "error.type=tool_error");
        assertThat(call("made_up", "").toString() + OTEL.getMetrics())
                .contains("-32602")
                .doesNotContain("made_up", "error.type=-32602");
        assertThat(call("run_sql", "SELECT 1 / 0").toString()).contains("db.response.status_code=22012");
    }
}
