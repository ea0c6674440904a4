package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.TableShape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a NOT IN whose values may hold a NULL. */
final class NotIn {
    private static final Set<String> PASSES_NULL = Set.of("IS DISTINCT FROM", "IS NOT DISTINCT FROM", "<=>");

    private final Facts facts;
    private final Set<Field> seen = new HashSet<>();

    NotIn(Facts facts) {
        this.facts = facts;
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(0);
        for (Expr operation : facts.meanings.operations()) {
            Expr values = values(operation);
            if (values instanceof Expr.Group list && list.items().contains(Word.of("NULL"))) {
                notes.add(
                        "The list of a NOT IN holds NULL, so it is true of no row; leave the NULL out, and test IS NOT NULL apart.");
            } else if (values != null && values.unbracketed() instanceof Expr.Subquery rows) {
                branches(rows.query())
                        .filter(select -> select.items().size() == 1)
                        .filter(select -> mayBeNull(
                                facts.meanings.likelyField(select.items().get(0).value()), select, 0))
                        .map(select -> facts.show(select.items().get(0).value()))
                        .forEach(name -> notes.add(name
                                + " can be NULL, and one NULL in the subquery makes NOT IN true of no row; use NOT EXISTS, or add "
                                + name + " IS NOT NULL there."));
            }
        }
        return notes;
    }

    private static @Nullable Expr values(Expr operation) {
        if (operation instanceof Expr.Prefix not
                && not.operator().is("NOT")
                && not.operand().unbracketed() instanceof Expr.Chain test
                && test.operator().equals("IN")) {
            return test.operands().get(1);
        } else if (operation instanceof Expr.Chain test && test.operator().equals("NOT IN")) {
            return test.operands().get(1);
        }
        return operation instanceof Expr.Chain test
                        && (test.operator().equals("<>") || test.operator().equals("!="))
                        && test.operands().get(1) instanceof Expr.Prefix all
                        && all.operator().is("ALL")
                ? all.operand()
                : null;
    }

    private static Stream<Query.Select> branches(Query query) {
        if (query.core() instanceof Query.SetOperation union
                && union.operators().stream().allMatch(word -> word.hasWord("UNION"::equals))) {
            return union.operands().stream().flatMap(NotIn::branches);
        }
        return query.core() instanceof Query.Select select ? Stream.of(select) : Stream.empty();
    }

    /** Whether a column may be NULL in the rows that a query keeps. */
    private boolean mayBeNull(@Nullable Field field, Query.Select select, int depth) {
        if (field == null || depth > Facts.DEEPEST || !seen.add(field) || isTested(field, select)) {
            return false;
        }
        ColumnName stored = field.stored();
        Expr value = field.value();
        Query.Select inner = field.select();
        if (joins(select)
                .anyMatch(join -> (join.is("LEFT") || join.is("FULL"))
                        && facts.meanings.columns(join.right()).contains(field))) {
            return true;
        } else if (stored != null) {
            // A star may have passed the column up from a query that tests it.
            return facts.references.stream()
                    .filter(table -> facts.meanings.columns(table.node()).contains(field))
                    .anyMatch(table -> (table.select() == null || !isTested(field, table.select()))
                            && facts.unmasked(stored)
                                    .filter(TableShape.Column::nullable)
                                    .isPresent());
        } else if (value != null && inner != null) {
            return mayBeNull(facts.meanings.likelyField(value), inner, depth + 1);
        }
        return field.copied().stream().anyMatch(source -> mayBeNull(source, select, depth + 1));
    }

    private boolean isTested(Field field, Query.Select select) {
        return Stream.concat(
                        select.clauses().stream()
                                .filter(clause ->
                                        clause.kind() == Clause.Kind.WHERE || clause.kind() == Clause.Kind.HAVING),
                        joins(select)
                                .filter(join -> !join.is("LEFT") && !join.is("FULL"))
                                .flatMap(join -> join.conditions().stream()))
                .anyMatch(clause -> clause.kind() == Clause.Kind.OTHER
                        ? clause.contains(
                                node -> node instanceof Name name && name.text().equalsIgnoreCase(field.name()))
                        : clause.items().stream().flatMap(Expr::conjuncts).anyMatch(test -> failsOnNull(test, field)));
    }

    private boolean failsOnNull(Node test, Field field) {
        if (test instanceof Expr.Prefix not && not.operand().unbracketed() instanceof Expr.Postfix isNull) {
            return isNull.operator().is("IS NULL") && field.equals(facts.meanings.likelyField(isNull.operand()));
        }
        boolean strict = test instanceof Expr.Between
                || (test instanceof Expr.Postfix post
                        && post.operator().text().replace(" ", "").endsWith("NOTNULL"))
                || (test instanceof Expr.Chain chain
                        && chain.rank() == Expr.Rank.COMPARISON
                        && !PASSES_NULL.contains(chain.operator()));
        return strict
                && test.children().stream().anyMatch(operand -> field.equals(facts.meanings.likelyField(operand)));
    }

    private static Stream<From.Join> joins(Query.Select select) {
        return select.from().stream()
                .flatMap(item -> item instanceof From.Joined joined ? joined.joins().stream() : Stream.empty());
    }
}
