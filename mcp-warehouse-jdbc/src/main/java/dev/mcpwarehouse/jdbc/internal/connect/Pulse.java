package dev.mcpwarehouse.jdbc.internal.connect;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.jdbc.engine.Engine;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/** Learns in the background whether a database answers, so that asking costs nothing and never waits. Thread-safe. */
public final class Pulse {
    private static final Duration BETWEEN = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Database database;
    private final Engine engine;
    private final AtomicBoolean asking = new AtomicBoolean();
    private volatile Deadline next = Deadline.after(Duration.ZERO);
    private volatile boolean down;

    public Pulse(Database database, Engine engine) {
        this.database = database;
        this.engine = engine;
    }

    /** What the last look found. No look is taken while queries run, since a full pool is no outage. */
    public boolean isDown() {
        if (engine.mayBePinged() && next.passed() && (down || database.isIdle()) && asking.compareAndSet(false, true)) {
            Threads.named("pulse").newThread(this::look).start();
        }
        return down;
    }

    private void look() {
        try {
            down = !database.run(
                    engine,
                    Deadline.after(PATIENCE),
                    Origin.LIBRARY,
                    (session, watch) -> session.value("SELECT 1").equals("1"));
        } catch (SQLException | CallException e) {
            down = true;
        } finally {
            next = Deadline.after(BETWEEN);
            asking.set(false);
        }
    }
}
