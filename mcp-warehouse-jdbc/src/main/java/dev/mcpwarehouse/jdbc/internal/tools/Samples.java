package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.run.Request;
import dev.mcpwarehouse.jdbc.internal.run.Rows;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A few values of a table's low-cardinality columns, from its first rows as the caller sees them. */
final class Samples {
    private static final int ROWS = 1000;
    private static final int MOST_COLUMNS = 40;
    private static final int MOST_VALUES = 12;
    private static final int LONGEST_VALUE = 40;
    private static final Pattern NOT_A_CATEGORY = Pattern.compile(
            "(?i).*(json|xml|blob|binary|bytes|array|struct|map|row|variant|object|geo|time|interval|vector|\\[]).*");

    private Samples() {}

    /** A description does not depend on its samples, so a query that is refused or fails gives none. */
    static Map<String, List<String>> of(Backend backend, Table table, int offset, Call call) {
        Dialect dialect = backend.catalog(call.caller()).dialect();
        List<String> columns = table.columns().stream()
                .skip(offset)
                .filter(column -> column.mask().isEmpty()
                        && !column.looksSecret()
                        && column.values().isEmpty()
                        && isCategory(column.type()))
                .map(Column::name)
                .limit(MOST_COLUMNS)
                .toList();
        if (!backend.options().sampleValues() || columns.isEmpty()) {
            return Map.of();
        }
        String sql = columns.stream()
                .map(dialect::quote)
                .collect(joining(", ", "SELECT ", " FROM " + table.name().toSql(dialect) + " LIMIT " + ROWS));
        try {
            return backend.door()
                    .read(
                            new Request(sql, null, ROWS, backend.limits().timeout(), false),
                            call,
                            rows -> read(rows, columns));
        } catch (CallException e) {
            call.audit("samples", e.code().name());
            return Map.of();
        }
    }

    private static boolean isCategory(String type) {
        ValueKind kind = ValueKind.of(type);
        return kind == ValueKind.TEXT
                || (kind == ValueKind.OTHER && !NOT_A_CATEGORY.matcher(type).matches());
    }

    /** A column whose values do not repeat holds data and no categories, however few rows there are. */
    private static Map<String, List<String>> read(Rows rows, List<String> columns) throws SQLException {
        Map<String, Set<String>> open = new HashMap<>();
        columns.forEach(column -> open.put(column, new TreeSet<>()));
        int[] counts = new int[columns.size()];
        while (!open.isEmpty() && rows.next()) {
            for (int i = 0; i < columns.size(); i++) {
                Set<String> values = open.get(columns.get(i));
                String value = values == null ? null : rows.value(i);
                if (values != null && value != null) {
                    counts[i]++;
                    values.add(value);
                    if (values.size() > MOST_VALUES || value.length() > LONGEST_VALUE) {
                        open.remove(columns.get(i));
                    }
                }
            }
        }
        return open.entrySet().stream()
                .filter(column -> column.getValue().size() < counts[columns.indexOf(column.getKey())])
                .collect(toMap(Map.Entry::getKey, column -> List.copyOf(column.getValue())));
    }
}
