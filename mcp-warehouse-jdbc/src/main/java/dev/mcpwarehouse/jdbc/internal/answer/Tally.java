package dev.mcpwarehouse.jdbc.internal.answer;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.jdbc.internal.run.Rows;
import java.sql.SQLException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Values of one column, the commonest first, with how many rows hold each.
 *
 * @param hasAllRows whether every row that was asked for was counted
 * @param hasAllValues whether every value of the counted rows is here
 */
public record Tally(Map<String, Long> rows, boolean hasAllRows, boolean hasAllValues) {
    static final int MOST_ROWS = 250_000;
    static final int MOST_VALUES = 2_000;
    private static final int LONGEST_VALUE = 200;

    /** Counts the column {@code v} of a query that gives at most {@link #MOST_ROWS} rows. */
    static String sql(String values) {
        return "SELECT v, count(*) AS n FROM (" + values + ") s GROUP BY v ORDER BY n DESC, v";
    }

    static Tally read(Rows source) throws SQLException {
        Map<String, Long> rows = new LinkedHashMap<>();
        long counted = 0;
        boolean tooLong = false;
        while (source.next()) {
            String value = source.value(0);
            long count = Long.parseLong(requireNonNull(source.value(1)));
            counted += count;
            if (value != null && value.length() <= LONGEST_VALUE) {
                rows.merge(value, count, Long::sum);
            }
            tooLong |= value != null && value.length() > LONGEST_VALUE;
        }
        boolean cut = source.count() > MOST_VALUES;
        return new Tally(Collections.unmodifiableMap(rows), !cut && counted < MOST_ROWS, !cut && !tooLong);
    }
}
