/**
 * Tells what each name in a tree means, and builds a graph of which value comes from which.
 *
 * <p>Where engines differ on what a name means, or columns cannot be known, the binder takes every candidate. So it may name
 * a column that is not read, and must never miss one that is: for a view, it is the wall.
 */
@NullMarked
package dev.mcpwarehouse.guard.internal.bind;

import org.jspecify.annotations.NullMarked;
