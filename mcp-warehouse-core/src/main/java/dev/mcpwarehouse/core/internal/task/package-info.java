/** Calls that outlast their request: their status in the shared store, their turns, and their results. */
@NullMarked
package dev.mcpwarehouse.core.internal.task;

import org.jspecify.annotations.NullMarked;
