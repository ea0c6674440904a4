package dev.mcpwarehouse.guard.internal.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a node with another that may stand in its place: an expression with an expression, and so on. */
public interface Mapper {
    Node apply(Node node);

    @SuppressWarnings("unchecked") // A replacement of the wrong kind fails in its parent's constructor.
    default <T extends Node> T one(T node) {
        return (T) apply(node);
    }

    default <T extends Node> @Nullable T maybe(@Nullable T node) {
        return node == null ? null : one(node);
    }

    @SuppressWarnings("ReferenceEquality") // A list is copied only if something in it was replaced.
    default <T extends Node> List<T> all(List<T> nodes) {
        List<T> mapped = nodes;
        for (int i = 0; i < nodes.size(); i++) {
            T node = one(nodes.get(i));
            if (node != nodes.get(i)) {
                mapped = mapped == nodes ? new ArrayList<>(nodes) : mapped;
                mapped.set(i, node);
            }
        }
        return mapped;
    }
}
