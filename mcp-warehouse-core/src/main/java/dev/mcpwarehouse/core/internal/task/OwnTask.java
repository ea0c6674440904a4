package dev.mcpwarehouse.core.internal.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.internal.state.Digests;
import dev.mcpwarehouse.core.tool.LongCalls;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** A long call as its own caller reads, answers or cancels it. Another caller's is to them an unknown one. Each method throws {@link CallException}. */
public final class OwnTask {
    private final Tasks tasks;
    private final String id;
    private final Invocation call;
    private final Task task;
    private final LongCalls calls;

    public OwnTask(Tasks tasks, String id, Invocation call, Function<String, Optional<Tool>> tools) {
        this.tasks = tasks;
        this.id = id;
        this.call = call;
        task = tasks.store
                .find(id)
                .filter(found -> found.owner().equals(Digests.identity(call.caller())))
                .orElseThrow(OwnTask::unknown);
        calls = tools.apply(task.tool())
                .filter(tool -> CallPath.allows(call.caller(), tool.scopes()))
                .flatMap(tool -> tool.longCalls(LongCalls.Role.RUNS))
                .orElseThrow(OwnTask::unknown);
        call.note("handle", id);
    }

    private static CallException unknown() {
        return new CallException(
                ErrorCode.NOT_FOUND,
                "You have no call with this id, or its result has expired, or the rules for its data have changed. Make the call again.");
    }

    /** Cancelling needs no rights to the data, so that a call can be stopped after the rules have changed. */
    private void requireRights() {
        if (!task.binding().equals(Digests.of(calls.binding(call)))) {
            throw unknown();
        }
    }

    private Map<String, Object> stored() {
        return TaskStore.get(calls, id, task).orElseThrow(OwnTask::unknown);
    }

    public boolean isOver() {
        return task.status().isOver();
    }

    /** What the call would have given, or that it still runs. */
    ToolResult result() {
        requireRights();
        if (!isOver()) {
            return calls.handle(id).orElseThrow(OwnTask::unknown);
        }
        call.note(CallPath.STAGE, "read");
        if (task.status() == Task.Status.CANCELLED) {
            return ToolResult.error(ErrorCode.CANCELLED, "The call was cancelled.");
        }
        return task.note().isEmpty() ? ResultJson.read(stored()) : ToolResult.error(ErrorCode.UNAVAILABLE, task.note());
    }

    /** The result of {@code tasks/get}. */
    public Map<String, Object> describe() {
        requireRights();
        Map<String, Object> json = Tasks.describe("complete", id, task, calls);
        switch (task.status()) {
            case INPUT_REQUIRED -> {
                Map<String, Object> open = new LinkedHashMap<>(stored());
                open.keySet().removeAll(Tasks.answers(task).keySet());
                json.putAll(open.isEmpty() ? Map.of("status", "working") : Map.of("inputRequests", open));
            }
            case COMPLETED -> json.put("result", ResultJson.write(result()));
            case FAILED -> json.put("error", Map.of("code", ErrorCodes.INTERNAL_ERROR, "message", result().text()));
            default -> {}
        }
        return json;
    }

    /** Takes answers to the questions that are open, and ignores any others. */
    public void answer(Map<String, Object> given) {
        requireRights();
        Set<String> asked = task.status() == Task.Status.INPUT_REQUIRED ? stored().keySet() : Set.of();
        tasks.store.update(id, known -> {
            Map<String, Object> all = new TreeMap<>(given);
            all.keySet().retainAll(asked);
            all.putAll(Tasks.answers(known));
            return known.status() == Task.Status.INPUT_REQUIRED && known.round() == task.round()
                    ? known.with(known.status(), new String(Json.write(all), UTF_8))
                    : known;
        });
    }

    /** Another replica learns of it at its next look. */
    public ToolResult cancel() {
        Task.Status status = tasks.store
                .update(id, known -> known.with(Task.Status.CANCELLED, ""))
                .orElseThrow(OwnTask::unknown)
                .status();
        if (status == Task.Status.CANCELLED) {
            Optional.ofNullable(tasks.live.get(id)).ifPresent(run -> run.stop(CallPath.cancelled()));
        }
        return ToolResult.text(status == Task.Status.CANCELLED ? "Cancelled." : "It had ended already.");
    }
}
