package dev.mcpwarehouse.core.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.Handler;
import dev.mcpwarehouse.core.call.Registration;
import dev.mcpwarehouse.core.internal.state.Buckets;
import io.opentelemetry.api.OpenTelemetry;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One request on its way through the server.
 *
 * @param entry null for a request that runs no handler, such as a listing
 * @param downloadPrefix the endpoint's address with a question mark, over HTTP
 */
public record Invocation(
        Caller caller,
        Cancellation cancellation,
        @Nullable AuditEntry entry,
        Dialogue dialogue,
        Notices notices,
        Controls controls,
        Allowance allowance,
        Consent consent,
        @Nullable String downloadPrefix,
        EarlyReply early)
        implements Call {
    /** Its key in the SDK's transport context. */
    public static final String KEY = Invocation.class.getName();

    @Override
    public String name() {
        return requireEntry().target().name();
    }

    @Override
    public Map<String, Object> arguments() {
        return requireEntry().target().arguments();
    }

    @Override
    public boolean isCancelled() {
        return cancellation.isCancelled();
    }

    @Override
    public Registration onCancel(Runnable action) {
        return cancellation.register(action);
    }

    @Override
    public void audit(String field, Object value) {
        requireEntry().add(field, value);
    }

    /** Adds one of the server's own fields to the record. */
    public void note(String field, Object value) {
        requireEntry().note(field, value);
    }

    @Override
    public void progress(double done, double total, String message) {
        notices.progress(done, total, message);
    }

    @Override
    public boolean auditsLiterals() {
        return controls.auditLiterals();
    }

    @Override
    public boolean isBudgeted(String unit) {
        Buckets buckets = controls.buckets().get();
        return buckets != null && buckets.limits(unit);
    }

    @Override
    public void charge(String unit, long amount) {
        Buckets buckets = controls.buckets().get();
        if (buckets != null) {
            buckets.charge(caller, unit, amount);
        }
    }

    @Override
    public void confirm(String question, String matter) {
        consent.require(this, question, matter);
    }

    @Override
    public <R> R followUp(String purpose, Handler<R> work) {
        AuditEntry own = requireEntry().sibling();
        own.note("mcp_follow_up", purpose);
        return CallPath.followUp(
                new Invocation(
                        caller,
                        new Cancellation(),
                        own,
                        new Dialogue(),
                        new Notices(null, (method, params) -> {}),
                        controls,
                        allowance,
                        consent,
                        downloadPrefix,
                        new EarlyReply()),
                work);
    }

    /** The same call, to be run once more after its request has ended. */
    public Invocation again() {
        return new Invocation(
                caller,
                new Cancellation(),
                requireEntry().again(),
                dialogue,
                notices,
                controls,
                allowance,
                consent,
                downloadPrefix,
                early);
    }

    @Override
    public Optional<String> downloadUrl(String resourceUri) {
        return Optional.ofNullable(downloadPrefix)
                .map(prefix -> prefix + "download=" + URLEncoder.encode(resourceUri, UTF_8));
    }

    @Override
    public Optional<String> signedDownloadUrl(String resourceUri, Set<String> claims, Duration lifetime) {
        return Optional.ofNullable(downloadPrefix)
                .map(prefix -> prefix + SignedLink.PARAMETER + "="
                        + new SignedLink(resourceUri, caller)
                                .seal(claims, Instant.now().plus(lifetime), controls.signer()));
    }

    @Override
    public Optional<OpenTelemetry> telemetry() {
        return controls.telemetry();
    }

    /** Records a call that never reached {@link CallPath}, or never came back. Does nothing if it is on record. */
    public void recordIfMissed(ErrorCode error) {
        if (entry != null) {
            entry.write(error);
        }
    }

    /** Starts the next round of a call whose question an older client has answered. It gets a record of its own. */
    public void nextRound() {
        requireEntry().restart();
    }

    AuditEntry requireEntry() {
        return Objects.requireNonNull(entry);
    }
}
