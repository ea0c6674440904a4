package dev.mcpwarehouse.guard.internal.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keywords, a list, and perhaps more keywords: {@code GROUP BY a, b WITH ROLLUP}. Calls and windows have clauses too. */
public record Clause(
        Kind kind, Word head, List<Expr> items, @Nullable Word tail) implements Node {
    /** What a clause does with its items. */
    public enum Kind {
        DISTINCT,
        TOP,
        ON,
        WHERE,
        /** START WITH and CONNECT BY. */
        HIERARCHY,
        /** GROUP BY and PARTITION BY. */
        GROUP,
        HAVING,
        WINDOW,
        QUALIFY,
        SAMPLE,
        /** ORDER BY, and Databricks' SORT, CLUSTER and DISTRIBUTE BY. */
        ORDER,
        LIMIT,
        OFFSET,
        FETCH,
        OTHER
    }

    public static Clause of(Kind kind, Word head, Expr item) {
        return new Clause(kind, head, List.of(item), null);
    }

    public static @Nullable Clause find(List<Clause> clauses, Kind kind) {
        for (Clause clause : clauses) {
            if (clause.kind == kind) {
                return clause;
            }
        }
        return null;
    }

    public Clause with(List<Expr> others) {
        return new Clause(kind, head, others, tail);
    }

    @Override
    public Node map(Mapper children) {
        return new Clause(kind, children.one(head), children.all(items), children.maybe(tail));
    }
}
