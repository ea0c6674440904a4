package dev.mcpwarehouse.core.internal.protocol;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.core.internal.feature.Features;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.internal.state.Digests;
import dev.mcpwarehouse.core.internal.state.Signer;
import dev.mcpwarehouse.core.internal.task.Tasks;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.HmacRequestStateCodec;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import reactor.core.publisher.Flux;

/** The SDK's server for revision 2026-07-28, behind a blocking call that takes and gives plain maps. */
public final class ModernServer {
    private final McpJsonMapper mapper = new JacksonMcpJsonMapper(new ObjectMapper());
    private final Map<String, Object> info;
    private final McpSchema.Implementation implementation;
    private final HmacRequestStateCodec stateCodec;
    private final long listTtlMs;
    final Tasks tasks;
    private volatile Offered offered;

    private record Offered(Features features, McpServer server) {}

    /** Registers the features once, for clients of every revision. */
    public ModernServer(
            String name,
            String version,
            String instructions,
            Features features,
            Signer signer,
            Duration listTtl,
            Tasks tasks) {
        this.tasks = tasks;
        implementation = McpSchema.Implementation.builder(name, version).build();
        info = Json.freezeObject(new TreeMap<>(Map.of("name", name, "version", version)));
        stateCodec = HmacRequestStateCodec.builder()
                .key(signer.keyFor("request state"))
                .jsonMapper(mapper)
                .principalExtractor(context -> Digests.identity(((Invocation) context.get(Invocation.KEY)).caller()))
                .build();
        listTtlMs = listTtl.toMillis();
        offered = build(features, instructions);
    }

    /** Replaces what is offered. Requests that are running keep what they started with. */
    public void offer(Features features, String instructions) {
        offered = build(features, instructions);
    }

    public Features features() {
        return offered.features();
    }

    private Offered build(Features features, String instructions) {
        // The SDK checks and acknowledges a subscription. Its changes cannot differ by caller, so we send our own.
        McpServer.Builder builder = McpServer.builder()
                .serverInfo(implementation)
                .jsonMapper(mapper)
                .requestStateCodec(stateCodec)
                .subscriptions(Flux::never);
        if (!instructions.isEmpty()) {
            builder.instructions(instructions);
        }
        features.addTo(builder, mapper, listTtlMs, tasks);
        return new Offered(features, builder.build());
    }

    Map<String, Object> info() {
        return info;
    }

    /**
     * Gives the reply, or for a subscription its acknowledgement. Our repositories never leave the subscribing thread,
     * so the handler runs on this one.
     */
    Map<String, Object> answer(Request request, Exchange exchange) {
        McpTransportContext context = McpTransportContext.create(
                Map.of(Invocation.KEY, exchange.invocation, McpHeaders.TRANSPORT_CONTEXT_KEY, exchange.peer.headers));
        McpTransportResponse response = Objects.requireNonNull(offered.server()
                .handle(context, new JSONRPCRequest(request.method(), request.id(), request.params()))
                .block());
        if (response instanceof McpTransportResponse.Streaming subscription) {
            return Json.object(
                    plain(Objects.requireNonNull(subscription.messages().blockFirst())));
        }
        JSONRPCResponse reply = response instanceof McpTransportResponse.Result result
                ? result.response()
                : ((McpTransportResponse.Error) response).response();
        JSONRPCResponse.JSONRPCError error = reply.error();
        if (error != null) {
            return Messages.error(
                    request.id(), error.code(), error.message(), error.data() == null ? null : plain(error.data()));
        }
        // The SDK has made the result a map already, but for the record that names the server.
        Map<String, Object> result = Json.object(reply.result());
        Json.object(result.get("_meta")).put(MetaKeys.SERVER_INFO, info);
        if (request.method().equals(McpSchema.METHOD_SERVER_DISCOVER)
                && !features().extensions().isEmpty()) {
            Json.object(result.get("capabilities")).put("extensions", features().extensions());
        }
        return Messages.result(request.id(), result);
    }

    private Object plain(Object value) {
        return mapper.convertValue(value, Object.class);
    }
}
