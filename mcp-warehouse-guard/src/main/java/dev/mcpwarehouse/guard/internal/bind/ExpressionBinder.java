package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.WordLists;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.TypeName;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.verdict.Account;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Links a field to the columns that an expression reads, each with its use. */
final class ExpressionBinder {
    private final Binder binder;
    private final Keys keys;
    private boolean givesRows;
    private boolean givesColumns;

    ExpressionBinder(Binder binder) {
        this.binder = binder;
        keys = binder.keys;
    }

    /** Whether a select item gives more than one value for a row: several rows, or several columns. */
    record Shape(boolean givesRows, boolean givesColumns) {}

    Shape item(Expr value, Field field, Scope scope) {
        givesRows = false;
        givesColumns = false;
        bind(value, field, null, scope);
        field.copies = value.unbracketed() instanceof Expr.Column column && binder.resolver.isWholeValue(column);
        return new Shape(givesRows, givesColumns);
    }

    /** A use of null means that the columns are used as the target is. */
    void bind(Node node, Field target, Account.@Nullable Use use, Scope scope) {
        if (node instanceof Expr.Column column) {
            List<Field> meant = binder.resolver.resolve(column, target, scope);
            binder.meanings.fields.put(column.parts().get(0), meant);
            target.take(meant, use);
        } else if (node instanceof Expr.Literal
                || node instanceof Word
                || node instanceof Name
                || node instanceof TypeName) {
            return;
        } else if (node instanceof Expr.Call call) {
            call(call, target, use, scope);
        } else if (node instanceof Clause clause) {
            Account.Use own = use(clause.kind(), use);
            for (Expr item : clause.items()) {
                bind(item, target, own, scope);
            }
        } else if (node instanceof Query query) {
            subquery(query, true, target, use, scope);
        } else if (node instanceof Expr.Prefix exists
                && exists.operator().is("EXISTS")
                && exists.operand() instanceof Expr.Subquery rows) {
            subquery(rows.query(), false, target, use, scope);
        } else if (node instanceof Phrase array
                && array.tight()
                && array.hasWord("ARRAY"::equals)
                && array.parts().get(1) instanceof Expr.Subquery rows) {
            Columns columns = subquery(rows.query(), true, target, use, scope);
            if (columns.rest == null && columns.known.size() > 1) {
                throw Refusal.unsupported(
                        ((Word) array.parts().get(0)).place().start(),
                        "This subquery has several columns",
                        "Expected one.");
            }
        } else if (node instanceof Expr.Star star) {
            givesColumns = true;
            target.take(star(star, scope).all(), use);
        } else if (node instanceof Expr.Ordinal ordinal) {
            // Engines differ on which relation's columns are counted.
            boolean certain =
                    ordinal.qualifier().isEmpty() && scope.relations.size() == 1 && !scope.star.known.isEmpty();
            for (Scope each = scope; each != null; each = certain ? null : each.parent) {
                each.relations.forEach(relation -> take(
                        target,
                        certain
                                ? relation.columns().at(ordinal.number())
                                : relation.columns().all(),
                        use));
            }
        } else if (node instanceof Expr.Lambda lambda) {
            Scope inner = new Scope(scope);
            inner.porous = lambda.mayBeColumns();
            inner.star = scope.star;
            lambda.variables().forEach(variable -> inner.variables.add(keys.of(variable)));
            bind(lambda.form(), target, use, inner);
        } else if (node instanceof Expr.Case choice) {
            Account.Use tested = use == null ? Account.Use.FILTERED : use;
            Stream.concat(Stream.ofNullable(choice.operand()), choice.whens().stream())
                    .forEach(test -> bind(test, target, tested, scope));
            Stream.concat(choice.thens().stream(), Stream.ofNullable(choice.otherwise()))
                    .forEach(value -> bind(value, target, use, scope));
        } else {
            if (node instanceof Expr operation) {
                binder.meanings.operations.add(operation);
            }
            Account.Use own = use == null && isTest(node)
                    ? Account.Use.FILTERED
                    : use == Account.Use.FILTERED && joins(node) ? Account.Use.JOINED : use;
            for (Node child : node.children()) {
                bind(child, target, own, scope);
            }
        }
    }

