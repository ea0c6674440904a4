package dev.mcpwarehouse.guard.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.verdict.Account;
import java.util.ArrayList;
import java.util.List;

/** Binds whole queries, and hands their parts to the binders of SELECT, FROM and expressions. */
public final class Binder {
    /** A star over stars doubles the columns with each CTE, so the work needs a bound beside that of the text. */
    private static final int MOST_STEPS = 10_000_000;

    final Dialect dialect;
    final Keys keys;
    final Meanings meanings;
    final TableLookup lookup;
    final Resolver resolver;
    final ExpressionBinder expressions;
    final FromBinder from;
    final SelectBinder selects;
    private long steps;
    private int ctes;

    private Binder(Dialect dialect, TableLookup lookup) {
        this.dialect = dialect;
        this.lookup = lookup;
        keys = new Keys(dialect);
        meanings = new Meanings(keys);
        resolver = new Resolver(this);
        expressions = new ExpressionBinder(this);
        from = new FromBinder(this);
        selects = new SelectBinder(this);
    }

    /** Refuses a table that does not exist. A column that does not is only noted in the result. */
    public static BoundQuery bind(Query query, Dialect dialect, TableLookup lookup) {
        Binder binder = new Binder(dialect, lookup);
        return new BoundQuery(query, binder.query(query, new Scope(null)), binder.meanings);
    }

    void spend(int work) {
        steps += work;
        if (steps > MOST_STEPS) {
            throw Refusal.tooLarge(
                    "The query handles too many columns", "Select the columns that you need instead of *.");
        }
    }

    Rows query(Query query, Scope outer) {
        return query(query, outer, Binder::nothing);
    }

    /** The last argument runs once the first branch of a UNION is bound, from where on a CTE may read itself. */
    private Rows query(Query query, Scope outer, Runnable afterAnchor) {
        if (query instanceof Query.Select select) {
            return selects.select(select, outer);
        } else if (query instanceof Query.Statement statement) {
            Scope scope = statement.ctes().isEmpty() ? outer : with(statement, outer);
            Rows rows = query(statement.body(), scope, afterAnchor);
            selects.tail(statement.tail(), rows, scope);
            return rows;
        } else if (query instanceof Query.Bracketed brackets) {
            return query(brackets.query(), outer, afterAnchor);
        } else if (query instanceof Query.SetOperation operation) {
            return setOperation(operation, outer, afterAnchor);
        } else if (query instanceof Query.Values values) {
            return values(values, outer);
        }
        return new ReshapeBinder(this).query(query, outer);
    }

    private Scope with(Query.Statement statement, Scope outer) {
        Scope scope = new Scope(outer);
        for (Query.Cte node : statement.ctes()) {
            Cte cte = new Cte(++ctes);
            cte.visible = statement.recursive() && dialect.has(Syntax.MUTUAL_CTES);
            meanings.cteNumbers.put(node.name(), cte.number);
            meanings.ctes.add(node.query());
            if (scope.ctes.put(keys.of(node.name()), cte) != null) {
                throw Refusal.unsupported(
                        node.name().place().start(), "This WITH defines the name twice", "Expected another name.");
            }
        }
        boolean recursive = statement.recursive() || dialect.has(Syntax.IMPLICIT_RECURSION);
        for (Query.Cte node : statement.ctes()) {
            Cte cte = requireNonNull(scope.ctes.get(keys.of(node.name())));
            Rows rows = query(
                    node.query(),
                    scope,
                    () -> cte.visible |= recursive || !node.key().parts().isEmpty());
            Columns columns = rows.columns().renamed(node.columns(), keys);
            if (!node.key().parts().isEmpty() || !node.search().parts().isEmpty()) {
                columns = searched(node, columns, rows.choice(), scope);
            }
            spend(columns.known.size());
            cte.bind(new Rows(columns, rows.choice(), null), keys);
        }
        return scope;
    }

