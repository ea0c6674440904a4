package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.verdict.Account;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT, and the order behind it. */
final class SelectBinder {
    private static final Set<String> DIRECTIONS = Set.of("ASC", "DESC", "NULLS FIRST", "NULLS LAST");
    private static final Set<String> AROUND_KEYS = Set.of("ROLLUP", "CUBE", "GROUPING SETS", "USING", "COLLATE");

    private final Binder binder;
    private final Keys keys;
    private final Scope.Aliases early;
    private final Scope.Aliases late;

    SelectBinder(Binder binder) {
        this.binder = binder;
        keys = binder.keys;
        early = binder.dialect.has(Syntax.EARLY_ALIASES) ? Scope.Aliases.AFTER_COLUMNS : Scope.Aliases.UNSEEN;
        late = binder.dialect.has(Syntax.LATE_ALIASES) ? Scope.Aliases.BESIDE_COLUMNS : Scope.Aliases.UNSEEN;
    }

    Rows select(Query.Select select, Scope outer) {
        Scope scope = new Scope(outer);
        scope.select = select;
        Field choice = Field.unnamed();
        List<Field> fields = new ArrayList<>();
        for (Query.Item item : select.items()) {
            Field field = new Field(name(item));
            field.value = item.value();
            field.select = select;
            fields.add(field);
            item.aliases()
                    .forEach(alias -> scope.aliases
                            .computeIfAbsent(keys.of(alias), none -> new ArrayList<>(1))
                            .add(field));
        }
        scope.aliasesSeen = early;
        scope.star = binder.from.items(select.from(), scope, choice);

        List<Columns> items = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            items.add(item(select.items().get(i), fields.get(i), scope, choice));
        }
        Columns outputs = Columns.concat(items);
        for (Clause clause : select.clauses()) {
            clause(clause, outputs, scope, choice);
        }
        for (Clause option : select.options()) {
            clause(option, outputs, scope, choice);
            if (option.head().is("AS VALUE") || option.head().is("AS STRUCT")) {
                outputs = Columns.concat(
                        List.of(outputs, Columns.from(option.head().is("AS VALUE") ? outputs.all() : List.of())));
            }
        }
        binder.meanings.given.put(select, outputs);
        return new Rows(outputs, choice, scope);
    }

    private @Nullable String name(Query.Item item) {
        return item.aliases().size() == 1
                ? keys.stored(item.aliases().get(0))
                : item.value().unbracketed() instanceof Expr.Column column
                        ? keys.stored(Name.last(column.parts()))
                        : null;
    }

    private Columns item(Query.Item item, Field field, Scope scope, Field choice) {
        if (item.value() instanceof Expr.Star star && item.aliases().isEmpty()) {
            return binder.expressions.star(star, scope);
        }
        ExpressionBinder.Shape shape = binder.expressions.item(item.value(), field, scope);
        if (shape.givesRows()) {
            choice.take(field, Account.Use.JOINED);
        }
        // A column that is given by its number keeps its name, which is not known here.
        return shape.givesColumns()
                        || (binder.dialect.has(Syntax.NUMBERED_DUPLICATES)
                                && item.aliases().isEmpty()
                                && item.value().unbracketed() instanceof Expr.Ordinal)
                        || item.aliases().size() > 1
                        || (item.value() instanceof Phrase last && last.hasWord("EXCLUDE"::equals))
                ? Columns.from(List.of(field))
                : new Columns(List.of(field), null);
    }

    private void clause(Clause clause, Columns outputs, Scope scope, Field choice) {
        switch (clause.kind()) {
            case WHERE -> {
                scope.aliasesSeen = early;
                binder.expressions.bind(clause, choice, null, scope);
            }
            case GROUP -> {
                scope.aliasesSeen = late == Scope.Aliases.UNSEEN ? Scope.Aliases.AFTER_COLUMNS : late;
                clause.items().forEach(key -> key(key, outputs, scope, choice, Account.Use.GROUPED));
            }
            case DISTINCT -> {
                scope.aliasesSeen = late;
                if (clause.items().isEmpty()) {
                    choice.take(outputs.all(), Account.Use.DISTINCT);
                }
                clause.items().forEach(key -> key(key, outputs, scope, choice, Account.Use.DISTINCT));
            }
            default -> {
                scope.aliasesSeen = late;
                binder.expressions.bind(clause, choice, Account.Use.FILTERED, scope);
            }
        }
    }

    /** Binds the clauses from ORDER BY on. Behind anything but a SELECT, they see the result's columns. */
    void tail(List<Clause> clauses, Rows rows, Scope outer) {
        if (clauses.isEmpty()) {
            return;
        }
        Scope scope = rows.scope();
        if (scope == null) {
            scope = new Scope(outer);
            scope.lenient = true;
            scope.porous = true;
            scope.star = rows.columns();
            scope.add(Relation.unnamed(rows.columns()), keys);
        }
        scope.aliasesSeen = late;
        for (Clause clause : clauses) {
            for (Expr key : clause.items()) {
                if (clause.kind() == Clause.Kind.ORDER && clause.items().size() == 1 && isEveryColumn(key)) {
                    take(rows.columns().all(), rows.choice(), Account.Use.ORDERED);
                } else if (clause.kind() == Clause.Kind.ORDER) {
                    key(key, rows.columns(), scope, rows.choice(), Account.Use.ORDERED);
                } else {
                    binder.expressions.bind(key, rows.choice(), Account.Use.FILTERED, scope);
                }
            }
        }
        if (rows.scope() == null
                && Clause.find(clauses, Clause.Kind.ORDER) != null
                && !namesOnlyOutputs(clauses, rows.columns())) {
            rows.choice().take(rows.columns().all(), Account.Use.ORDERED);
        }
    }

    /** DuckDB stores {@code ORDER BY ALL} as {@code ORDER BY COLUMNS(*)}, and reads that as the result's columns. */
    private boolean isEveryColumn(Expr key) {
        return key instanceof Expr.Postfix directed
                ? DIRECTIONS.contains(directed.operator().text()) && isEveryColumn(directed.operand())
                : key instanceof Expr.Call call
                        && call.function().equals("columns")
                        && binder.dialect.words(Vocabulary.KEYWORDS).contains("columns")
                        && call.arguments().equals(List.of(Expr.Star.ALL));
    }

    /** DuckDB also lets a set operation be ordered by the names and expressions of any branch. */
    private boolean namesOnlyOutputs(List<Clause> clauses, Columns outputs) {
        return clauses.stream()
                .noneMatch(clause -> clause.contains(node -> node instanceof Expr.Column column
                        && (column.parts().size() > 1
                                || outputs.named(keys.of(column.parts().get(0)), keys)
                                        .isEmpty())));
    }

    /** A key of an order or a grouping may be an output's position or name, also inside brackets, a ROLLUP or a collation. */
    private void key(Node key, Columns outputs, Scope scope, Field choice, Account.Use use) {
        binder.spend(outputs.rest == null ? 1 : outputs.known.size());
        if (key instanceof Expr.Postfix directed
                && DIRECTIONS.contains(directed.operator().text())) {
            key(directed.operand(), outputs, scope, choice, use);
        } else if (key instanceof Expr.Group group && group.bracket() == '(') {
            group.items().forEach(item -> key(item, outputs, scope, choice, use));
        } else if (key instanceof Phrase phrase && phrase.hasWord(AROUND_KEYS::contains)) {
            phrase.parts().forEach(part -> key(part, outputs, scope, choice, use));
        } else if (key instanceof Word word && word.is("ALL")) {
            binder.spend(outputs.known.size());
            choice.take(outputs.all(), use);
        } else if (key instanceof Expr.Literal literal) {
            choice.take(literal.count() < 0 ? List.of() : outputs.at(literal.count()), use);
        } else if (key instanceof Expr.Column column && column.parts().size() == 1 && use != Account.Use.GROUPED) {
            String name = keys.stored(column.parts().get(0));
            boolean isOutput = !outputs.named(keys.of(name), keys).isEmpty();
            if (isOutput || !binder.resolver.exists(column, scope)) {
                isOutput = take(outputs.find(name, keys), choice, use);
            } else if (outputs.rest != null) {
                choice.take(outputs.rest, use);
            }
            if (!isOutput) {
                binder.expressions.bind(key, choice, use, scope);
            }
        } else if (key instanceof Expr.Column column
                && column.parts().size() == 1
                && !binder.resolver.exists(column, scope)) {
            if (!take(outputs.find(keys.stored(column.parts().get(0)), keys), choice, use)) {
                binder.expressions.bind(key, choice, use, scope);
            }
        } else {
            if (key instanceof Expr.Ordinal ordinal) {
                choice.take(outputs.at(ordinal.number()), use);
            }
            binder.expressions.bind(key, choice, use, scope);
        }
    }

    private boolean take(List<Field> fields, Field choice, Account.Use use) {
        binder.spend(fields.size());
        choice.take(fields, use);
        return !fields.isEmpty();
    }
}