    private void take(Field target, List<Field> fields, Account.@Nullable Use use) {
        binder.spend(fields.size());
        binder.resolver.mention(fields);
        target.take(fields, use);
    }

    private static Account.@Nullable Use use(Clause.Kind kind, Account.@Nullable Use otherwise) {
        return switch (kind) {
            case WHERE, HAVING, QUALIFY -> Account.Use.FILTERED;
            case ON, HIERARCHY -> Account.Use.JOINED;
            case GROUP -> Account.Use.GROUPED;
            case ORDER -> Account.Use.ORDERED;
            default -> otherwise;
        };
    }

    private static boolean isTest(Node node) {
        return (node instanceof Expr.Chain chain && chain.rank() == Expr.Rank.COMPARISON)
                || node instanceof Expr.Between
                || (node instanceof Expr.Postfix test && test.operator().text().contains("IS"));
    }

    /** {@code a.x = b.y} in WHERE. */
    private boolean joins(Node node) {
        return node instanceof Expr.Chain chain
                && chain.operator().equals("=")
                && chain.operands().get(0) instanceof Expr.Column left
                && chain.operands().get(1) instanceof Expr.Column right
                && left.parts().size() == 2
                && right.parts().size() == 2
                && !keys.of(left.parts().get(0)).equals(keys.of(right.parts().get(0)));
    }

    private Columns subquery(Query query, boolean hasValue, Field target, Account.@Nullable Use use, Scope scope) {
        Shape outer = new Shape(givesRows, givesColumns);
        Rows rows = binder.query(query, scope);
        binder.meanings.subqueries.put(query, rows.columns());
        givesRows = outer.givesRows;
        givesColumns = outer.givesColumns;
        target.take(rows.choice(), use);
        if (hasValue) {
            take(target, rows.columns().all(), use);
        }
        return rows.columns();
    }

    private void call(Expr.Call call, Field target, Account.@Nullable Use use, Scope scope) {
        String function = call.function();
        boolean folds = WordLists.isAggregate(function);
        Account.Use own = folds ? Account.Use.AGGREGATED : use;
        if (folds && scope.select != null) {
            binder.meanings.aggregates.add(new Meanings.Aggregate(call, scope.select));
        } else {
            binder.meanings.operations.add(call);
        }
        boolean multiplies = WordLists.SET_FUNCTIONS.contains(function)
                && !(function.equals("generate_series") && binder.dialect.has(Syntax.CHAINED_CALLS));
        // A function that is not built in may give several rows too.
        givesRows |= multiplies
                || (binder.dialect.has(Syntax.ATTRIBUTE_CALLS)
                        && !binder.dialect.words(Vocabulary.FUNCTIONS).contains(function));
        givesColumns |= multiplies && !binder.dialect.has(Syntax.ATTRIBUTE_CALLS);
        if (call.receiver() != null) {
            bind(call.receiver(), target, own, scope);
        } else if (call.name().size() > 1 && binder.dialect.has(Syntax.CHAINED_CALLS)) {
            target.take(
                    binder.resolver.resolveIfThere(
                            new Expr.Column(call.name().subList(0, call.name().size() - 1)), target, scope),
                    own);
        }
        boolean picks = function.equals("columns")
                && binder.dialect.words(Vocabulary.KEYWORDS).contains(function);
        if (picks && !(call.arguments().size() == 1 && call.arguments().get(0) instanceof Expr.Star)) {
            take(target, scope.star.all(), use);
            scope.relations.forEach(relation -> take(target, relation.columns().all(), use));
        }
        for (Expr argument : call.arguments()) {
            if (!(argument instanceof Expr.Star star)) {
                bind(argument, target, own, scope);
            } else if (!function.equals("count") || !star.equals(Expr.Star.ALL) || call.quantifier() != null) {
                target.take(star(star, scope).all(), own);
            }
        }
        givesColumns |= picks;
        for (Node option : call.options()) {
            bind(option, target, own, scope);
        }
        for (Node suffix : call.suffixes()) {
            bind(suffix, target, own == null ? Account.Use.ORDERED : own, scope);
        }
    }

