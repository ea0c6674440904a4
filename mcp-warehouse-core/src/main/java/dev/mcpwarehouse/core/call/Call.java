package dev.mcpwarehouse.core.call;

import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One tool call, resource read or prompt request, as its handler sees it. Thread-safe.
 *
 * <p>The server implements this interface, and later versions may add methods to it.
 */
public interface Call {
    /** Who is calling. */
    Caller caller();

    /** The name of the tool or prompt as it was called, or the address of the resource. */
    String name();

    /** The arguments of a tool or a prompt, as the client sent them. */
    default Map<String, Object> arguments() {
        return Map.of();
    }

    /** Whether the client has cancelled or gone away. The handler's thread is never interrupted. */
    boolean isCancelled();

    /**
     * Runs {@code action} at most once, on another thread, when the call is cancelled. If it is cancelled already, the
     * action runs on this thread before the method returns. It never runs after the handler has returned.
     * Closing the registration withdraws the action, and waits for it if it is running. It therefore cannot touch what the handler
     * releases afterwards, such as a pooled connection.
     */
    Registration onCancel(Runnable action);

    /**
     * Adds a field to this call's audit record, or replaces one added before. An argument of the same name is then left
     * out of {@code arguments}. Numbers, booleans, collections and maps keep their shape; the rest is recorded as text.
     *
     * @throws IllegalArgumentException for a field that the server writes itself: {@code v, id, time, identity, client, tool,
     *     resource, prompt, arguments, confirmed, download, http_status, trace_id, ms, ok, error}, and any that starts with {@code mcp_}
     */
    void audit(String field, Object value);

    /**
     * Tells the client how far the work is, if it asked to know. A report that does not advance is dropped, and so are
     * most of those that come faster than ten a second.
     *
     * @param total zero when it is unknown
     * @param message empty for none
     */
    void progress(double done, double total, String message);

    /** Whether audit records may hold what callers typed. When not, leave constants out of the fields that you add. */
    boolean auditsLiterals();

    /** Whether the server's budget limits a unit, so that its amount is worth working out. */
    boolean isBudgeted(String unit);

    /**
     * Takes an amount from the caller's budget, if that limits the unit. Charge after {@link #confirm}, so as to charge once.
     *
     * @throws CallException with {@code BUDGET_EXCEEDED}; nothing is taken then
     */
    void charge(String unit, long amount);

    /**
     * Returns once a person has agreed. Asking ends this run of the handler with an exception, which must pass through, and
     * the handler runs again from the top with the answer. So confirm before any side effect. An answer holds for one call
     * by the same caller with the same arguments.
     *
     * @param question what the person reads
     * @param matter what else must be unchanged for the answer to hold; it tells a handler's questions apart
     * @throws CallException with {@code NOT_CONFIRMED} when the person declines, or the client cannot ask
     */
    void confirm(String question, String matter);

    /**
     * Does further work for the same caller, under an audit record of its own, whose field {@code mcp_follow_up} gives the purpose.
     * The work runs on this thread, and may do so after this call has ended. It cannot be cancelled or ask for consent, and is not
     * counted as a call.
     *
     * @throws CallException if the work fails, or its record cannot be written
     */
    default <R> R followUp(String purpose, Handler<R> work) {
        throw new CallException(ErrorCode.UNAVAILABLE, "This call can have no follow-up.");
    }

    /** Where the caller can {@code GET} a resource that has a download. Empty unless they came over HTTP. */
    Optional<String> downloadUrl(String resourceUri);

    /**
     * Like {@link #downloadUrl}, for a browser that has no token. Whoever holds the link downloads that one resource as this caller, with
     * their scopes and the named claims, until it expires. Replicas that share the state key honour each other's links.
     */
    default Optional<String> signedDownloadUrl(String resourceUri, Set<String> claims, Duration lifetime) {
        return Optional.empty();
    }

    /** The server's OpenTelemetry, if it was given one. The call's span is current while its handler runs. */
    Optional<OpenTelemetry> telemetry();
}
