package dev.mcpwarehouse.jdbc.internal.answer;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.run.Door;
import dev.mcpwarehouse.jdbc.internal.run.Rights;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first and last values of a table's dates and timestamps, where those are cheap to find. */
public final class DateRanges {
    private static final int MOST_COLUMNS = 8;

    /** In the planner's units. Two probes of an index cost about 1, and a scan of a table this large some thousands. */
    private static final long CHEAP = 100;

    /** The first and the last value of each column. */
    private record Ranges(Map<String, List<String>> byColumn) {}

    private final Door door;
    private final Rights rights;
    private final Kept kept;
    private final Limits limits;
    private final Dialect dialect;

    DateRanges(Door door, Rights rights, Kept kept, Limits limits, Dialect dialect) {
        this.door = door;
        this.rights = rights;
        this.kept = kept;
        this.limits = limits;
        this.dialect = dialect;
    }

    public Map<String, List<String>> of(Table table, int offset, Call call) {
        List<String> columns = table.columns().stream()
                .skip(offset)
                .filter(column ->
                        EnumSet.of(ValueKind.DATE, ValueKind.TIMESTAMP).contains(ValueKind.of(column.type()))
                                && ColumnValues.mayShow(column))
                .map(Column::name)
                .limit(MOST_COLUMNS)
                .toList();
        if (columns.isEmpty()) {
            return Map.of();
        }
        Kept.Key key = new Kept.Key(rights.of(call.caller()), Ranges.class, table.name(), columns);
        return kept.get(key, Ranges.class)
                .orElseGet(() -> {
                    Lookups lookups = new Lookups(door, limits, call, false);
                    Ranges ranges = new Ranges(read(table, columns, lookups));
                    if (!lookups.isHopeless() && !call.isCancelled()) {
                        kept.put(key, ranges, ranges.byColumn.values().stream().flatMap(List::stream));
                    }
                    return ranges;
                })
                .byColumn;
    }

    /** The range of some rows would mislead, so a table that has more gets one only from an index. */
    private Map<String, List<String>> read(Table table, List<String> columns, Lookups lookups) {
        String from = " FROM " + table.name().toSql(dialect);
        Map<String, List<String>> ranges = new HashMap<>();
        if (table.estimatedRows().orElse(0) <= Tally.MOST_ROWS) {
            String sql = "SELECT " + ends(columns) + ", count(*) FROM ("
                    + columns.stream().map(dialect::quote).collect(joining(", ", "SELECT ", from)) + " LIMIT "
                    + (Tally.MOST_ROWS + 1) + ") s";
            List<@Nullable String> row = row(sql, lookups);
            if (row.isEmpty() || Long.parseLong(requireNonNull(row.get(2 * columns.size()))) <= Tally.MOST_ROWS) {
                add(columns, row, ranges);
                return ranges;
            }
        }
        for (String column : columns) {
            String sql = "SELECT " + ends(List.of(column)) + from;
            if (table.estimatedRows().isPresent() && lookups.costsAtMost(sql, CHEAP)) {
                add(List.of(column), row(sql, lookups), ranges);
            }
        }
        return ranges;
    }

    private String ends(List<String> columns) {
        return columns.stream()
                .map(dialect::quote)
                .map(name -> "min(" + name + "), max(" + name + ")")
                .collect(joining(", "));
    }

    private static List<@Nullable String> row(String sql, Lookups lookups) {
        return lookups.read(sql, Map.of(), 1, rows -> rows.next() ? rows.values() : List.<String>of())
                .orElse(List.of());
    }

    private static void add(List<String> columns, List<@Nullable String> row, Map<String, List<String>> ranges) {
        for (int i = 0; i < columns.size() && !row.isEmpty(); i++) {
            String first = row.get(2 * i);
            String last = row.get(2 * i + 1);
            if (first != null && last != null) {
                ranges.put(columns.get(i), List.of(first, last));
            }
        }
    }
}