    /** The columns that a star stands for, after its modifiers. */
    Columns star(Expr.Star star, Scope scope) {
        Columns columns = scope.star;
        if (star.of() instanceof Expr.Column table) {
            columns = binder.resolver.row(table, scope);
        } else if (star.of() != null) {
            Field value = new Field(Field.UNKNOWN);
            bind(star.of(), value, null, scope);
            columns = new Columns(List.of(), value);
        } else if (columns.known.isEmpty() && columns.rest == null) {
            columns = Columns.concat(
                    scope.relations.stream().map(Relation::columns).toList());
        }
        binder.resolver.mention(columns.all());
        for (Clause modifier : star.modifiers()) {
            binder.spend(columns.known.size());
            columns = modifier.items().get(0) instanceof Expr.Group items
                    ? modified(columns, modifier.head(), items.items(), scope)
                    : Columns.from(columns.all());
        }
        binder.spend(columns.known.size());
        return columns;
    }

    private Columns modified(Columns columns, Word modifier, List<Node> items, Scope scope) {
        Map<String, Optional<Field>> changes = new HashMap<>();
        Set<Field> dropped = new HashSet<>();
        List<Field> loose = new ArrayList<>();
        for (Node node : items) {
            if (node instanceof Expr.Column excluded && excluded.parts().size() == 1) {
                changes.put(keys.of(excluded.parts().get(0)), Optional.empty());
                continue;
            } else if (node instanceof Expr.Column excluded) {
                List<Field> meant = binder.resolver.resolve(excluded, Field.unnamed(), scope);
                if (meant.size() == 1
                        && binder.resolver.isWholeValue(excluded)
                        && columns.named(keys.of(meant.get(0).name()), keys).contains(meant.get(0))) {
                    dropped.add(meant.get(0));
                    continue;
                }
            }
            Query.Item item = node instanceof Query.Item named ? named : Query.Item.of((Expr) node, null);
            Field field = new Field(
                    item.aliases().isEmpty() ? null : keys.stored(item.aliases().get(0)));
            bind(item.value(), field, null, scope);
            field.copies = item.value() instanceof Expr.Column;
            String changed = modifier.is("REPLACE")
                    ? field.name
                    : item.value() instanceof Expr.Column old
                                    && modifier.is("RENAME")
                                    && old.parts().size() == 1
                            ? keys.stored(old.parts().get(0))
                            : null;
            if (changed == null || columns.named(keys.of(changed), keys).size() != 1) {
                loose.add(field);
            } else {
                changes.put(keys.of(changed), Optional.of(field));
            }
        }
        // If a column that is not known has the name too, the engine may have renamed the one that is, and so keep it.
        if (columns.hasUnknownNamesakes() && binder.dialect.has(Syntax.NUMBERED_DUPLICATES)) {
            changes.keySet().forEach(key -> loose.addAll(columns.named(key, keys)));
            loose.addAll(dropped);
        }
        List<Field> known = columns.known.stream()
                .filter(field -> !dropped.contains(field))
                .flatMap(field -> changes.getOrDefault(keys.of(field.name()), Optional.of(field)).stream())
                .toList();
        // A change that cannot be placed, such as that of a struct's field, leaves the positions unknown.
        return Columns.concat(List.of(
                new Columns(known, columns.rest),
                loose.isEmpty() ? new Columns(List.of(), null) : Columns.from(loose)));
    }
}
