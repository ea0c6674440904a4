package dev.mcpwarehouse.guard.internal.views;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.TableName;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a view, a model or a function reads directly. A column named {@link Field#UNKNOWN} stands for all of its table's.
 *
 * @param columns gives the sources of one of its own columns, or of all for {@link Field#UNKNOWN}
 * @param choice the columns that decide which rows it has
 * @param opaque the columns that may come out in any of its own
 * @param reads the tables, views and functions that it names
 * @param isStored whether it holds rows of its own, so that reading it reads nothing else
 * @param unknown why it may read anything, if it may
 */
public record Definition(
        Function<String, Field.Lineage> columns,
        Set<ColumnName> choice,
        Set<ColumnName> opaque,
        Set<TableName> reads,
        boolean isStored,
        @Nullable String unknown) {
    /** Ends the name under which a function is kept among the tables. */
    static final String FUNCTION = "()";

    static final Field.Lineage NOTHING = new Field.Lineage(Set.of(), true);
    static final Definition STORED = new Definition(column -> NOTHING, Set.of(), Set.of(), Set.of(), true, null);

    static Definition unknown(String why, boolean isStored) {
        return new Definition(column -> NOTHING, Set.of(), Set.of(), Set.of(), isStored, why);
    }

    /** The functions among what it reads. */
    public Stream<TableName> functions() {
        return reads.stream().filter(name -> name.table().endsWith(FUNCTION));
    }
}
