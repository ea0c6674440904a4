package dev.mcpwarehouse.core.internal.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Handler;
import dev.mcpwarehouse.core.call.Registration;
import dev.mcpwarehouse.core.control.StateStore;
import dev.mcpwarehouse.core.internal.Threads;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.internal.state.Digests;
import dev.mcpwarehouse.core.tool.LongCalls;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One server's long calls, and the requests that wait for their results. It starts no thread until a tool needs it. Thread-safe. */
public final class Tasks {
    public static final String EXTENSION = "io.modelcontextprotocol/tasks";

    private static final Logger LOG = LoggerFactory.getLogger(Tasks.class);
    private static final long LOOK_MILLIS = 500;
    private static final int MOST_WAITERS = 1_000;

    final TaskStore store;
    final Map<String, LongRun> live = new ConcurrentHashMap<>();
    final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            5,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Threads.named("long"),
            (late, closed) -> late.run());

    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Threads.named("alarm"), new ThreadPoolExecutor.DiscardPolicy());
    private final Map<LongCalls, Lane> lanes = new ConcurrentHashMap<>();
    private final Map<CompletableFuture<Boolean>, String> waiters = new ConcurrentHashMap<>();
    private final AtomicBoolean ticking = new AtomicBoolean();
    private final AtomicBoolean looking = new AtomicBoolean();

    public Tasks(StateStore state) {
        store = new TaskStore(state);
        timer.setRemoveOnCancelPolicy(true);
    }

    /** Runs a call of any tool. A failure is a result too. The last argument finds the server's other tools. */
    public ToolResult run(Tool tool, Invocation call, Function<String, Optional<Tool>> tools) {
        LongCalls calls = tool.longCalls(LongCalls.Role.RUNS).orElse(null);
        if (calls != null && (calls.givesHandles() || call.early().takesTasks())) {
            return new LongRun(this, tool, calls, lanes.computeIfAbsent(calls, Lane::new), call).run(call);
        }
        return LongRun.outcome(() -> CallPath.run(call, tool.scopes(), () -> {
            Handler<ToolResult> own = tool.bind(call.arguments());
            Supplier<OwnTask> task = () -> new OwnTask(this, idIn(call), call, tools);
            return tool.longCalls(LongCalls.Role.FETCHES).isPresent()
                    ? inner -> task.get().result()
                    : tool.longCalls(LongCalls.Role.CANCELS).isPresent()
                            ? inner -> task.get().cancel()
                            : own;
        }));
    }

    private static String idIn(Invocation call) {
        return String.valueOf(call.arguments().get("id")).strip();
    }

    /** If a request asks for a result that is not there yet, returns true, and runs {@code resume} once it is or the wait is over. */
    @SuppressWarnings("CollectionUndefinedEquality") // Each waiter is equal to itself alone, as it should be.
    public boolean waitsFor(LongCalls calls, Invocation call, Runnable resume) {
        String id = idIn(call);
        CompletableFuture<Boolean> waiter = new CompletableFuture<>();
        try {
            if (waiters.size() >= MOST_WAITERS
                    || store.find(id)
                            .filter(task -> task.status() == Task.Status.WORKING
                                    && task.owner().equals(Digests.identity(call.caller())))
                            .isEmpty()) {
                return false;
            }
        } catch (CallException unavailable) {
            return false;
        }
        waiters.put(waiter, id);
        Future<?> alarm = later(calls.after(), () -> waiter.complete(false));
        Registration cancel = call.onCancel(() -> waiter.complete(false));
        Future<?> unused = waiter.thenRun(() -> {
            waiters.remove(waiter);
            alarm.cancel(false);
            cancel.close();
            resume.run();
        });
        return true;
    }

    /** With the regular look always first in line, setting an alarm does not wake the timer's thread. */
    Future<?> later(Duration delay, Runnable action) {
        if (!ticking.get() && ticking.compareAndSet(false, true)) {
            Future<?> unused = timer.scheduleAtFixedRate(this::tick, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
        }
        return timer.schedule(() -> threads.execute(action), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void tick() {
        if (!(live.isEmpty() && waiters.isEmpty()) && looking.compareAndSet(false, true)) {
            threads.execute(this::look);
        }
    }

    private void look() {
        try {
            live.values().forEach(LongRun::look);
            for (String id : Set.copyOf(waiters.values())) {
                if (!live.containsKey(id)
                        && store.find(id)
                                .filter(task -> task.status() == Task.Status.WORKING)
                                .isEmpty()) {
                    ended(id);
                }
            }
        } catch (RuntimeException e) {
            LOG.debug("The long calls could not be looked at", e);
        } finally {
            looking.set(false);
        }
    }

    void ended(String id) {
        live.remove(id);
        waiters.forEach((waiter, awaited) -> {
            if (awaited.equals(id)) {
                waiter.complete(true);
            }
        });
    }

    /** A task as the extension describes it. */
    static Map<String, Object> describe(String resultType, String id, Task task, LongCalls calls) {
        return new LinkedHashMap<>(Map.of(
                "resultType",
                resultType,
                "taskId",
                id,
                "status",
                task.status().name().toLowerCase(Locale.ROOT),
                "createdAt",
                Instant.ofEpochMilli(task.created()).toString(),
                "lastUpdatedAt",
                Instant.ofEpochMilli(task.updated()).toString(),
                "ttlMs",
                (task.status().isOver() ? task.updated() - task.created() : 0)
                        + calls.keep().toMillis(),
                "pollIntervalMs",
                2 * LOOK_MILLIS));
    }

    static Map<String, Object> answers(Task task) {
        try {
            return task.status() != Task.Status.INPUT_REQUIRED || task.note().isEmpty()
                    ? Map.of()
                    : Json.object(Json.read(task.note().getBytes(UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Marks this replica's calls as lost, cancels them, and gives them a moment to be recorded. */
    public void close(Duration windDown) {
        timer.shutdownNow();
        live.forEach((id, run) -> {
            try {
                store.update(id, Task::lost);
            } catch (CallException e) {
                LOG.warn("A long call could not be marked as lost.");
            }
            run.stop(CallPath.cancelled());
        });
        for (long end = System.nanoTime() + windDown.toNanos(); !live.isEmpty() && System.nanoTime() < end; ) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        threads.shutdown();
    }
}
