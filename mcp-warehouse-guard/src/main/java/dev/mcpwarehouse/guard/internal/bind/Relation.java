package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.internal.tree.From;
import java.util.List;

/**
 * An item of FROM, as its query knows it.
 *
 * @param label its alias, or the parts of its full name, in stored spelling
 */
record Relation(List<String> label, Columns columns, From item) {
    /** Columns that are in scope though no item of FROM gives them, such as the input of a PIVOT. */
    static Relation unnamed(Columns columns) {
        return new Relation(List.of(), columns, new From.Nested(List.of(), null));
    }
}
