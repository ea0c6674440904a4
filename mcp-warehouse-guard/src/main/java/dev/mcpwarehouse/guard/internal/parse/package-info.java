/**
 * A recursive-descent parser of queries, with one grammar for every dialect. Each class holds one family of rules.
 *
 * <p>A form whose keyword another engine could take for a function, a type or a table is read only where the dialect lists
 * that keyword. Other forms are read everywhere, since an engine that lacks one can only report a syntax error.
 */
@NullMarked
package dev.mcpwarehouse.guard.internal.parse;

import org.jspecify.annotations.NullMarked;
