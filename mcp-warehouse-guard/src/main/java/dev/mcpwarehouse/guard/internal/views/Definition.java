package dev.mcpwarehouse.guard.internal.views;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.TableName;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a view or a function reads directly. A column named {@link Field#UNKNOWN} stands for all of its table's.
 *
 * @param columns gives the sources of one of its own columns, or of all for {@link Field#UNKNOWN}
 * @param choice the columns that decide which rows it has
 * @param reads the tables, views and functions that it names
 * @param unknown why it may read anything, if it may
 */
public record Definition(
        Function<String, Field.Lineage> columns,
        Set<ColumnName> choice,
        Set<TableName> reads,
        @Nullable String unknown) {
    static final Field.Lineage NOTHING = new Field.Lineage(Set.of(), true);

    /** That of a table which stores its own rows. */
    static final Definition STORED = new Definition(column -> NOTHING, Set.of(), Set.of(), null);

    static Definition unknown(String why) {
        return new Definition(column -> NOTHING, Set.of(), Set.of(), why);
    }
}
