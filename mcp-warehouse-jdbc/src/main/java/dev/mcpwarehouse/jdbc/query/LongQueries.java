package dev.mcpwarehouse.jdbc.query;

import java.time.Duration;
import java.util.OptionalInt;

/** When a query is answered with a handle and goes on, and for how long. Immutable. Each method throws {@link IllegalArgumentException} for a value outside its range. */
public final class LongQueries {
    private final Duration after;
    private final Duration timeout;
    private final int maxRunning;
    private final int maxPerCaller;

    private LongQueries(Duration after, Duration timeout, int maxRunning, int maxPerCaller) {
        if (after.toMillis() < 1 || timeout.compareTo(after) <= 0 || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("A long query's timeout must be longer than after, and at most 24h.");
        }
        if (maxPerCaller < 1) {
            throw new IllegalArgumentException("A caller must be allowed at least one long query.");
        }
        this.after = after;
        this.timeout = timeout;
        this.maxRunning = maxRunning;
        this.maxPerCaller = maxPerCaller;
    }

    /** A query gives a handle once it has run for {@code after}, and is stopped at {@code timeout}. */
    public static LongQueries of(Duration after, Duration timeout) {
        return new LongQueries(after, timeout, 0, 10);
    }

    /** The same with another number that run at once. The default is half the pool, or 2 where its size is not known. */
    public LongQueries withMaxRunning(int queries) {
        if (queries < 1) {
            throw new IllegalArgumentException("At least one long query must be able to run.");
        }
        return new LongQueries(after, timeout, queries, maxPerCaller);
    }

    /** The same with another number that one caller may have, running or waiting. The default is 10. */
    public LongQueries withMaxPerCaller(int queries) {
        return new LongQueries(after, timeout, maxRunning, queries);
    }

    /** How long a call waits for its query. */
    public Duration after() {
        return after;
    }

    /** How long a query may run. */
    public Duration timeout() {
        return timeout;
    }

    /** How many run at once, if that was set. */
    public OptionalInt maxRunning() {
        return maxRunning == 0 ? OptionalInt.empty() : OptionalInt.of(maxRunning);
    }

    /** How many one caller may have. */
    public int maxPerCaller() {
        return maxPerCaller;
    }
}
