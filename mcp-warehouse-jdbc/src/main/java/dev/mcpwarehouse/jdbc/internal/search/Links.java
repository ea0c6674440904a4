package dev.mcpwarehouse.jdbc.internal.search;

import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The joins between the tables of one catalog. Immutable. */
final class Links {
    /** Of a table that very many others join, only so many neighbours are tried as the way to a third. */
    private static final int MOST_TRIED = 200;

    private final Map<TableName, Set<TableName>> neighbours = new HashMap<>();

    Links(Catalog catalog) {
        catalog.withoutPartitions()
                .flatMap(table -> table.foreignKeys().stream())
                .filter(key -> !key.table().equals(key.target()))
                .forEach(key -> {
                    neighbours
                            .computeIfAbsent(key.table(), none -> new LinkedHashSet<>())
                            .add(key.target());
                    neighbours
                            .computeIfAbsent(key.target(), none -> new LinkedHashSet<>())
                            .add(key.table());
                });
    }

    /** The one or two tables on a shortest way  between two others. Of equal ways, the first by an order is taken. */
    List<TableName> between(TableName one, TableName other, Comparator<TableName> order) {
        Set<TableName> ends = of(other);

        List<TableName> starts =
                of(one).stream().limit(MOST_TRIED).sorted(order).toList();
        return starts.stream()
                .filter(ends::contains)
                .findFirst()
                .map(List::of)
                .or(() -> starts.stream()
                        .flatMap(first -> of(first).stream()
                                .limit(MOST_TRIED)
                                .filter(ends::contains)
                                .min(order)
                                .map(second -> List.of(first, second))
                                .stream())
                        .findFirst())
                .orElse(List.of());
    }

    boolean joins(TableName one, TableName other) {
        return of(one).contains(other);
    }

    private Set<TableName> of(TableName table) {
        return neighbours.getOrDefault(table, Set.of());
    }
}
