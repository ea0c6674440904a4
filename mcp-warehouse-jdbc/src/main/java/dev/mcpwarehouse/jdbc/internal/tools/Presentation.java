package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.jdbc.query.LongQueries;
import org.jspecify.annotations.Nullable;

/**
 * How a warehouse's tools give their rows. It stays the same when the rules are replaced.
 *
 * @param longQueries with how many of them run at once filled in
 */
public record Presentation(
        boolean structured, boolean apps, @Nullable LongQueries longQueries) {}
