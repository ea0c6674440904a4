package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.internal.rules.Exposure;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.policy.TableShape;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One reference to a table, and how much of the table the caller sees. */
public record Reference(From.Table node, Query.@Nullable Select select, TableShape shape, Exposure exposure) {
    /** The column of this table with a stored name, if the caller sees its true values. */
    public Optional<TableShape.Column> unmasked(String name) {
        return exposure.mask(name).isPresent()
                ? Optional.empty()
                : shape.columns().stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst();
    }
}
