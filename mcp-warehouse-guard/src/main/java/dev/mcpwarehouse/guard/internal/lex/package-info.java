/** Turns text into tokens, by a dialect's rules for comments, strings, numbers and operators. */
@NullMarked
package dev.mcpwarehouse.guard.internal.lex;

import org.jspecify.annotations.NullMarked;
