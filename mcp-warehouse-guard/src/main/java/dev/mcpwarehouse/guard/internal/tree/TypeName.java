package dev.mcpwarehouse.guard.internal.tree;

import java.util.List;

/**
 * A type.
 *
 * @param name its first word, after its schema if it has one
 * @param details the further words and brackets, in which other types may stand
 */
public record TypeName(List<Name> name, List<Node> details) implements Node {
    public static TypeName of(String word, Node... details) {
        return new TypeName(List.of(new Name(word, false, Place.NONE)), List.of(details));
    }

    @Override
    public Node map(Mapper children) {
        return new TypeName(children.all(name), children.all(details));
    }
}
