package dev.mcpwarehouse.spring;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.ai.tool.ToolCallback;

/**
 * A bean that offers the server's tools to Spring AI's {@code ChatClient}. It is no {@code ToolCallbackProvider} itself, since Spring AI
 * would then publish the tools on its own MCP server too. Thread-safe.
 */
public final class WarehouseToolCallbacks {
    /** The key of a {@link Caller} in a tool context. */
    public static final String CALLER = Caller.class.getName();

    private final WarehouseServer server;
    private final CurrentCaller current;

    /** Offers one server's tools. */
    public WarehouseToolCallbacks(WarehouseServer server, CurrentCaller current) {
        this.server = server;
        this.current = current;
    }

    /** The tools whose scopes the current caller has, or all of them if nobody is logged in, as at start. Each is a {@link WarehouseToolCallback}. */
    public List<ToolCallback> list() {
        Optional<Caller> caller = current.find();
        return server.tools().stream()
                .filter(tool -> caller.isEmpty() || caller.get().scopes().containsAll(tool.scopes()))
                .<ToolCallback>map(tool -> new WarehouseToolCallback(tool, server, current))
                .toList();
    }

    /** A tool context that names the current caller. A streamed chat needs it, since its tools run on other threads. */
    public Map<String, Object> context() {
        return Map.of(CALLER, current.get());
    }
}
