package dev.mcpwarehouse.jdbc.internal.engines;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts the rows that a plan would examine, from the table that {@code EXPLAIN} gives. Each line is read once for each row
 * that the lines before it in its SELECT keep, and a dependent subquery once for each row of the largest SELECT before it.
 */
final class MySqlPlan {
    private MySqlPlan() {}

    /** The plan of a sum over a table looks like that of its first rows, so only the text tells that a query stops early. */
    static double rows(ResultSet plan, OptionalLong firstRows) throws SQLException {
        Map<String, Double> keptBySelect = new HashMap<>();
        double examined = 0;
        double largest = 1;
        int lines = 0;
        boolean streams = true;
        while (plan.next()) {
            lines++;
            String select = String.valueOf(plan.getString("id"));
            String kind = String.valueOf(plan.getString("select_type"));
            boolean repeats = kind.contains("DEPENDENT") || kind.contains("UNCACHEABLE") || kind.contains("LATERAL");
            double rows = keptBySelect.getOrDefault(select, repeats ? largest : 1)
                    * Math.max(1, rows(plan.getString("rows")));
            keptBySelect.put(select, rows);
            examined += rows;
            largest = repeats ? largest : Math.max(largest, rows);
            streams &= Set.of("", "Using index").contains(requireNonNullElse(plan.getString("Extra"), ""));
        }
        return lines == 1 && streams && firstRows.isPresent()
                ? Math.min(examined, (double) firstRows.getAsLong())
                : examined;
    }

    /** MariaDB writes {@code 2000 (5%)} where a second index filters the rows of the first. */
    private static double rows(@Nullable String figure) {
        return figure == null ? 0 : Double.parseDouble(figure.split(" ", 2)[0]);
    }
}