    /** SEARCH and CYCLE add columns, and they and USING KEY decide which rows follow. */
    private Columns searched(Query.Cte node, Columns columns, Field choice, Scope outer) {
        Scope scope = new Scope(outer);
        scope.lenient = true;
        scope.add(new Relation(List.of(), columns, new From.Derived(false, node.query(), null)), keys);
        Field added = new Field(Field.UNKNOWN);
        expressions.bind(Phrase.of(node.key(), node.search()), added, null, scope);
        choice.take(added, Account.Use.GROUPED);
        return Columns.concat(List.of(columns, new Columns(List.of(), added)));
    }

    private Rows setOperation(Query.SetOperation operation, Scope outer, Runnable afterAnchor) {
        Field choice = Field.unnamed();
        List<Columns> branches = new ArrayList<>();
        int compared = 0;
        boolean byName = false;
        for (int i = 0; i < operation.operands().size(); i++) {
            if (i > 0) {
                Phrase operator = operation.operators().get(i - 1);
                boolean union = operator.hasWord("UNION"::equals);
                compared = union && operator.hasWord("ALL"::equals) ? compared : i + 1;
                byName |= operator.hasWord(word -> word.contains("NAME") || word.contains("CORRESPONDING"));
                if (union) {
                    afterAnchor.run();
                }
            }
            Rows branch = query(operation.operands().get(i), outer, i == 0 ? afterAnchor : Binder::nothing);
            choice.take(branch.choice(), null);
            branches.add(branch.columns());
            spend(branch.columns().known.size());
        }
        branches.subList(0, compared).forEach(branch -> choice.take(branch.all(), Account.Use.DISTINCT));
        return new Rows(byName ? mergedByName(branches) : mergedByPosition(branches), choice, null);
    }

    private Columns mergedByPosition(List<Columns> branches) {
        Columns first = branches.get(0);
        if (branches.stream().anyMatch(branch -> branch.rest != null || branch.known.size() != first.known.size())) {
            return Columns.from(Columns.concat(branches).all());
        }
        List<Field> merged = new ArrayList<>();
        for (Field field : first.known) {
            Field copy = Field.copy(field.name, List.of());
            branches.forEach(branch -> copy.take(branch.known.get(merged.size()), null));
            merged.add(copy);
        }
        return new Columns(merged, null);
    }

    /** Modes differ on which columns remain and in what order, so only the names are known. */
    private Columns mergedByName(List<Columns> branches) {
        Columns all = Columns.concat(branches);
        boolean named = branches.stream()
                .allMatch(branch -> branch.perhapsNamed(Field.UNKNOWN, keys).isEmpty());
        return new Columns(List.of(), Columns.from(all.all()).rest, name -> {
            List<Field> fields = named ? all.named(keys.of(name), keys) : List.of();
            return Field.copy(name, fields.isEmpty() ? all.all() : fields);
        });
    }

    private Rows values(Query.Values values, Scope outer) {
        List<Field> fields = new ArrayList<>();
        boolean regular = true;
        for (Expr row : values.rows()) {
            Node inner = row instanceof Phrase phrase && phrase.hasWord("ROW"::equals)
                    ? phrase.parts().get(1)
                    : row;
            List<Node> cells =
                    inner instanceof Expr.Group group && group.bracket() == '(' ? group.items() : List.of(row);
            regular &= inner instanceof Expr.Group;
            for (int i = 0; i < cells.size(); i++) {
                if (i == fields.size()) {
                    fields.add(Field.unnamed());
                }
                expressions.bind(
                        cells.get(i) instanceof Query.Item item ? item.value() : cells.get(i),
                        fields.get(i),
                        null,
                        outer);
            }
        }
        Columns columns = regular ? new Columns(fields, null) : Columns.from(fields);
        return new Rows(
                values.alias() == null
                        ? columns
                        : columns.renamed(values.alias().columns(), keys),
                Field.unnamed(),
                null);
    }

    private static void nothing() {}
}
