package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.lex.WordLists;
import dev.mcpwarehouse.guard.internal.rewrite.Reference;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of a SELECT: the sources whose rows it joins, with its plain subqueries and CTEs merged in. */
final class Block {
    private static final int MOST_SOURCES = 100;

    /** An item of FROM, and the value of its column at an index. */
    private record Item(From node, List<Field> fields, IntFunction<Value> values) {}

    final List<Source> sources = new ArrayList<>();
    private final Query.Select select;

    /** The items of the queries around this one that stand before it, nearest first. */
    private final List<Item> outer;

    private final Facts facts;
    private final Dependencies dependencies;
    private final Conditions conditions;
    private final int depth;
    private final List<Item> items = new ArrayList<>();
    private final Map<Node, Value> values = new HashMap<>();

    Block(Query.Select select, Facts facts, Dependencies dependencies) {
        this(select, List.of(), facts, dependencies, 0);
    }

    private Block(Query.Select select, List<Item> outer, Facts facts, Dependencies dependencies, int depth) {
        this.select = select;
        this.outer = outer;
        this.facts = facts;
        this.dependencies = dependencies;
        this.depth = depth;
        conditions = new Conditions(this, dependencies);
        select.from().forEach(this::from);
        select.clauses().stream()
                .filter(clause -> clause.kind() == Clause.Kind.WHERE)
                .forEach(conditions::add);
    }

    private void from(From node) {
        dependencies.budget.spend(10 + facts.references.size());
        if (node instanceof From.Joined joined) {
            from(joined.first());
            joined.joins().forEach(this::join);
        } else if (node instanceof From.Nested nested && nested.alias() == null) {
            nested.items().forEach(this::from);
        } else if (node instanceof From.Derived derived) {
            Name alias = derived.alias() == null ? null : derived.alias().name();
            subquery(
                    node,
                    derived.query(),
                    alias == null ? "the subquery" : alias.sql(facts.dialect),
                    Stream.concat(items.stream(), outer.stream()).toList());
        } else if (node instanceof From.Table table) {
            table(table);
        } else {
            opaque(node, "the subquery");
        }
    }

    private void table(From.Table node) {
        Query cte = facts.meanings.cte(node);
        Reference table = facts.references.stream()
                .filter(each -> each.node().name().get(0).place().start()
                        == node.name().get(0).place().start())
                .findFirst()
                .orElse(null);
        String label = Name.last(node.name()).sql(facts.dialect);
        if (cte != null) {
            subquery(node, cte, label, List.of());
        } else if (table == null) {
            opaque(node, label);
        } else {
            Source source = new Source(label, table);
            sources.add(source);
            for (List<String> key : facts.keys(table)) {
                dependencies.add(
                        key.stream()
                                .filter(column -> !table.exposure().isTenant(column))
                                .map(source::column)
                                .toList(),
                        source);
            }
            List<Field> fields = facts.meanings.columns(node);
            items.add(new Item(node, fields, at -> {
                Field field = fields.get(at);
                return source.column(
                        (field.copied().isEmpty() ? field : field.copied().get(0)).name());
            }));
        }
    }

    private Source opaque(From node, String label) {
        Source source = new Source(label, null);
        sources.add(source);
        items.add(new Item(node, facts.meanings.columns(node), at -> source.column("#" + at)));
        return source;
    }

    private void subquery(From node, Query query, String label, List<Item> visible) {
        List<Field> fields = facts.meanings.columns(node);
        List<Field> outputs = facts.meanings.columns(query.core());
        if (!(query.core() instanceof Query.Select inner)
                || outputs.size() != fields.size()
                || depth > Facts.DEEPEST
                || sources.size() > MOST_SOURCES
                || !Grouping.isUnderstood(inner, query)) {
            opaque(node, label);
            return;
        }
        Block block = new Block(inner, visible, facts, dependencies, depth + 1);
        List<Value> groups = Grouping.of(block, inner, facts);
        if (groups == null) {
            sources.addAll(block.sources);
            items.add(new Item(node, fields, at -> block.value(outputs.get(at), null)));
            return;
        }
        Source source = new Source(label, null);
        source.groups = groups;
        sources.add(source);
        dependencies.add(groups, source);
        groups.forEach(key -> dependencies.add(List.of(source), key));
        items.add(new Item(node, fields, at -> {
            Value own = source.column("#" + at);
            Value within = block.value(outputs.get(at), null);
            own.isFolded = within.isFolded;
            if (!within.isFolded) {
                dependencies.same(own, within);
            }
            return own;
        }));
    }

