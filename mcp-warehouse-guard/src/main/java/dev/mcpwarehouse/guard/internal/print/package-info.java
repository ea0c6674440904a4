/** Writes a tree as SQL. Only this text runs, so the engine gets what the guard understood, whatever was typed. */
@NullMarked
package dev.mcpwarehouse.guard.internal.print;

import org.jspecify.annotations.NullMarked;
