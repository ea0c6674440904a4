package dev.mcpwarehouse.spring;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.tool.Tool;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * One of the server's tools as Spring AI calls it. It holds no caller, so it may be shared: each call runs as the caller in its tool
 * context, or else as whoever is logged in on the thread. A failure comes back as text, so that the model can learn from it. Thread-safe.
 */
public final class WarehouseToolCallback implements ToolCallback {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(com.fasterxml.jackson.databind.DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final Tool tool;
    private final WarehouseServer server;
    private final CurrentCaller current;

    WarehouseToolCallback(Tool tool, WarehouseServer server, CurrentCaller current) {
        this.tool = tool;
        this.server = server;
        this.current = current;
    }

    /** The tool, with its title, hints and output schema, for which Spring AI's definition has no place. */
    public Tool tool() {
        return tool;
    }

    @Override
    public ToolDefinition getToolDefinition() {
        return ToolDefinition.builder()
                .name(tool.name())
                .description(tool.description())
                .inputSchema(JSON.valueToTree(tool.inputSchema()).toString())
                .build();
    }

    @Override
    public String call(String arguments) {
        return call(arguments, null);
    }

    @Override
    public String call(String arguments, @Nullable ToolContext context) {
        Object given = context == null ? null : context.getContext().get(WarehouseToolCallbacks.CALLER);
        try (Client client = server.connect(given instanceof Caller caller ? caller : current.get())) {
            Map<String, Object> parsed =
                    JSON.readerForMapOf(Object.class).readValue(arguments.isBlank() ? "{}" : arguments);
            return client.call(tool.name(), requireNonNullElse(parsed, Map.of()))
                    .text();
        } catch (com.fasterxml.jackson.core.JsonProcessingException e) {
            return ErrorCode.INVALID_ARGUMENT.name() + ": The arguments must be one JSON object.";
        } catch (CallException e) {
            return e.text();
        }
    }
}