    private void join(From.Join join) {
        int firstItem = items.size();
        int firstSource = sources.size();
        from(join.right());
        if (Stream.of("SEMI", "ANTI", "ASOF", "POSITIONAL").anyMatch(join::is)) {
            (join.is("RIGHT") ? sources : sources.subList(firstSource, sources.size()))
                    .forEach(source -> dependencies.add(List.of(), source));
        }
        Set<String> shared = new HashSet<>();
        for (Clause condition : join.conditions()) {
            if (condition.kind() == Clause.Kind.ON) {
                conditions.add(condition);
            } else {
                condition.walk(node -> shared.add(node instanceof Name name ? Name.asciiLower(name.text()) : ""));
            }
        }
        if (join.is("NATURAL") || !shared.isEmpty()) {
            Map<String, Supplier<Value>> left = named(items.subList(0, firstItem));
            named(items.subList(firstItem, items.size())).forEach((name, right) -> {
                Supplier<Value> namesake = left.get(name);
                if (namesake != null && !name.isEmpty() && (join.is("NATURAL") || shared.contains(name))) {
                    conditions.equal(namesake.get(), right.get());
                }
            });
        }
    }

    private Map<String, Supplier<Value>> named(List<Item> some) {
        Map<String, Supplier<Value>> named = new LinkedHashMap<>();
        for (Item item : some) {
            dependencies.budget.spend(item.fields.size());
            IntStream.range(0, item.fields.size())
                    .forEach(at -> named.putIfAbsent(
                            Name.asciiLower(item.fields.get(at).name()), () -> item.values.apply(at)));
        }
        return named;
    }

    /** The value of a field that this query can name. A CTE's fields are the same wherever it is read, so its item tells them apart. */
    Value value(Field field, @Nullable From qualifier) {
        for (List<Item> some : List.of(items, outer)) {
            for (Item item : some) {
                dependencies.budget.spend(1 + item.fields.size() / 16);
                int at = qualifier == null || qualifier.equals(item.node) ? item.fields.indexOf(field) : -1;
                if (at >= 0) {
                    return item.values.apply(at);
                }
            }
        }
        Expr alias = field.value();
        if (alias != null && facts.meanings.columns(select).contains(field)) {
            return value(alias);
        }
        return field.copied().size() == 2 && facts.meanings.isMerged(field)
                ? value(field.copied().get(0), null)
                : constant();
    }

    /** Expressions that say the same are one value. */
    Value value(Node expression) {
        Node node = expression instanceof Expr value ? value.unbracketed() : expression;
        Value known = values.get(node);
        if (known != null) {
            return known;
        }
        dependencies.budget.spend(20);
        dependencies.budget.enter();
        try {
            return compute(node);
        } finally {
            dependencies.budget.leave();
        }
    }

    private Value compute(Node node) {
        Value computed = new Value();
        values.put(node, computed);
        Field field = facts.meanings.likelyField(node);
        if (field != null) {
            Value column = value(field, facts.meanings.relation((Expr.Column) node));
            values.put(node, column);
            return column;
        }
        take(computed, node, true);
        dependencies.add(computed.columns, computed);
        if (node instanceof Expr.Call call
                && call.isWindowed()
                && call.function().equals("row_number")) {
            List<Value> given = new ArrayList<>(partition(call));
            given.add(computed);
            sources.forEach(source -> dependencies.add(given, source));
        }
        return computed;
    }

    /** Gives a value the columns of an expression. */
    void take(Value target, Node node, boolean asAmount) {
        dependencies.budget.spend(1);
        if (node instanceof Expr.Column && facts.meanings.likelyField(node) != null) {
            target.take(value(node), asAmount);
        } else if (node instanceof Expr.Column || (node instanceof Expr.Call call && call.isWindowed())) {
            sources.forEach(source -> target.take(source.column(Field.UNKNOWN), false));
        } else if (node instanceof Expr.Case choice) {
            Stream.concat(Stream.ofNullable(choice.operand()), choice.whens().stream())
                    .forEach(test -> take(target, test, false));
            Stream.concat(choice.thens().stream(), Stream.ofNullable(choice.otherwise()))
                    .forEach(value -> take(target, value, asAmount));
        } else {
            target.isFolded |= node instanceof Expr.Call call && WordLists.isAggregate(call.function());
            boolean isTest = node instanceof Query
                    || node instanceof Expr.Between
                    || node instanceof Expr.Postfix
                    || (node instanceof Expr.Chain chain && chain.rank().compareTo(Expr.Rank.COMPARISON) <= 0);
            node.children().forEach(child -> take(target, child, asAmount && !isTest));
        }
    }

    /** The keys of a window. One that is given by its name counts as having none. */
    List<Value> partition(Expr.Call call) {
        Node window = call.suffixes().get(call.suffixes().size() - 1);
        List<Value> keys = new ArrayList<>();
        window.walk(node -> {
            if (node instanceof Clause clause && clause.kind() == Clause.Kind.GROUP) {
                clause.items().forEach(key -> keys.add(value(key)));
            }
        });
        return keys;
    }

    private Value constant() {
        Value constant = new Value();
        dependencies.add(List.of(), constant);
        return constant;
    }
}
