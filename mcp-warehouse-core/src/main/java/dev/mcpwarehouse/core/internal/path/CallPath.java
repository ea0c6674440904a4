package dev.mcpwarehouse.core.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.Handler;
import dev.mcpwarehouse.core.call.Interceptor;
import dev.mcpwarehouse.core.control.Budget;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.tool.ToolResult;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The path of every tool call, resource read and prompt: {@code transport -> caller -> audit -> scope -> budget -> arguments ->
 * handler}. The transport has named the caller, and the audit entry is open, by the time an {@link Invocation} exists.
 */
public final class CallPath {
    private static final Logger LOG = LoggerFactory.getLogger(CallPath.class);

    private static final int LONGEST_MESSAGE = 10_000;

    /** The audit field that says which of a long call's records this is. */
    public static final String STAGE = "mcp_stage";

    private CallPath() {}

    /**
     * Gives the handler's result once it is on record.
     *
     * @param arguments checks the arguments, and gives the handler with them filled in
     * @throws CallException for every kind of failure
     */
    public static <R> R run(Invocation call, Set<String> scopes, Supplier<Handler<R>> arguments) {
        return audited(call, () -> {
            if (!allows(call.caller(), scopes)) {
                throw forbidden(call.caller(), scopes);
            }
            requireNotCancelled(call);
            if (!call.consent().resume(call)) {
                call.allowance().charge();
                call.charge(Budget.CALLS, 1);
            }
            return handle(call, intercepted(call, arguments.get()));
        });
    }

    /** Runs a long call once more. It has been checked and paid for, and may bring a person's answer. */
    public static <R> R runAgain(Invocation call, Handler<R> handler) {
        return audited(call, () -> {
            if (call.dialogue().takeResumed()) {
                call.consent().resume(call);
            }
            return handle(call, intercepted(call, handler));
        });
    }

    /** Records a call that goes on, under one stage, and names the stage of its next record. */
    public static void recordSoFar(Invocation call, String stage, String nextStage) {
        call.note(STAGE, stage);
        if (!call.requireEntry().writeSoFar()) {
            throw unrecorded();
        }
        call.note(STAGE, nextStage);
    }

    @SuppressWarnings({"unchecked", "ReferenceEquality"
    }) // The result is the handler's own, or of the type that every tool gives.
    private static <R> Handler<R> intercepted(Invocation invocation, Handler<R> handler) {
        List<Interceptor> interceptors = invocation.controls().interceptors();
        if (interceptors.isEmpty()) {
            return handler;
        }
        boolean isTool = invocation.requireEntry().target().kind() == AuditEntry.Kind.TOOL;
        return call -> {
            AtomicReference<@Nullable Object> own = new AtomicReference<>();
            Interceptor.Next chain = inner -> {
                R result = handler.handle(inner);
                own.set(result);
                return result;
            };
            for (int i = interceptors.size() - 1; i >= 0; i--) {
                Interceptor interceptor = interceptors.get(i);
                Interceptor.Next next = chain;
                chain = inner -> interceptor.intercept(inner, next);
            }
            Object result = chain.proceed(call);
            if (result != own.get() && !(isTool && result instanceof ToolResult)) {
                throw new IllegalStateException(
                        "An interceptor must return what the handler did, or for a tool another ToolResult.");
            }
            return (R) result;
        };
    }

    /** Records work that is no call of a tool, such as reading a task. */
    public static <R> R recorded(Invocation call, Callable<R> work) {
        return audited(call, work);
    }

    /** Runs the host's own work as a call. It is audited and counted, and no interceptor sees it. */
    public static <R> R runForHost(Invocation call, Handler<R> work) {
        return audited(call, () -> {
            call.charge(Budget.CALLS, 1);
            return handle(call, work);
        });
    }

    static <R> R followUp(Invocation call, Handler<R> work) {
        return audited(call, () -> handle(call, work));
    }

    /** Whether the caller has every one of the scopes. */
    public static boolean allows(Caller caller, Set<String> scopes) {
        return caller.scopes().containsAll(scopes);
    }

    private static <R> R audited(Invocation call, Callable<R> rest) {
        R result;
        try {
            result = rest.call();
        } catch (Throwable thrown) {
            // Errors too: a handler that overflows its stack must still be answered and recorded.
            CallException failure = explain(call, thrown);
            record(call, failure.code());
            throw failure;
        }
        record(call, result instanceof ToolResult tool ? tool.errorCode().orElse(null) : null);
        return result;
    }

    /** The failure of a caller who lacks some of the scopes. */
    public static CallException forbidden(Caller caller, Set<String> scopes) {
        String missing = scopes.stream()
                .filter(scope -> !caller.hasScope(scope))
                .sorted()
                .collect(Collectors.joining(" and "));
        return new CallException(
                ErrorCode.FORBIDDEN, "This needs the scope " + missing + ". Ask the server's operator for it.");
    }

    private static <R> R handle(Invocation call, Handler<R> handler) throws Exception {
        requireNotCancelled(call);
        try {
            R result = handler.handle(call);
            requireNotCancelled(call);
            return Objects.requireNonNull(result, "The handler returned null");
        } finally {
            call.cancellation().withdrawAll();
        }
    }

    private static void requireNotCancelled(Call call) {
        if (call.isCancelled()) {
            throw cancelled();
        }
    }

    private static CallException explain(Invocation call, Throwable thrown) {
        if (call.isCancelled()) {
            return cancelled();
        }
        if (thrown instanceof CallException expected) {
            return expected.getMessage().length() <= LONGEST_MESSAGE
                    ? expected
                    : new CallException(
                            expected.code(), Json.abbreviate(expected.getMessage(), LONGEST_MESSAGE), expected);
        }
        // The name may be an address that the client wrote; as JSON it cannot forge a line of the log.
        LOG.error("The handler of {} failed", new String(Json.write(Json.abbreviate(call.name(), 200)), UTF_8), thrown);
        return internal();
    }

    /** The failure of a call that met a fault of the server's. */
    public static CallException internal() {
        return new CallException(ErrorCode.INTERNAL, "The server failed, and its log says why. Tell its operator.");
    }

    private static void record(Invocation call, @Nullable ErrorCode error) {
        if (!call.requireEntry().write(error)) {
            throw unrecorded();
        }
    }

    private static CallException unrecorded() {
        return new CallException(
                ErrorCode.UNAVAILABLE, "The audit log cannot be written, so no result is given. Try again later.");
    }

    /** The failure of a call that was cancelled. */
    public static CallException cancelled() {
        return new CallException(ErrorCode.CANCELLED, "The call was cancelled before it finished.");
    }
}
