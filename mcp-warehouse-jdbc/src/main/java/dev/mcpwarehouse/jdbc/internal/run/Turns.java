package dev.mcpwarehouse.jdbc.internal.run;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.Registration;
import dev.mcpwarehouse.jdbc.internal.connect.Database;
import dev.mcpwarehouse.jdbc.internal.connect.Deadline;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose query goes to the pool next. A free connection goes to the caller who holds the fewest. While several callers have
 * queries running, a quarter of the pool is kept for callers who have none, since a turn that comes after a slow query comes too late.
 */
public final class Turns {
    private static final long LOOK_FOR_CANCEL_MILLIS = 200;

    private final int poolSize;
    private final Map<List<String>, Integer> held = new HashMap<>();
    private final Set<Ticket> waiting = new LinkedHashSet<>();
    private int running;

    private record Ticket(List<String> caller, int most, Thread thread) {}

    public Turns(int poolSize) {
        this.poolSize = poolSize;
    }

    /** Waits for the caller's turn, and gives the way to end it. All work in the background counts as that of one more caller. */
    synchronized Registration take(Call call, boolean inBackground, int most, Deadline deadline) {
        Ticket ticket = new Ticket(
                inBackground
                        ? List.of()
                        : List.of(
                                call.caller().issuer().orElse(""), call.caller().subject()),
                most,
                Thread.currentThread());
        waiting.add(ticket);
        try {
            while (!call.isCancelled() && !deadline.passed()) {
                if (ticket.equals(next())) {
                    running++;
                    held.merge(ticket.caller, 1, Integer::sum);
                    return () -> end(ticket);
                }
                wait(Math.max(1, Math.min(deadline.left().toMillis(), LOOK_FOR_CANCEL_MILLIS)));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            waiting.remove(ticket);
            notifyAll();
        }
        if (isAllowed(ticket)) {
            throw Database.timedOut(deadline);
        }
        throw new CallException(
                ErrorCode.UNAVAILABLE,
                heldBy(ticket) >= most
                        ? "You have " + most
                                + " running already, which is the most queries for one caller. Try again when one has ended."
                        : "Other queries held the database's connections until this one's time was up. Try again shortly.");
    }

    private @Nullable Ticket next() {
        Ticket next = null;
        for (Ticket ticket : waiting) {
            if (isAllowed(ticket) && (next == null || heldBy(ticket) < heldBy(next))) {
                next = ticket;
            }
        }
        return next;
    }

    private boolean isAllowed(Ticket ticket) {
        int kept = heldBy(ticket) > 0 && held.size() > 1 ? Math.max(1, poolSize / 4) : 0;
        return heldBy(ticket) < ticket.most && running < poolSize - kept;
    }

    private int heldBy(Ticket ticket) {
        return held.getOrDefault(ticket.caller, 0);
    }

    private synchronized void end(Ticket ticket) {
        running--;
        held.computeIfPresent(ticket.caller, (caller, count) -> count == 1 ? null : count - 1);
        notifyAll();
    }
}
