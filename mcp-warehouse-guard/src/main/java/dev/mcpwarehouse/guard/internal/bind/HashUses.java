package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.policy.ColumnName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds where a hash changes an answer. A hash keeps only which values are equal and which are NULL, so it may be grouped, counted,
 * made distinct, and compared with another hash. Any other use of it is a use of the wrong value.
 */
public final class HashUses {
    private static final Set<String> COUNTS = Set.of("count", "approx_count_distinct", "approx_distinct");
    private static final Pattern EQUALITY = Pattern.compile("=|==|<>|!=|<=>|IS (NOT )?DISTINCT FROM|(NOT )?IN");
    private static final Pattern A_HASH = Pattern.compile("'?[0-9a-f]{32}'?");

    private final BoundQuery bound;
    private final Meanings meanings;
    private final Set<ColumnName> hashed;
    private final Set<ColumnName> misused = new HashSet<>();

    public HashUses(BoundQuery bound, Set<ColumnName> hashed) {
        this.bound = bound;
        this.hashed = hashed;
        meanings = bound.meanings();
    }

    public Set<ColumnName> misused() {
        visit(bound.query, false);
        // USING and the set operations make one column of two, of which only one may be a hash.
        Stream.concat(meanings.merged.stream(), bound.outputs().stream()).forEach(field -> use(List.of(field), true));
        return misused;
    }

    private void visit(Node node, boolean byIdentity) {
        if (node instanceof Expr.Column column) {
            use(fields(column), byIdentity);
            return;
        }
        boolean passes = node instanceof Expr.Group ? byIdentity : takesIdentity(node);
        for (Node child : node.children()) {
            visit(child, passes);
        }
    }

    private boolean takesIdentity(Node node) {
        if (node instanceof Expr.Chain chain) {
            return EQUALITY.matcher(chain.operator()).matches()
                    && chain.operands().stream().allMatch(this::isHash);
        }
        return node instanceof Query.Item
                || (node instanceof Clause clause
                        && (clause.kind() == Clause.Kind.GROUP
                                || clause.kind() == Clause.Kind.DISTINCT
                                || clause.head().is("PARTITION BY")))
                || (node instanceof Expr.Call call && COUNTS.contains(call.function()))
                || (node instanceof Expr.Postfix test && test.operator().text().endsWith("NULL"));
    }

    private boolean isHash(Node node) {
        if (node instanceof Expr.Group group) {
            return group.items().stream().allMatch(this::isHash);
        }
        if (node instanceof Expr.Literal literal) {
            return A_HASH.matcher(literal.text()).matches();
        }
        Columns rows = node instanceof Expr.Subquery subquery ? meanings.subqueries.get(subquery.query()) : null;
        Field.Lineage lineage = Field.lineage(
                rows != null ? rows.all() : node instanceof Expr.Column column ? fields(column) : List.of());
        return lineage.isCopy() && hashed.containsAll(lineage.sources());
    }

    private List<Field> fields(Expr.Column column) {
        return meanings.fields.getOrDefault(column.parts().get(0), List.of());
    }

    /** What was computed from a hash was judged where it was computed. */
    private void use(List<Field> fields, boolean byIdentity) {
        Field.Lineage lineage = Field.lineage(fields);
        if (lineage.isCopy() && !(byIdentity && hashed.containsAll(lineage.sources()))) {
            misused.addAll(lineage.sources());
        }
    }
}
