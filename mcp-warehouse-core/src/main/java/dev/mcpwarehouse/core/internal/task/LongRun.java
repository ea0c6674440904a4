package dev.mcpwarehouse.core.internal.task;

import static java.util.stream.Collectors.toMap;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.Handler;
import dev.mcpwarehouse.core.internal.path.CallPath;
import dev.mcpwarehouse.core.internal.path.Dialogue;
import dev.mcpwarehouse.core.internal.path.Invocation;
import dev.mcpwarehouse.core.internal.state.Digests;
import dev.mcpwarehouse.core.tool.LongCalls;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One call that may outlast its request. Its handler runs on the request's own thread, so a quick call pays only for an alarm. When that
 * rings, the request is answered from another thread and the handler goes on. A call that must wait for its turn or for a person is run again later.
 */
final class LongRun {
    private static final Logger LOG = LoggerFactory.getLogger(LongRun.class);

    /** The caller's issuer and subject. */
    final List<String> owner;

    private final Tasks tasks;
    private final Tool tool;
    private final LongCalls calls;
    private final Lane lane;
    private final boolean isTask;

    /** A replica that has been silent for so long is taken for dead. */
    private final Duration patience;

    private Invocation attempt;
    private Object binding = "";
    private String id = "";
    private boolean isHandling;
    private boolean isPostponed;
    private @Nullable CallException stop;
    private Dialogue.@Nullable Question question;
    private Runnable again = () -> {};
    private int round;
    private Instant nextBeat = Instant.MIN;
    private Instant waitsUntil = Instant.MAX;

    LongRun(Tasks tasks, Tool tool, LongCalls calls, Lane lane, Invocation call) {
        this.tasks = tasks;
        this.tool = tool;
        this.calls = calls;
        this.lane = lane;
        attempt = call;
        isTask = call.early().takesTasks();
        owner = Digests.who(call.caller());
        patience = Duration.ofMillis(
                Math.max(5_000, Math.min(40_000, 20 * calls.after().toMillis())));
    }

    /** The result for the request, which nobody reads if it has been answered already. */
    ToolResult run(Invocation call) {
        ToolResult result = outcome(() -> CallPath.run(call, tool.scopes(), () -> {
            Handler<ToolResult> handler = tool.bind(call.arguments());
            return inner -> watched(handler, inner);
        }));
        synchronized (this) {
            if (id.isEmpty()) {
                return stop == null ? result : error(stop);
            }
            again = call.controls().context().apply(this::runAgain);
        }
        settle(result);
        return result;
    }

    private ToolResult watched(Handler<ToolResult> handler, Call call) throws Exception {
        // Taken before the work, so that rights which change meanwhile cannot vouch for its result.
        Object rights = calls.binding(call);
        synchronized (this) {
            binding = rights;
            isHandling = true;
        }
        Future<?> alarm = tasks.later(calls.after(), this::detach);
        try {
            return handler.handle(call);
        } finally {
            alarm.cancel(false);
            synchronized (this) {
                isHandling = false;
            }
        }
    }

    private synchronized void detach() {
        if (!isHandling || attempt.isCancelled() || !id.isEmpty()) {
            return;
        }
        try {
            isPostponed = !lane.admit(this);
            long now = System.currentTimeMillis();
            Task task = new Task(
                            Digests.identity(attempt.caller()),
                            Digests.of(binding),
                            tool.name(),
                            Task.Status.WORKING,
                            now,
                            now,
                            0,
                            now + calls.keep().toMillis(),
                            0,
                            0,
                            "")
                    .aliveFor(patience);
            String given = tasks.store.add(task);
            attempt.note("handle", given);
            CallPath.recordSoFar(attempt, "started", isPostponed ? "postponed" : "ended");
            id = given;
            tasks.live.put(id, this);
            attempt.early()
                    .send(
                            isTask
                                    ? Tasks.describe("task", id, task, calls)
                                    : ResultJson.write(calls.handle(id).orElseThrow()));
        } catch (CallException refusal) {
            stop = refusal;
            lane.stopped(this, true);
        }
        if (isPostponed || stop != null) {
            attempt.cancellation().cancel(tasks.threads);
        }
    }

    void start() {
        Runnable work;
        synchronized (this) {
            work = again;
        }
        tasks.threads.execute(work);
    }

