package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the parts of a phrase, many of which are optional. */
final class Parts {
    private final List<Node> nodes = new ArrayList<>();

    Parts(@Nullable Node... first) {
        for (Node node : first) {
            add(node);
        }
    }

    /** Adds a part if it is there, and returns whether it was. */
    boolean add(@Nullable Node part) {
        return part != null && nodes.add(part);
    }

    List<Node> list() {
        return nodes;
    }

    Phrase phrase() {
        return new Phrase(nodes, false);
    }

    /** The phrase, or its only part. */
    Expr expression() {
        return nodes.size() == 1 && nodes.get(0) instanceof Expr only ? only : phrase();
    }
}
