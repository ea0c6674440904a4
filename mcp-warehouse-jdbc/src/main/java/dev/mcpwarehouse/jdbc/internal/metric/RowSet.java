package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows that go into an aggregate: a table, the steps that move their time, and the conditions that they meet.
 *
 * @param isBare whether the table stands in FROM as it is, for SQL that names its columns; otherwise a subquery renames them
 * @param keepsUnmatched whether the rows of joined tables are kept where nothing refers to them
 */
record RowSet(
        String table,
        boolean isBare,
        @Nullable String where,
        @Nullable Attribute clock,
        List<Step> steps,
        List<Test> tests,
        boolean keepsUnmatched) {
    static RowSet of(Calendar calendar, List<Test> tests) {
        return new RowSet(calendar.table(), false, null, calendar.time(), List.of(), tests, false);
    }

    /**
     * A condition: SQL with keys between its pieces.
     *
     * @param depth how many of the last steps its keys do not see, since it belongs to a metric inside those offsets
     */
    record Test(List<String> pieces, List<Key> keys, int depth) {
        String sql(Function<Key, String> key) {
            return IntStream.range(0, pieces.size())
                    .mapToObj(i -> (i == 0 ? "" : key.apply(keys.get(i - 1))) + pieces.get(i))
                    .collect(joining());
        }

        boolean isOnClockAlone() {
            return keys.stream().allMatch(Key::isClock);
        }
    }

    /** A join to a time spine, after which a row's time is that of the spine's row. */
    sealed interface Step {
        Calendar calendar();
    }

    /** A row counts for each time whose window holds it. */
    record Accumulate(
            Calendar calendar,
            @Nullable Span window,
            @Nullable Grain toDate) implements Step {}

    /**
     * A row counts for a later time. Months differ in length, so the direction matters: moving each row forward keeps a month's
     * total, and looking back from each day gives each day one value.
     */
    record Shift(Calendar calendar, Span span, boolean movesForward) implements Step {}

    /** A row counts for the day that has its place in a later custom period. */
    record CustomShift(Calendar calendar, int count) implements Step {}

    /**
     * The rows at the start of a period count for all of it.
     *
     * @param first how long that start is
     * @param groups the periods of the result, for each of which the rows count once
     */
    record Repeat(Calendar calendar, Grain period, Grain first, List<Grain> groups) implements Step {}

    /** A row, which has no time of its own, counts for every time. */
    record Everywhen(Calendar calendar) implements Step {}
}
