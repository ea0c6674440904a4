package dev.mcpwarehouse.guard.internal.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The name of an item of FROM, and of its columns.
 *
 * @param types the columns' types where a function's rows need them, and otherwise none
 */
public record Alias(@Nullable Name name, List<Name> columns, List<TypeName> types) implements Node {
    public static Alias of(Name name) {
        return new Alias(name, List.of(), List.of());
    }

    @Override
    public Node map(Mapper children) {
        return new Alias(children.maybe(name), children.all(columns), children.all(types));
    }
}
