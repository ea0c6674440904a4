package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over the rows of one source.
 *
 * @param time the dimension or column that places a row in time
 * @param where a condition on the source's own columns
 */
public record Measure(
        Source source,
        Aggregate aggregate,
        @Nullable String time,
        @Nullable String where,
        @Nullable NonAdditive nonAdditive) {
    /** How rows become a figure. A written one is whole in its SQL. */
    public enum Kind {
        WRITTEN,
        SUM,
        MIN,
        MAX,
        COUNT,
        COUNT_DISTINCT,
        SUM_BOOLEAN,
        AVERAGE,
        PERCENTILE
    }

    /** A function, and the expression that it takes from each row. */
    public record Aggregate(Kind kind, String sql, @Nullable Percentile percentile) {}

    /** Which percentile is meant, and how it may be found. */
    public record Percentile(double fraction, boolean isDiscrete, boolean isApproximate) {}

    /** Only the first or the last rows in a time dimension count, for each value of some entities. A balance is such a measure. */
    public record NonAdditive(String time, boolean isLast, List<String> entities) {}
}
