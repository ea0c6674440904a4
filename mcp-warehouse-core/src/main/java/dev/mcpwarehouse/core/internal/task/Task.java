package dev.mcpwarehouse.core.internal.task;

import dev.mcpwarehouse.core.internal.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * What every replica knows of a long call. Times are milliseconds since 1970.
 *
 * @param owner a digest of its caller's identity
 * @param binding a digest of what else must be unchanged to read its result
 * @param aliveUntil when it counts as lost, unless the replica that runs it has said more by then
 * @param round how many questions and results have been stored; the latest has this number in its key
 * @param keptUntil the expiry of the latest of those
 * @param note a failure that has no stored result, or while it waits for input, the answers so far as JSON
 */
record Task(
        String owner,
        String binding,
        String tool,
        Status status,
        long created,
        long updated,
        long aliveUntil,
        long expires,
        int round,
        long keptUntil,
        String note) {
    /** As the Tasks extension names them. */
    enum Status {
        WORKING,
        INPUT_REQUIRED,
        COMPLETED,
        FAILED,
        CANCELLED;

        boolean isOver() {
            return compareTo(COMPLETED) >= 0;
        }
    }

    /** A task that is over stays as it is. */
    Task with(Status next, String nextNote) {
        return status.isOver()
                ? this
                : new Task(
                        owner,
                        binding,
                        tool,
                        next,
                        created,
                        System.currentTimeMillis(),
                        aliveUntil,
                        expires,
                        round,
                        keptUntil,
                        nextNote);
    }

    Task storing(int nextRound, Instant until) {
        return status.isOver()
                ? this
                : new Task(
                        owner,
                        binding,
                        tool,
                        status,
                        created,
                        updated,
                        aliveUntil,
                        Math.max(expires, until.toEpochMilli()),
                        nextRound,
                        until.toEpochMilli(),
                        note);
    }

    Task aliveFor(Duration span) {
        long until = System.currentTimeMillis() + span.toMillis();
        return status.isOver()
                ? this
                : new Task(
                        owner,
                        binding,
                        tool,
                        status,
                        created,
                        updated,
                        until,
                        Math.max(expires, until + Duration.ofHours(1).toMillis()),
                        round,
                        keptUntil,
                        note);
    }

    Task lost() {
        return with(Status.FAILED, "The call was lost, because the server that ran it has stopped. Make it again.");
    }

    byte[] bytes() {
        return Json.write(List.of(
                owner, binding, tool, status.name(), created, updated, aliveUntil, expires, round, keptUntil, note));
    }

    static Task of(byte[] bytes) throws IOException {
        Iterator<String> parts =
                Json.array(Json.read(bytes)).stream().map(String::valueOf).iterator();
        LongSupplier number = () -> Long.parseLong(parts.next());
        return new Task(
                parts.next(),
                parts.next(),
                parts.next(),
                Status.valueOf(parts.next()),
                number.getAsLong(),
                number.getAsLong(),
                number.getAsLong(),
                number.getAsLong(),
                (int) number.getAsLong(),
                number.getAsLong(),
                parts.next());
    }
}
