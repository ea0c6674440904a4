/** The immutable tree of a query. It holds what the parser understood and nothing else, and uses only the dialect. */
@NullMarked
package dev.mcpwarehouse.guard.internal.tree;

import org.jspecify.annotations.NullMarked;
