package dev.mcpwarehouse.guard.internal.caution;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.internal.bind.Meanings;
import dev.mcpwarehouse.guard.internal.rewrite.Reference;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds a sum, an average or a count whose rows a join repeats. It starts from one row of each source that the argument reads, within one group,
 * and works out which other sources that fixes. One that stays open repeats the row, if its keys show that it can match more than once.
 */
final class RepeatedRows {
    private static final Set<String> FUNCTIONS = Set.of("sum", "avg", "count", "mean");

    /** A column that may be a table's natural key though no constraint says so, with or without a word of the table's name before it. */
    private static final Pattern IDENTIFIER =
            Pattern.compile("(?i)(.*?)_?(id|key|code|name|number|num|no|email|sku|uuid|slug|symbol|date|day)");

    private final Facts facts;
    private final Query.Select select;
    private final Dependencies dependencies;
    private final Block block;

    private RepeatedRows(Query.Select select, Facts facts, Dependencies.Budget budget) {
        this.facts = facts;
        this.select = select;
        dependencies = new Dependencies(budget);
        block = new Block(select, facts, dependencies);
    }

    static List<String> notes(Facts facts) {
        List<String> notes = new ArrayList<>(0);
        Dependencies.Budget budget = new Dependencies.Budget();
        IdentityHashMap<Query.Select, RepeatedRows> selects = new IdentityHashMap<>(0);
        try {
            for (Meanings.Aggregate aggregate : facts.meanings.aggregates()) {
                if (takesEachRow(aggregate, facts)) {
                    selects.computeIfAbsent(aggregate.select(), select -> new RepeatedRows(select, facts, budget))
                            .check(aggregate.call(), notes);
                }
            }
        } catch (Dependencies.Exhausted tooLarge) {
            return notes;
        }
        return notes;
    }

    private static boolean takesEachRow(Meanings.Aggregate aggregate, Facts facts) {
        Expr.Call call = aggregate.call();
        List<From> from = aggregate.select().from();
        return FUNCTIONS.contains(call.function())
                && call.arguments().size() == 1
                && !(call.arguments().get(0) instanceof Expr.Star)
                && (call.quantifier() == null || call.quantifier().is("ALL"))
                && !(from.size() == 1 && from.get(0) instanceof From.Table table && facts.meanings.cte(table) == null)
                && !(call.isWindowed() && Grouping.folds(aggregate.select(), facts));
    }

    private void check(Expr.Call call, List<String> notes) {
        Value argument = new Value();
        block.take(argument, call.arguments().get(0), true);
        call.suffixes()
                .subList(0, call.suffixes().size() - (call.isWindowed() ? 2 : 0))
                .forEach(filter -> block.take(argument, filter, false));
        Set<Source> own = argument.sources();
        // An amount that is divided by a count of the many side has been shared out on purpose.
        if (argument.amounts.isEmpty() || own.containsAll(block.sources) || (argument.isFolded && own.size() > 1)) {
            return;
        }
        Set<Object> fixed =
                new HashSet<>(call.isWindowed() ? block.partition(call) : Grouping.groups(block, select, facts));
        dependencies.close(fixed);
        // With one row in each group, an average is still right, and a count can only be meant to count the matches.
        if (!call.function().equals("sum")
                && argument.columns.stream().allMatch(column -> Dependencies.holds(fixed, column))) {
            return;
        }
        fixed.addAll(own);
        repeater(fixed).ifPresent(many -> {
            String rows = requireNonNull(argument.amounts.iterator().next().source).label;
            notes.add(facts.show(call) + " counts a row of " + rows + " more than once if several rows of " + many.label
                    + " join it; "
                    + (call.function().equals("count")
                            ? "count DISTINCT keys, or use count(*) if you mean the joined rows."
                            : "aggregate each side in a subquery of its own before the join, or filter with EXISTS."));
        });
    }

