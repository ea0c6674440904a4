/** The passes that turn a caller's tree into the one that runs. Each is a function from tree to tree with one job. */
@NullMarked
package dev.mcpwarehouse.guard.internal.rewrite;

import org.jspecify.annotations.NullMarked;
