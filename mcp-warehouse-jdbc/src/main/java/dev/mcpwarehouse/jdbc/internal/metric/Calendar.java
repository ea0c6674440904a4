package dev.mcpwarehouse.jdbc.internal.metric;

import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import org.jspecify.annotations.Nullable;

/**
 * A time spine, fitted to its table.
 *
 * @param grain the periods whose first rows are taken, which may be longer than those that it stores
 * @param period a column that names each row's custom period
 */
record Calendar(
        String table, Attribute time, Grain grain, @Nullable Attribute period) {}
