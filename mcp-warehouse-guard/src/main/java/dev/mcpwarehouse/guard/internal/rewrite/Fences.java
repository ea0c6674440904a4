package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.rules.Fragment;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.verdict.Binding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps a caller's expressions from running on rows that a filter would remove.
 *
 * <p>An optimizer merges a subquery's filter with the conditions around it, and runs them in any order. A cast that
 * fails on another tenant's row then quotes that row in its error. A fence, such as {@code OFFSET 0}, stops the merging,
 * and with it the use of indexes. So a query whose conditions cannot fail gets no fence, and in any other the
 * conditions that cannot fail are repeated inside it. It is all or none, since engines infer conditions across joins.
 */
final class Fences {
    private static final Pattern PLAIN_JOIN = Pattern.compile("((INNER|CROSS|LEFT|RIGHT|FULL)( OUTER)? )?JOIN");

    /** With these, removing a table's rows early can change which other rows come out. */
    private static final Pattern UNUSUAL_JOIN = Pattern.compile("SEMI|ANTI|ASOF|POSITIONAL");

    private final References references;
    private final Names names;
    private final Comparisons comparisons;
    private final boolean needed;
    private final IdentityHashMap<Reference, List<Expr>> repeated = new IdentityHashMap<>();

    Fences(Query query, References references, Names names, Map<String, List<Binding>> parameters) {
        this.references = references;
        this.names = names;
        comparisons = new Comparisons(references, parameters, names.dialect());
        needed = references.all().stream()
                        .anyMatch(reference -> reference.exposure().isFiltered())
                && !cannotFailEarly(query);
        Set<Query.Select> selects = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Reference reference : references.all()) {
            if (surround(reference) && reference.select() != null && selects.add(reference.select())) {
                repeatConditions(reference.select());
            }
        }
    }

    boolean surround(Reference reference) {
        return needed && reference.exposure().isFiltered();
    }

    /** The conditions of a table's own SELECT that may run inside its fence. */
    List<Expr> repeatedConditions(Reference reference) {
        return surround(reference) && !reference.node().has(From.Option.Kind.SAMPLE)
                ? repeated.getOrDefault(reference, List.of())
                : List.of();
    }

    @SuppressWarnings("ReferenceEquality") // Two queries may say the same.
    private void repeatConditions(Query.Select select) {
        Clause where = Clause.find(select.clauses(), Clause.Kind.WHERE);
        if (where == null
                || Clause.find(select.clauses(), Clause.Kind.HIERARCHY) != null
                || Clause.find(select.clauses(), Clause.Kind.SAMPLE) != null
                || !select.from().stream().allMatch(Fences::isFilteredByWhere)) {
            return;
        }
        Expr all = where.items().get(0);
        for (Expr conjunct :
                all instanceof Expr.Chain chain && chain.rank() == Expr.Rank.AND ? chain.operands() : List.of(all)) {
            Expr subject = comparisons.comparedWithConstants(conjunct);
            for (References.Plain plain : subject == null ? List.<References.Plain>of() : references.plain(subject)) {
                if (plain.reference().select() == select) {
                    Expr inside =
                            Expr.Column.of(Fragment.ROW, Name.of(plain.column().name(), names.dialect()));
                    repeated.computeIfAbsent(plain.reference(), none -> new ArrayList<>())
                            .add((Expr) conjunct.map(child -> child == subject ? inside : child));
                }
            }
        }
    }

    private static boolean isFilteredByWhere(From item) {
        if (item instanceof From.Joined joined) {
            return isFilteredByWhere(joined.first())
                    && joined.joins().stream()
                            .allMatch(join ->
                                    !UNUSUAL_JOIN.matcher(join.type().text()).find()
                                            && isFilteredByWhere(join.right()));
        } else if (item instanceof From.Nested nested) {
            return nested.alias() == null && nested.items().stream().allMatch(Fences::isFilteredByWhere);
        }
        return !(item instanceof From.Reshaped);
    }

    /** One SELECT over plain joins. Its select list, grouping and order may hold anything, as they follow the filters. */
    @SuppressWarnings("ReferenceEquality") // Two queries may say the same.
    private boolean cannotFailEarly(Query query) {
        Query.Statement statement = Query.Statement.of(query);
        if (!(statement.body() instanceof Query.Select select)
                || statement.contains(node -> node instanceof Query && node != statement && node != select)) {
            return false;
        }
        for (Clause clause : select.clauses()) {
            if (clause.kind() == Clause.Kind.WHERE
                    ? !comparisons.cannotFail(clause.items().get(0))
                    : clause.kind() != Clause.Kind.GROUP && clause.kind() != Clause.Kind.WINDOW) {
                return false;
            }
        }
        // An engine may sort or project a table's rows before it joins them with a filter's subquery.
        boolean computesEarly = references.all().stream()
                        .anyMatch(reference -> reference.exposure().filtersBySubquery())
                && Stream.of(
                                select.options(),
                                select.items(),
                                statement.tail(),
                                select.clauses().stream()
                                        .filter(clause -> clause.kind() != Clause.Kind.WHERE)
                                        .toList())
                        .flatMap(List::stream)
                        .anyMatch(part -> part.contains(Fences::computes));
        return !computesEarly && select.from().stream().allMatch(this::joinsPlainly);
    }

    private static boolean computes(Node node) {
        return node instanceof Expr
                && !(node instanceof Expr.Column
                        || node instanceof Expr.Literal
                        || node instanceof Word
                        || node instanceof Expr.Star)
                && !(node instanceof Expr.Postfix order
                        && (order.operator().is("ASC") || order.operator().is("DESC")));
    }

    private boolean joinsPlainly(From item) {
        if (item instanceof From.Joined joined) {
            return joinsPlainly(joined.first())
                    && joined.joins().stream()
                            .allMatch(join ->
                                    PLAIN_JOIN.matcher(join.type().text()).matches()
                                            && joinsPlainly(join.right())
                                            && join.conditions().stream().allMatch(this::cannotFail));
        }
        return item instanceof From.Table table
                && references.of(table) != null
                && (table.alias() == null || table.alias().columns().isEmpty())
                && table.options().allMatch(option -> option.kind() == From.Option.Kind.INDEX_HINT);
    }

    private boolean cannotFail(Clause condition) {
        if (condition.head().is("ON")) {
            return comparisons.cannotFail(condition.items().get(0));
        }
        return condition.items().get(0) instanceof Phrase using
                && using.parts().size() == 1
                && ((Expr.Group) using.parts().get(0)).items().stream().allMatch(name -> agreeOn((Name) name));
    }

    private boolean agreeOn(Name name) {
        List<TableShape.Column> columns = new ArrayList<>();
        for (Reference reference : references.all()) {
            TableShape.Column column = names.column(reference.shape(), name).orElse(null);
            if (column != null && reference.exposure().mask(column.name()).isPresent()) {
                return false;
            } else if (column != null) {
                columns.add(column);
            }
        }
        return Comparisons.common(columns).isPresent();
    }
}
