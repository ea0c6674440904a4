package dev.mcpwarehouse.core.internal.protocol;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.path.AuditEntry;
import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.internal.task.OwnTask;
import dev.mcpwarehouse.core.internal.task.Tasks;
import dev.mcpwarehouse.core.tool.LongCalls;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The Tasks extension's own requests, for which the SDK has no classes. */
final class TaskRequests {
    private static final int MISSING_CAPABILITY = -32021;

    private final ModernServer modern;

    TaskRequests(ModernServer modern) {
        this.modern = modern;
    }

    /** The long calls in which the tool that a request calls has a role, if its caller may use that tool. */
    Optional<LongCalls> longCalls(Exchange exchange, LongCalls.Role role) {
        return exchange.request.method().equals(McpSchema.METHOD_TOOLS_CALL)
                        && exchange.request.params().get("name") instanceof String name
                ? modern.features()
                        .tool(name)
                        .filter(tool -> CallPath.allows(exchange.invocation.caller(), tool.scopes()))
                        .flatMap(tool -> tool.longCalls(role))
                : Optional.empty();
    }

    /** The reply, unless this is for the SDK to answer. The last argument makes a call with a record of its own. */
    Optional<Map<String, Object>> answer(Exchange exchange, Function<AuditEntry.Target, Invocation> recorded) {
        Request request = exchange.request;
        String id = request.taskId();
        boolean isOurs = id != null
                && McpSchema.LATEST_PROTOCOL_VERSION.equals(request.meta().get(MetaKeys.PROTOCOL_VERSION))
                && modern.features().extensions().containsKey(Tasks.EXTENSION);
        if ((isOurs
                        || longCalls(exchange, LongCalls.Role.RUNS)
                                .filter(LongCalls::needsTasks)
                                .isPresent())
                && !request.takesTasks()) {
            return Optional.of(Messages.error(
                    request.id(),
                    MISSING_CAPABILITY,
                    "This needs the Tasks extension.",
                    Map.of("requiredCapabilities", Map.of("extensions", Map.of(Tasks.EXTENSION, Map.of())))));
        }
        if (id == null || !isOurs) {
            return Optional.empty();
        }
        try {
            return Optional.of(Messages.result(
                    request.id(),
                    result(
                            request,
                            id,
                            recorded.apply(
                                    new AuditEntry.Target(AuditEntry.Kind.TOOL, request.method(), Map.of("id", id))))));
        } catch (CallException failure) {
            return Optional.of(Messages.error(request.id(), failure));
        }
    }

    /** Clients poll, so a look at a task that still runs leaves no record. */
    private Map<String, Object> result(Request request, String id, Invocation call) {
        try {
            OwnTask task = new OwnTask(modern.tasks, id, call, modern.features()::tool);
            if (request.method().equals("tasks/get")) {
                return task.isOver() ? CallPath.recorded(call, task::describe) : task.describe();
            }
            return CallPath.recorded(call, () -> {
                if (request.method().equals("tasks/cancel")) {
                    task.cancel();
                } else {
                    task.answer(Json.object(request.params().get("inputResponses")));
                }
                return Map.<String, Object>of("resultType", "complete");
            });
        } catch (CallException failure) {
            call.recordIfMissed(failure.code());
            throw failure;
        }
    }
}
