package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.internal.rewrite.Reference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One set of rows that a query joins: a stored table, or a subquery that cannot be merged into the query around it. */
final class Source {
    final String label;
    final @Nullable Reference table;
    final Map<String, Value> columns = new LinkedHashMap<>();

    /** What a subquery is grouped by. */
    List<Value> groups = List.of();

    /** Whether a condition may choose one of its rows in a way that no key shows. */
    boolean isPicked;

    /** Whether a condition other than an equality ties it to another source. */
    boolean isTied;

    Source(String label, @Nullable Reference table) {
        this.label = label;
        this.table = table;
    }

    Value column(String name) {
        return columns.computeIfAbsent(name, same -> new Value(this, name));
    }
}
