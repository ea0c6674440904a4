package dev.mcpwarehouse.guard.internal.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A part of a query. Two nodes are equal when they say the same, wherever they stood in the text.
 *
 * <p>Whatever decides what a query reads or calls has a record of its own. The many forms that only arrange such parts
 * between keywords, such as {@code x IS JSON} or a window's frame, are each a {@link Phrase}.
 */
public sealed interface Node
        permits Expr, Query, From, Name, Alias, Clause, TypeName, Query.Item, Query.Cte, From.Join, From.Option {
    /** Returns this node with each of its children replaced. Every walk of the tree is built on this method. */
    Node map(Mapper children);

    default List<Node> children() {
        List<Node> children = new ArrayList<>();
        Node unused = map(child -> {
            children.add(child);
            return child;
        });
        return children;
    }

    /** Visits this node and all below it, parents first. */
    default void walk(Consumer<Node> action) {
        action.accept(this);
        for (Node child : children()) {
            child.walk(action);
        }
    }

    /** Returns whether this node, or one below it, passes a test. */
    default boolean contains(Predicate<Node> test) {
        boolean[] found = {false};
        walk(node -> found[0] |= test.test(node));
        return found[0];
    }
}