    private void runAgain() {
        Invocation call;
        CallException why;
        synchronized (this) {
            attempt = attempt.again();
            call = attempt;
            why = stop;
            waitsUntil = Instant.MAX;
        }
        call.note("handle", id);
        call.note(CallPath.STAGE, "ended");
        settle(outcome(() -> CallPath.runAgain(call, inner -> {
            if (why != null) {
                throw why;
            }
            return tool.bind(call.arguments()).handle(inner);
        })));
    }

    private synchronized void settle(ToolResult result) {
        Optional<Dialogue.Question> asked = attempt.dialogue().takeQuestion();
        boolean goesOn = stop == null && (isPostponed || (asked.isPresent() && isTask));
        if (!goesOn) {
            finish(
                    stop != null
                            ? error(stop)
                            : asked.isPresent()
                                    ? error(
                                            new CallException(
                                                    ErrorCode.NOT_CONFIRMED,
                                                    "A person must agree to this, and it was too late to ask. Make the call again."))
                                    : result);
        } else if (isPostponed) {
            isPostponed = false;
            lane.await(this);
        } else {
            question = asked.orElseThrow();
            publish(
                    Task.Status.INPUT_REQUIRED,
                    question.asks().entrySet().stream()
                            .collect(toMap(
                                    Map.Entry::getKey,
                                    ask -> Map.of(
                                            "method",
                                            ask.getValue().ability().method(),
                                            "params",
                                            ask.getValue().params()))));
        }
        waitsUntil = Instant.now().plus(calls.longestWait());
        lane.stopped(this, !goesOn);
        lane.next().forEach(next -> tasks.threads.execute(next::start));
    }

    private void finish(ToolResult result) {
        publish(
                result.errorCode().filter(ErrorCode.INTERNAL::equals).isPresent()
                        ? Task.Status.FAILED
                        : Task.Status.COMPLETED,
                ResultJson.write(result));
        tasks.ended(id);
    }

    /** If even the status cannot be written, the task falls silent and is taken for lost. */
    private void publish(Task.Status status, Object json) {
        Instant expires = Instant.ofEpochSecond(Instant.now()
                        .plus(status.isOver() ? calls.keep() : calls.longestWait())
                        .getEpochSecond()
                + 1);
        int next = ++round;
        try {
            try {
                TaskStore.put(calls, id, next, json, expires);
                tasks.store.update(id, task -> task.storing(next, expires).with(status, ""));
            } catch (IOException | UncheckedIOException e) {
                LOG.warn("A long call's result could not be kept: {}", e.toString());
                tasks.store.update(
                        id,
                        task -> task.with(
                                Task.Status.FAILED,
                                "The result could not be kept, perhaps for lack of room. The server's log has the cause."));
            }
        } catch (CallException e) {
            LOG.warn("A long call's status could not be written.");
        }
    }

    /** Says that this replica is alive, and acts on what others have written: a cancel, or a person's answers. */
    synchronized void look() {
        boolean beats = Instant.now().isAfter(nextBeat);
        Task task = tasks.store
                .update(id, known -> beats ? known.aliveFor(patience) : known)
                .orElse(null);
        nextBeat = beats ? Instant.now().plus(patience.dividedBy(4)) : nextBeat;
        Dialogue.Question asked = question;
        if (task == null || task.status().isOver()) {
            stop(CallPath.cancelled());
        } else if (Instant.now().isAfter(waitsUntil)) {
            stop(new CallException(
                    ErrorCode.TIMEOUT, "The call waited too long for its turn, or for an answer. Make it again."));
        } else if (asked != null
                && Tasks.answers(task).keySet().containsAll(asked.asks().keySet())) {
            tasks.store.update(id, known -> known.with(Task.Status.WORKING, ""));
            attempt.dialogue().resume(Tasks.answers(task), asked.state());
            question = null;
            lane.await(this);
            lane.next().forEach(next -> tasks.threads.execute(next::start));
        }
    }

    /** A call that is not running is run once more, only to be recorded as ended. */
    synchronized void stop(CallException why) {
        if (stop != null) {
            return;
        }
        stop = why;
        if (question != null || lane.withdraw(this)) {
            question = null;
            start();
        } else {
            attempt.cancellation().cancel(tasks.threads);
        }
    }

    static ToolResult outcome(Supplier<ToolResult> work) {
        try {
            return work.get();
        } catch (CallException failure) {
            return error(failure);
        }
    }

    private static ToolResult error(CallException failure) {
        return ToolResult.error(failure.code(), failure.getMessage());
    }
}
