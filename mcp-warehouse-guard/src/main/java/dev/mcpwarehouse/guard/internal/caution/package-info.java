/** Finds what may be wrong with the answer of an admitted query. Nothing here decides what runs, so where it is unsure it says nothing. */
@NullMarked
package dev.mcpwarehouse.guard.internal.caution;

import org.jspecify.annotations.NullMarked;
