package dev.mcpwarehouse.core.internal.protocol;

import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.path.AuditEntry;
import dev.mcpwarehouse.core.internal.task.Tasks;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A well-formed JSON-RPC request. */
public record Request(Object id, String method, Map<String, Object> params) {
    private static final Set<String> TASK_METHODS = Set.of("tasks/get", "tasks/update", "tasks/cancel");

    /** The request that a parsed message holds, or null for any other message. */
    public static @Nullable Request from(@Nullable Object json) {
        Map<String, Object> message = Json.object(json);
        Object id = idOf(message);
        return id != null && message.get("method") instanceof String method
                ? new Request(id, method, Json.object(message.get("params")))
                : null;
    }

    static @Nullable Object idOf(Map<String, Object> message) {
        Object id = message.get("id");
        return id instanceof String || id instanceof Integer || id instanceof Long ? id : null;
    }

    public Map<String, Object> meta() {
        return Json.object(params.get("_meta"));
    }

    /** Whether it describes its client itself, as requests do from 2026-07-28 on. */
    public boolean isModern() {
        return meta().containsKey(MetaKeys.PROTOCOL_VERSION) || method.equals(McpSchema.METHOD_SERVER_DISCOVER);
    }

    /** Whether it declares the Tasks extension, which only the current revision has. */
    boolean takesTasks() {
        return isModern()
                && Json.object(Json.object(meta().get(MetaKeys.CLIENT_CAPABILITIES))
                                        .get("extensions"))
                                .get(Tasks.EXTENSION)
                        != null;
    }

    /** The id of the task that it is about, or null if it is about none. */
    public @Nullable String taskId() {
        return TASK_METHODS.contains(method) ? Objects.toString(params.get("taskId"), "") : null;
    }

    /** The next round of this request, with the answers to the questions in a result. */
    Request answering(Map<String, Object> result, Map<String, Object> answers) {
        Map<String, Object> next = new LinkedHashMap<>(params);
        next.put("inputResponses", answers);
        next.compute("requestState", (key, given) -> result.get("requestState"));
        return new Request(id, method, next);
    }

    /** What the audit record names, or null if this method is not audited. */
    public AuditEntry.@Nullable Target target() {
        return switch (method) {
            case McpSchema.METHOD_TOOLS_CALL -> target(AuditEntry.Kind.TOOL, "name");
            case McpSchema.METHOD_RESOURCES_READ -> target(AuditEntry.Kind.RESOURCE, "uri");
            case McpSchema.METHOD_PROMPTS_GET -> target(AuditEntry.Kind.PROMPT, "name");
            default -> null;
        };
    }

    private AuditEntry.Target target(AuditEntry.Kind kind, String key) {
        return new AuditEntry.Target(kind, Objects.toString(params.get(key), ""), Json.object(params.get("arguments")));
    }
}
