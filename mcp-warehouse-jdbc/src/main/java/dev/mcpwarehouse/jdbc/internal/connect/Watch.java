package dev.mcpwarehouse.jdbc.internal.connect;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.jdbc.engine.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Stops one piece of database work when its deadline passes or its caller cancels.
 *
 * <p>Stopping goes by phase. A thread that waits for the pool is interrupted. A running statement is cancelled, again
 * and again, because a cancel that arrives before the statement starts is lost. If the work outlasts the grace period,
 * the database has stopped answering, and the connection is aborted. Where an abort may itself hang, the work
 * runs on another thread, and its caller leaves it behind at that point. No cancel may still be on its way when the
 * connection goes back, or it would stop the next borrower's query.
 */
public final class Watch {
    /** Why the work was stopped. */
    enum Reason {
        TIMED_OUT,
        CANCELLED
    }

    private static final long CANCEL_EVERY_MILLIS = 100;
    private static final long GRACE_MILLIS = 1500;

    private final Engine engine;
    private final ScheduledExecutorService timer;
    private final Executor stoppers;
    private final List<Future<?>> alarms = new ArrayList<>();
    private final Semaphore cancelling = new Semaphore(1);
    /** Held during an abort, so that the connection cannot go back to the pool meanwhile. */
    private final Object lending = new Object();

    private volatile @Nullable CompletableFuture<?> awaited;
    private volatile @Nullable Reason reason;
    private @Nullable Thread waiter;
    private volatile @Nullable BorrowedSession session;
    private boolean restoring;
    private boolean ended;

    Watch(Engine engine, Deadline deadline, ScheduledExecutorService timer, Executor stoppers) {
        this.engine = engine;
        this.timer = timer;
        this.stoppers = stoppers;
        synchronized (this) {
            alarms.add(
                    timer.schedule(() -> stop(Reason.TIMED_OUT), deadline.left().toNanos(), TimeUnit.NANOSECONDS));
        }
    }

    /** Throws once the work has been stopped. Loops over rows that are already fetched call this. */
    public void check() throws SQLException {
        if (reason != null) {
            throw new SQLTimeoutException("Stopped.");
        }
    }

    @Nullable
    Reason reason() {
        return reason;
    }

    synchronized void stop(Reason why) {
        if (ended || reason != null) {
            return;
        }
        reason = why;
        if (waiter != null) {
            waiter.interrupt();
        }
        alarms.add(timer.scheduleWithFixedDelay(
                () -> stoppers.execute(this::cancel), 0, CANCEL_EVERY_MILLIS, TimeUnit.MILLISECONDS));
        alarms.add(timer.schedule(() -> stoppers.execute(this::abort), GRACE_MILLIS, TimeUnit.MILLISECONDS));
    }

    Connection borrow(DataSource dataSource) throws SQLException {
        synchronized (this) {
            check();
            waiter = Thread.currentThread();
        }
        try {
            return dataSource.getConnection();
        } finally {
            synchronized (this) {
                waiter = null;
                if (reason != null) {
                    Thread.interrupted();
                }
            }
        }
    }

    /** Work on a session that is attached. */
    interface Use<T> {
        T run() throws SQLException;
    }

    /** Runs work on another thread, and waits for it until its connection is to be aborted. */
    <T> T await(Executor threads, Use<T> use) throws SQLException {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        awaited = outcome;
        threads.execute(() -> {
            try {
                outcome.complete(use.run());
            } catch (SQLException | RuntimeException | Error e) {
                outcome.completeExceptionally(e);
            }
        });
        try {
            return outcome.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        }
    }

    synchronized void attach(BorrowedSession session) {
        this.session = session;
        restoring = false;
    }

    /** Restores the session and gives its connection back, still under the threat of an abort. */
    void release(BorrowedSession session) {
        synchronized (this) {
            restoring = true;
        }
        if (!awaitCancel()) {
            session.abort();
        }
        session.restore();
        synchronized (lending) {
            this.session = null;
        }
        session.close();
    }

    synchronized void end() {
        ended = true;
        alarms.forEach(alarm -> alarm.cancel(false));
    }

    private boolean awaitCancel() {
        try {
            if (!cancelling.tryAcquire() && !cancelling.tryAcquire(GRACE_MILLIS / 3, TimeUnit.MILLISECONDS)) {
                return false;
            }
            cancelling.release();
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void cancel() {
        BorrowedSession target;
        synchronized (this) {
            target = session;
            if (target == null || restoring || !cancelling.tryAcquire()) {
                return;
            }
        }
        try {
            target.cancel(engine);
        } finally {
            cancelling.release();
        }
    }

    private void abort() {
        CompletableFuture<?> outcome = awaited;
        if (outcome != null) {
            outcome.completeExceptionally(new SQLTimeoutException("Left behind."));
        }
        synchronized (lending) {
            BorrowedSession target = session;
            if (target != null) {
                target.abort();
            }
        }
    }
}
