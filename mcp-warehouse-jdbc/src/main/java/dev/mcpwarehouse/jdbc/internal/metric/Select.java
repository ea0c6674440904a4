package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A SELECT whose list can still be changed. As a subquery, its columns are {@code k1, k2, ...} and then {@code m1, m2, ...}. */
record Select(List<String> keys, List<String> values, String rest) {
    /** All the columns of a subquery. */
    static Select from(String subquery, String alias, int keys, int values) {
        return new Select(
                numbered(alias + ".k", keys), numbered(alias + ".m", values), " FROM (" + subquery + ") " + alias);
    }

    static List<String> numbered(String prefix, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> prefix + i).toList();
    }

    static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** The same columns, with this as their subquery. */
    Select wrapped(String alias) {
        return from(sql(), alias, keys.size(), values.size());
    }

    Select withKeys(List<String> others) {
        return new Select(others, values, rest);
    }

    Select withValues(List<String> others) {
        return new Select(keys, others, rest);
    }

    Select where(List<String> conditions) {
        return conditions.isEmpty()
                ? this
                : new Select(keys, values, rest + " WHERE " + String.join(" AND ", conditions));
    }

    /** Its groups, with these aggregates. */
    Select grouped(List<String> aggregates) {
        return new Select(
                keys,
                aggregates,
                keys.isEmpty() ? rest : keys.stream().distinct().collect(joining(", ", rest + " GROUP BY ", "")));
    }

    String sql() {
        return sql(concat(numbered("k", keys.size()), numbered("m", values.size())));
    }

    String sql(List<String> names) {
        List<String> all = concat(keys, values);
        return IntStream.range(0, all.size())
                .mapToObj(i -> all.get(i) + " AS " + names.get(i))
                .collect(joining(", ", "SELECT ", rest));
    }
}
