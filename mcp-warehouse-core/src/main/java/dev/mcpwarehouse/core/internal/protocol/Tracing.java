package dev.mcpwarehouse.core.internal.protocol;

import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.path.AuditEntry;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A span and a duration for each request, by OpenTelemetry's conventions for MCP. Arguments and results are never recorded. */
public final class Tracing {
    private static final String SCOPE = "dev.mcpwarehouse";
    private static final List<Double> BUCKETS =
            List.of(0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0);
    private static final Set<String> METHODS = Set.of(
            "initialize",
            "ping",
            "server/discover",
            "tools/list",
            "tools/call",
            "resources/list",
            "resources/templates/list",
            "resources/read",
            "resources/subscribe",
            "resources/unsubscribe",
            "prompts/list",
            "prompts/get",
            "completion/complete",
            "logging/setLevel");

    /** The conventions do not count these as errors of the server. */
    private static final Set<Object> CLIENTS_MISTAKES = Set.of(-32700, -32600, -32601, -32602, -32002);

    private final Tracer tracer;
    private final DoubleHistogram duration;

    public Tracing(OpenTelemetry telemetry) {
        tracer = telemetry.getTracer(SCOPE);
        duration = telemetry
                .getMeter(SCOPE)
                .histogramBuilder("mcp.server.operation.duration")
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(BUCKETS)
                .build();
    }

    /** Does a transport's work within the trace that its headers name, unless the host has begun a span for it already. */
    public static void within(UnaryOperator<@Nullable String> headers, Runnable work) {
        try (Scope ignored = (Span.current().getSpanContext().isValid()
                        ? Context.current()
                        : extract(Context.current(), headers))
                .makeCurrent()) {
            work.run();
        }
    }

    /** Takes the trace from the calling thread, for an answer that another thread will make. */
    Supplier<Map<String, Object>> around(Exchange exchange, Supplier<Map<String, Object>> answer) {
        Context transport = Context.current();
        long start = System.nanoTime();
        return () -> {
            Request request = exchange.request;
            Span span = start(exchange, transport);
            Map<String, Object> reply = Map.of("error", Map.of("code", ErrorCodes.INTERNAL_ERROR));
            try (Scope ignored = span.makeCurrent()) {
                if (request.target() != null && span.getSpanContext().isValid()) {
                    exchange.invocation.note("trace_id", span.getSpanContext().getTraceId());
                }
                reply = answer.get();
                return reply;
            } finally {
                Attributes outcome = outcome(request, reply, span);
                span.setAllAttributes(outcome).end();
                duration.record((System.nanoTime() - start) / 1e9, outcome);
            }
        };
    }

    /** The trace in a request's {@code _meta} is the parent. The transport's own is then a link. */
    private Span start(Exchange exchange, Context transport) {
        Request request = exchange.request;
        Context parent = extract(transport, key -> request.meta().get(key) instanceof String value ? value : null);
        SpanBuilder span = tracer.spanBuilder(method(request))
                .setSpanKind(SpanKind.SERVER)
                .setParent(parent)
                .setAttribute("jsonrpc.request.id", Json.abbreviate(request.id().toString(), 100));
        Peer.Handshake handshake = exchange.peer.handshake;
        Object revision =
                request.meta().getOrDefault(MetaKeys.PROTOCOL_VERSION, handshake == null ? "" : handshake.revision());
        if (revision instanceof String text && !text.isEmpty()) {
            span.setAttribute("mcp.protocol.version", Json.abbreviate(text, 20));
        }
        if (request.params().get("uri") instanceof String uri) {
            span.setAttribute("mcp.resource.uri", Json.abbreviate(uri, 1000));
        }
        return (parent.equals(transport)
                        ? span
                        : span.addLink(Span.fromContext(transport).getSpanContext()))
                .startSpan();
    }

    /** A name that the server does not know is left out, or a client could fill the metric with names. */
    private static Attributes outcome(Request request, Map<String, Object> reply, Span span) {
        AttributesBuilder attributes = Attributes.builder().put("mcp.method.name", method(request));
        Object code = Json.object(reply.get("error")).get("code");
        AuditEntry.Target target = request.target();
        if (code == null && target != null && target.kind() != AuditEntry.Kind.RESOURCE) {
            span.updateName(request.method() + " " + target.name());
            attributes.put("gen_ai." + target.kind().field() + ".name", target.name());
        }
        if (request.method().equals("tools/call")) {
            attributes.put("gen_ai.operation.name", "execute_tool");
        }
        if (code != null) {
            attributes.put("rpc.response.status_code", code.toString());
        }
        if (code == null
                ? Boolean.TRUE.equals(Json.object(reply.get("result")).get("isError"))
                : !CLIENTS_MISTAKES.contains(code)) {
            attributes.put("error.type", code == null ? "tool_error" : code.toString());
            span.setStatus(StatusCode.ERROR);
        }
        return attributes.build();
    }

    private static String method(Request request) {
        return METHODS.contains(request.method()) ? request.method() : "_OTHER";
    }

    private static Context extract(Context fallback, UnaryOperator<@Nullable String> fields) {
        W3CTraceContextPropagator propagator = W3CTraceContextPropagator.getInstance();
        return propagator.extract(fallback, fields, new TextMapGetter<>() {
            // A host may bring an older API, in which this has no default.
            @SuppressWarnings("deprecation")
            @Override
            public Iterable<String> keys(UnaryOperator<@Nullable String> carrier) {
                return propagator.fields();
            }

            @Override
            public @Nullable String get(@Nullable UnaryOperator<@Nullable String> carrier, String key) {
                return fields.apply(key);
            }
        });
    }
}
