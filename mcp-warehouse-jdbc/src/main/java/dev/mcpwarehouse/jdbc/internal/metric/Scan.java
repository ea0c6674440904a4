package dev.mcpwarehouse.jdbc.internal.metric;

import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregation of rows into groups. Measures whose scans are equal share a SELECT.
 *
 * @param choice what picks among the rows first
 * @param filler what adds the periods that have no rows
 * @param reduction what makes one value of a period's days, which are then the last key
 */
record Scan(
        RowSet rows,
        List<Key> keys,
        @Nullable Choice choice,
        @Nullable Filler filler,
        Formula.@Nullable Reduction reduction) {
    /** A choice of rows that needs a look at the others. */
    sealed interface Choice {}

    /** Only the rows at the first or the last time count, for each period and each value of some entities. */
    record Edge(Key time, boolean isLast, List<Attribute> entities) implements Choice {}

    /**
     * Events of another table are what is aggregated, each in the group of the latest row before it.
     *
     * @param own what a row and an event must share, on the row's side
     * @param theirs the same on the event's side
     */
    record Attribution(
            RowSet events,
            List<Attribute> own,
            List<Attribute> theirs,
            Grain grain,
            @Nullable Span window) implements Choice {}

    /** The spine's rows, and the conditions that an added row must still meet. */
    record Filler(RowSet periods, List<RowSet.Test> tests) {}
}