    /** A source that is joined, and not known to match many rows, counts as matching one. */
    private Optional<Source> repeater(Set<Object> fixed) {
        while (true) {
            dependencies.close(fixed);
            List<Source> open = block.sources.stream()
                    .filter(source -> !fixed.contains(source))
                    .toList();
            List<Source> many = new ArrayList<>();
            int before = fixed.size();
            for (Source source : open) {
                Set<String> joined = joined(source, fixed);
                if (source.isPicked || (joined.isEmpty() ? source.isTied : !matchesMany(source, joined, fixed))) {
                    fixed.add(source);
                } else if (!joined.isEmpty()) {
                    many.add(source);
                }
            }
            if (fixed.size() == before) {
                return many.stream().findFirst().or(() -> crossed(open, fixed));
            }
        }
    }

    /** A table that nothing joins multiplies every row, unless it holds one row. Such a table seldom has a key, or is filtered to that row. */
    private Optional<Source> crossed(List<Source> open, Set<Object> fixed) {
        boolean known = open.stream()
                .allMatch(source -> source.table != null
                        && !facts.keys(source.table).isEmpty()
                        && source.columns.values().stream().noneMatch(fixed::contains));
        return known ? open.stream().findFirst() : Optional.empty();
    }

    /** The columns of a source that are equal to fixed values of others. */
    private Set<String> joined(Source source, Set<Object> fixed) {
        dependencies.budget.spend(5 * dependencies.equalities.size());
        Set<String> names = new HashSet<>();
        for (Dependencies.Equality each : dependencies.equalities) {
            if (each.one().sources().equals(Set.of(source))
                    && !each.other().columns.isEmpty()
                    && !each.other().sources().contains(source)
                    && Dependencies.holds(fixed, each.other())) {
                each.one().columns.forEach(column -> names.add(column.name));
            }
        }
        return names;
    }

    private boolean matchesMany(Source source, Set<String> joined, Set<Object> fixed) {
        Reference table = source.table;
        if (table == null) {
            // In a table without keys, a name that is grouped beside its id may add nothing to it.
            return source.groups.stream()
                    .anyMatch(key -> !Dependencies.holds(fixed, key)
                            && (key.source == null
                                    || (key.source.table != null
                                            && (!facts.keys(key.source.table).isEmpty()
                                                    || !facts.joins(key.source.table)
                                                            .isEmpty()))));
        }
        List<List<String>> keys = facts.keys(table);
        Predicate<String> isSet = column -> joined.contains(column)
                || fixed.contains(source.columns.get(column))
                || table.exposure().isTenant(column);
        if (keys.stream().anyMatch(key -> key.stream().allMatch(isSet))) {
            return false;
        }
        if (keys.stream()
                .anyMatch(key -> key.stream()
                        .anyMatch(column ->
                                joined.contains(column) && !table.exposure().isTenant(column)))) {
            return true;
        }
        if (isTarget(table, joined)) {
            return false;
        }
        return facts.joins(table).stream().anyMatch(join -> joined.containsAll(join.columns()))
                || (!keys.isEmpty() && joined.stream().noneMatch(column -> mayIdentify(column, table)));
    }

    /** Whether another table of the query is declared to join one row of this one by these columns. */
    private boolean isTarget(Reference table, Set<String> joined) {
        return block.sources.stream()
                .flatMap(other -> other.table == null ? Stream.empty() : facts.joins(other.table).stream())
                .anyMatch(
                        join -> join.target().equals(table.shape().name()) && joined.containsAll(join.targetColumns()));
    }

    /** {@code code} and {@code country_code} may identify a row of {@code countries}. {@code order_id} does not identify one of {@code order_items}. */
    private static boolean mayIdentify(String column, Reference table) {
        Matcher name = IDENTIFIER.matcher(Name.asciiLower(column));
        if (!name.matches()) {
            return false;
        }
        String noun = name.group(1).replaceFirst("y$", "");
        return noun.isEmpty()
                || Name.asciiLower(table.shape().name().table())
                        .matches(".*" + Pattern.quote(noun) + "(y|ies|e?s)?(_?(dim|history|snapshot))?");
    }
}
