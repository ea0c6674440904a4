package dev.mcpwarehouse.jdbc.internal.answer;

import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.internal.run.Rows;
import dev.mcpwarehouse.jdbc.internal.search.ValueTerms;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The text values of a table's first rows, for each column that has few of them.
 *
 * @param categories the columns with at most a dozen values, of which some repeat
 */
record Sample(Map<String, List<String>> values, Set<String> categories, ValueTerms terms) {
    static final int ROWS = 1_000;
    private static final int MOST_VALUES = 250;
    private static final int MOST_IN_CATEGORY = 12;
    private static final int MOST_IN_TABLE = 600;
    private static final int LONGEST_VALUE = 40;

    /** What is kept of a table that could not be read, so that it is not tried at every search. */
    static Sample none(TableName table) {
        return new Sample(Map.of(), Set.of(), new ValueTerms(table, Map.of()));
    }

    static Sample read(Rows rows, TableName table, List<String> columns) throws SQLException {
        Map<String, Set<String>> open = new LinkedHashMap<>();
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
        Map<String, List<String>> values = new LinkedHashMap<>();
        Set<String> categories = new HashSet<>();
        int room = MOST_IN_TABLE;
        for (Map.Entry<String, Set<String>> column : open.entrySet().stream()
                .sorted(Comparator.comparingInt(each -> each.getValue().size()))
                .toList()) {
            int size = column.getValue().size();
            room -= size;
            if (room >= 0) {
                values.put(column.getKey(), List.copyOf(column.getValue()));
            }
            // A column whose values do not repeat holds data and no categories, however few rows there are.
            if (size <= MOST_IN_CATEGORY && size < counts[columns.indexOf(column.getKey())]) {
                categories.add(column.getKey());
            }
        }
        return new Sample(values, categories, new ValueTerms(table, values));
    }

    /** Each value counts three times, for its terms too. */
    Stream<String> texts() {
        return values.values().stream().flatMap(List::stream).flatMap(value -> Stream.of(value, value, value));
    }
}
