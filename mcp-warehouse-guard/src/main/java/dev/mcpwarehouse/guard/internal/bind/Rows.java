package dev.mcpwarehouse.guard.internal.bind;

import org.jspecify.annotations.Nullable;

/**
 * What a query gives.
 *
 * @param choice takes whatever decides which rows there are, and in what order
 * @param scope where an ORDER BY behind the query finds its names, if that is in the query's own FROM
 */
record Rows(Columns columns, Field choice, @Nullable Scope scope) {}
