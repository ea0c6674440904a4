package dev.mcpwarehouse.core.internal.http;

import dev.mcpwarehouse.core.internal.path.AuditEntry;
import dev.mcpwarehouse.core.internal.protocol.Messages;
import dev.mcpwarehouse.core.internal.protocol.Request;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import io.modelcontextprotocol.modern.server.McpHeader;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import io.modelcontextprotocol.server.transport.HeaderAccessor;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * From 2026-07-28 on a request repeats its method, revision and target in headers, so that a proxy can route and
 * police it without reading the body. The two must agree, or the proxy would be judging another request.
 */
final class MirroredHeaders {
    static final String VERSION = "MCP-Protocol-Version";
    private static final int HEADER_MISMATCH = -32020;

    private MirroredHeaders() {}

    /** Checks the standard headers, and gives those that mirror a tool's arguments, which the SDK checks. */
    static McpHeaders check(HttpServletRequest http, Request request) throws Refusal {
        McpHeaders decoded = McpHeaderDecoder.headers(new HeaderAccessor() {
            @Override
            public List<String> getHeader(String name) {
                return Collections.list(http.getHeaders(name));
            }

            @Override
            public List<String> getHeaderNames() {
                return Collections.list(http.getHeaderNames());
            }
        });
        require(request, "Mcp-Method", single(http, "Mcp-Method"), request.method());
        if (request.meta().get(MetaKeys.PROTOCOL_VERSION) instanceof String version) {
            require(request, VERSION, single(http, VERSION), version);
        }
        AuditEntry.Target target = request.target();
        String named = target != null ? target.name() : request.taskId();
        if (named != null) {
            McpHeader name = decoded.get("Mcp-Name");
            require(request, "Mcp-Name", name == null ? null : name.value(), named);
        }
        return decoded;
    }

    private static @Nullable String single(HttpServletRequest http, String header) {
        List<String> values = Collections.list(http.getHeaders(header));
        return values.size() == 1 ? values.get(0) : null;
    }

    private static void require(Request request, String header, @Nullable String given, String expected)
            throws Refusal {
        if (!expected.equals(given)) {
            throw new Refusal(
                    400,
                    Messages.error(
                            request.id(),
                            HEADER_MISMATCH,
                            "The " + header + " header must be given once, and agree with the body.",
                            null));
        }
    }
}
