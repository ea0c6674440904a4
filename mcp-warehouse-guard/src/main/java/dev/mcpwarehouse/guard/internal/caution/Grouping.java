package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the values by which a SELECT folds its rows. */
final class Grouping {
    private Grouping() {}

    /** Whether a subquery's rows are those of its joins, or one for each group. A limit or a QUALIFY may leave one row for anything. */
    static boolean isUnderstood(Query.Select select, Query whole) {
        boolean limited = whole instanceof Query.Statement statement
                ? statement.tail().stream().anyMatch(clause -> clause.kind() != Clause.Kind.ORDER)
                        || !isUnderstood(select, statement.body())
                : whole instanceof Query.Bracketed brackets && !isUnderstood(select, brackets.query());
        return !limited
                && select.options().stream().allMatch(option -> option.kind() == Clause.Kind.DISTINCT)
                && select.clauses().stream().allMatch(clause -> switch (clause.kind()) {
                    case WHERE, HAVING, WINDOW -> true;
                    case GROUP ->
                        clause.tail() == null && clause.items().stream().noneMatch(Phrase.class::isInstance);
                    default -> false;
                });
    }

    /** The values that tell the rows of a result apart, or null if it keeps every joined row. */
    static @Nullable List<Value> of(Block block, Query.Select select, Facts facts) {
        Clause distinct = Clause.find(select.options(), Clause.Kind.DISTINCT);
        if (distinct == null) {
            return folds(select, facts) ? groups(block, select, facts) : null;
        }
        List<Value> keys = new ArrayList<>();
        if (distinct.items().isEmpty()) {
            facts.meanings.columns(select).forEach(output -> keys.add(block.value(output, null)));
        }
        distinct.items().forEach(key -> add(key, block, select, facts, keys));
        keys.removeIf(key -> key.isFolded);
        return keys;
    }

    static boolean folds(Query.Select select, Facts facts) {
        return Clause.find(select.clauses(), Clause.Kind.GROUP) != null
                || facts.folding().containsKey(select);
    }

    /** The keys of GROUP BY. */
    static List<Value> groups(Block block, Query.Select select, Facts facts) {
        List<Value> keys = new ArrayList<>();
        Clause groups = Clause.find(select.clauses(), Clause.Kind.GROUP);
        if (groups != null) {
            groups.items().forEach(key -> add(key, block, select, facts, keys));
        }
        return keys;
    }

    private static void add(Node key, Block block, Query.Select select, Facts facts, List<Value> keys) {
        List<Field> outputs = facts.meanings.columns(select);
        if (key instanceof Expr.Group || key instanceof Phrase) {
            key.children().forEach(part -> add(part, block, select, facts, keys));
        } else if (key instanceof Word word && word.is("ALL")) {
            outputs.stream()
                    .map(output -> block.value(output, null))
                    .filter(value -> !value.isFolded)
                    .forEach(keys::add);
        } else if (key instanceof Expr.Literal position
                && position.count() >= 1
                && position.count() <= outputs.size()) {
            keys.add(block.value(outputs.get((int) position.count() - 1), null));
        } else if (key instanceof Expr.Column alias && facts.meanings.likelyField(alias) == null) {
            outputs.stream()
                    .filter(output -> output.name()
                            .equalsIgnoreCase(Name.last(alias.parts()).text()))
                    .forEach(output -> keys.add(block.value(output, null)));
        } else {
            keys.add(block.value(key));
        }
    }
}
