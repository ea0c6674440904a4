package dev.mcpwarehouse.core.internal.task;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.control.StateStore;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.state.Digests;
import dev.mcpwarehouse.core.internal.state.Stores;
import dev.mcpwarehouse.core.tool.LongCalls;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Keeps each task in the state store, and its results and questions among its tool's results. A store's failure is {@code UNAVAILABLE}. */
final class TaskStore {
    private static final int LONGEST_VALUE = 1_000;

    private final StateStore state;
    private final SecureRandom random = new SecureRandom();

    TaskStore(StateStore state) {
        this.state = state;
    }

    /** Returns the new task's id. */
    String add(Task task) {
        byte[] secret = new byte[12];
        random.nextBytes(secret);
        String id = HexFormat.of().formatHex(secret);
        try {
            state.replace(key(id), null, task.bytes(), Instant.ofEpochMilli(task.expires()));
            return id;
        } catch (IOException | RuntimeException e) {
            throw Stores.unavailable(e);
        }
    }

    /** A task whose replica has fallen silent is marked as lost by whoever looks at it. */
    Optional<Task> find(String id) {
        return update(id, task -> task.aliveUntil() < System.currentTimeMillis() ? task.lost() : task);
    }

    /** Changes a task in one step, and returns it as it then is. */
    Optional<Task> update(String id, UnaryOperator<Task> change) {
        try {
            while (true) {
                byte[] stored = id.matches("[0-9a-f]{24}") ? state.get(key(id)).orElse(null) : null;
                Task before = stored == null ? null : Task.of(stored);
                if (before == null || before.expires() < System.currentTimeMillis()) {
                    return Optional.empty();
                }
                Task after = change.apply(before);
                if (after.bytes().length > LONGEST_VALUE) {
                    throw new CallException(ErrorCode.INVALID_ARGUMENT, "The answers are too long.");
                }
                if (after.equals(before)
                        || state.replace(key(id), stored, after.bytes(), Instant.ofEpochMilli(after.expires()))) {
                    return Optional.of(after);
                }
            }
        } catch (CallException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Stores.unavailable(e);
        }
    }

    static void put(LongCalls calls, String id, int round, Object json, Instant expires) throws IOException {
        calls.results().put(resultKey(id, round), Json.write(json), expires);
    }

    /** A task's latest question or result, unless it has expired. */
    static Optional<Map<String, Object>> get(LongCalls calls, String id, Task task) {
        try {
            Optional<byte[]> bytes = task.keptUntil() < System.currentTimeMillis()
                    ? Optional.empty()
                    : calls.results().get(resultKey(id, task.round()), Instant.ofEpochMilli(task.keptUntil()));
            return bytes.isEmpty() ? Optional.empty() : Optional.of(Json.object(Json.read(bytes.get())));
        } catch (IOException e) {
            throw Stores.unavailable(e);
        }
    }

    private static String key(String id) {
        return "task-" + id;
    }

    private static String resultKey(String id, int round) {
        return HexFormat.of().formatHex(Digests.sha256(id, round));
    }
}
