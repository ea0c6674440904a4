package dev.mcpwarehouse.guard.internal.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.views.Definition;
import dev.mcpwarehouse.guard.internal.views.Definitions;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which rules a view, a model or an inheriting table would get around, because it reads true values and rows.
 *
 * <p>Each column, and each table's choice of rows, is a node. A rule starts at the nodes that it protects, and flows to every node
 * that is computed from them. Rules that do the same and that the same scope lifts travel as one, so the work grows with the definitions alone, and
 * does not depend on who asks.
 */
final class Inflows {
    /** The column name of the node that stands for a table's choice of rows. */
    private static final String ROWS = "";

    /** Of the node for what may be in any column of a table, by a way that cannot be followed. Only lineage needs it and the next. */
    private static final String ANYWHERE = "\0anywhere";

    /** Of the node that every mask of a table and of its ancestors reaches. */
    private static final String ANCESTRY = "\0ancestry";

    private static final int MOST_STEPS_SHOWN = 12;

    enum Kind {
        MASK,
        FILTER,
        SCOPE
    }

    /** A kind of rule, the scope that sets it aside, and for a mask what it does. */
    record Rule(
            Kind kind, Optional<String> liftedBy, @Nullable Carried mask) {
        static Rule of(Carried mask) {
            return new Rule(Kind.MASK, mask.liftedBy(), mask);
        }
    }

    /**
     * Why a rule reaches a node.
     *
     * @param source the protected column or table, or why anything may be read
     * @param origin the rule, if it is a mask
     * @param last the latest of the nodes that it has passed
     */
    record Cause(
            String source,
            boolean isUnknown,
            TableRules.@Nullable Origin origin,
            @Nullable Step last) {
        Cause(String source, boolean isUnknown) {
            this(source, isUnknown, null, null);
        }

        Cause because(String words) {
            return isUnknown ? this : new Cause(words + source, false);
        }

        private Cause through(ColumnName node) {
            return node.column().equals(ROWS) || node.column().equals(ANCESTRY)
                    ? this
                    : new Cause(source, isUnknown, origin, new Step(node, last));
        }

        /** The source, and the last of the columns after it. */
        String way() {
            Deque<String> steps = new ArrayDeque<>();
            Step step = last;
            for (; step != null && steps.size() < MOST_STEPS_SHOWN; step = step.before) {
                steps.push(
                        step.node.column().equals(ANYWHERE)
                                ? step.node.table() + " (cannot be followed)"
                                : step.node.toString());
            }
            return source
                    + (step == null ? "" : " > ...")
                    + steps.stream().map(each -> " > " + each).collect(joining());
        }
    }

    /** No record, since a long chain must not be hashed or printed. */
    static final class Step {
        final ColumnName node;
        final @Nullable Step before;

        Step(ColumnName node, @Nullable Step before) {
            this.node = node;
            this.before = before;
        }
    }

    private static final class Vertex {
        final ColumnName node;

        /** From other tables. */
        final Map<Rule, Cause> incoming = new LinkedHashMap<>(0);

        /** Those, and the table's own. */
        final Map<Rule, Cause> outgoing = new LinkedHashMap<>(0);

        final List<Vertex> readers = new ArrayList<>(0);

        /** Whether it copies its sources, and whether they copy theirs too. */
        boolean copies = true;

        boolean isCopy = true;

        Vertex(ColumnName node) {
            this.node = node;
        }
    }

    private final Policy policy;
    private final Names names;
    private final Definitions definitions;
    private final Function<TableName, TableRules> rules;
    private final Predicate<TableName> isVouchedFor;
    private final Map<ColumnName, Vertex> vertices = new LinkedHashMap<>();

    /** Follows the definitions behind some tables. */
    Inflows(
            Stream<TableShape> tables,
            Policy policy,
            Names names,
            Definitions definitions,
            Function<TableName, TableRules> rules,
            Predicate<TableName> isVouchedFor) {
        this.policy = policy;
        this.names = names;
        this.definitions = definitions;
        this.rules = rules;
        this.isVouchedFor = isVouchedFor;
        Deque<ColumnName> open = new ArrayDeque<>();
        tables.forEach(table -> {
            vertex(new ColumnName(table.name(), ROWS), open);
            columnsOf(table).forEach(column -> vertex(new ColumnName(table.name(), column), open));
        });
        Map<TableName, Definition> bound = new HashMap<>();
        while (!open.isEmpty()) {
            ColumnName node = open.remove();
            link(node, bound.computeIfAbsent(node.table(), definitions::of), open);
        }
        spread();
    }

    /** An engine lists no columns for a view that is broken for now, so such a view may have any. */
    static List<String> columnsOf(TableShape table) {
        return table.columns().isEmpty()
                ? List.of(Field.UNKNOWN)
                : table.columns().stream().map(TableShape.Column::name).toList();
    }

    private Vertex vertex(ColumnName node, Deque<ColumnName> open) {
        return vertices.computeIfAbsent(node, unseen -> {
            open.add(node);
            return new Vertex(node);
        });
    }

    private void link(ColumnName node, Definition definition, Deque<ColumnName> open) {
        Vertex vertex = requireNonNull(vertices.get(node));
        Stream<ColumnName> sources = switch (node.column()) {
            case ROWS -> rows(vertex, definition);
            case ANYWHERE -> anywhere(vertex, definition);
            case ANCESTRY -> ancestry(vertex, definition);
            default -> column(vertex, definition);
        };
        sources.forEach(source -> vertex(source, open).readers.add(vertex));
        // A parent gives its children's rows, and a child's rows are its parent's. A column stays the same column
        // throughout.
        for (TableName relative : names.relatives(node.table())) {
            protect(new ColumnName(relative, node.column()), vertex.incoming, false);
        }
        vertex.outgoing.putAll(vertex.incoming);
        protect(node, vertex.outgoing, true);
    }

    /** A stored table's rows are its own, whatever chose them. */
    private Stream<ColumnName> rows(Vertex vertex, Definition definition) {
        if (definition.isStored()) {
            return Stream.empty();
        }
        mayReadAnything(vertex, definition);
        return Stream.concat(definition.choice().stream(), nodes(definition.reads().stream(), ROWS));
    }

    private Stream<ColumnName> column(Vertex vertex, Definition definition) {
        ColumnName node = vertex.node;
        Field.Lineage lineage = definition.columns().apply(node.column());
        vertex.copies = lineage.isCopy();
        vertex.isCopy = lineage.isCopy();
        if (!policy.followsLineage()) {
            return lineage.sources().stream();
        }
        boolean isOpaque = definition.unknown() != null
                || !definition.opaque().isEmpty()
                || definition.functions().findAny().isPresent();
        return Stream.of(
                        lineage.sources().stream(),
                        nodes(names.lineage(node.table()).stream().skip(1), node.column()),
                        isOpaque ? nodes(Stream.of(node.table()), ANYWHERE) : Stream.<ColumnName>empty())
                .flatMap(each -> each);
    }

    private Stream<ColumnName> anywhere(Vertex vertex, Definition definition) {
        TableName table = vertex.node.table();
        vertex.copies = false;
        if (definition.unknown() == null) {
            return Stream.concat(definition.opaque().stream(), nodes(definition.functions(), ANYWHERE));
        }
        if (definition.isStored() && isVouchedFor.test(table)) {
            return Stream.empty();
        }
        if (definitions.parents(table).isEmpty() || names.ddl().suspects().contains(table)) {
            mayReadAnything(vertex, definition);
        }
        return nodes(definitions.parents(table).stream(), ANCESTRY);
    }

    private Stream<ColumnName> ancestry(Vertex vertex, Definition definition) {
        Set<TableName> parents = definitions.parents(vertex.node.table());
        if (parents.isEmpty()) {
            mayReadAnything(vertex, definition);
        }
        return nodes(Stream.concat(parents.stream(), definition.reads().stream()), ANCESTRY);
    }

    private static Stream<ColumnName> nodes(Stream<TableName> tables, String column) {
        return tables.map(table -> new ColumnName(table, column));
    }

    private void mayReadAnything(Vertex vertex, Definition definition) {
        String why = definition.unknown();
        if (why != null) {
            Cause cause = new Cause(why, true);
            policy.everyMask().forEach(mask -> vertex.incoming.put(Rule.of(Carried.redact(mask.liftedBy())), cause));
            policy.rowFilters()
                    .values()
                    .forEach(filter -> vertex.incoming.put(new Rule(Kind.FILTER, filter.liftedBy(), null), cause));
        }
    }

    /** Adds the rules that name a node. They go by pattern, since the catalog lacks what the role cannot read. */
    private void protect(ColumnName node, Map<Rule, Cause> into, boolean withScopes) {
        TableRules table = rules.apply(node.table());
        if (node.column().equals(ROWS)) {
            Cause cause = new Cause(node.table().toString(), false);
            table.filters()
                    .forEach(filter ->
                            into.put(new Rule(Kind.FILTER, filter.rule().liftedBy(), null), cause));
            table.scopes().stream()
                    .filter(scope -> withScopes)
                    .forEach(scope -> into.put(new Rule(Kind.SCOPE, Optional.of(scope), null), cause));
            return;
        }
        for (TableRules.Masking mask : table.masks()) {
            if (node.column().equals(ANCESTRY)) {
                if (!mask.columns().isEmpty()
                        || table.shape().columns().isEmpty()
                        || names.ddl().withheld().contains(node.table())) {
                    into.put(
                            Rule.of(Carried.redact(mask.rule().liftedBy())),
                            new Cause(node.table().toString(), false, mask.origin(), null));
                }
            } else if (!node.column().equals(ANYWHERE)
                    && (mask.covers(node.column())
                            || mask.columns().contains(node.column())
                            || definitions.generatedFrom(node).stream().anyMatch(mask::covers))) {
                Carried carried = Carried.of(mask.rule(), node);
                // Without lineage, it matters only that some mask arrives.
                into.put(
                        Rule.of(
                                !policy.followsLineage()
                                        ? Carried.redact(carried.liftedBy())
                                        : mask.origin().isMeant().test(node.column()) ? carried : carried.computed()),
                        new Cause(node.toString(), false, mask.origin(), null));
            }
        }
    }

    private void spread() {
        Deque<Vertex> changed = new ArrayDeque<>(vertices.values());
        while (!changed.isEmpty()) {
            Vertex source = changed.remove();
            for (Vertex reader : source.readers) {
                int before = reader.outgoing.size();
                boolean copied = reader.isCopy;
                reader.isCopy &= source.isCopy;
                for (Map.Entry<Rule, Cause> each : List.copyOf(source.outgoing.entrySet())) {
                    Carried mask = each.getKey().mask();
                    Rule rule = mask == null || reader.copies ? each.getKey() : Rule.of(mask.computed());
                    reader.outgoing.putIfAbsent(
                            rule,
                            reader.incoming.computeIfAbsent(
                                    rule, unseen -> each.getValue().through(reader.node)));
                }
                if (reader.outgoing.size() > before || copied != reader.isCopy) {
                    changed.add(reader);
                }
            }
        }
    }

    /** Why a rule of a kind that holds for these scopes reaches a table's choice of rows. */
    Optional<Cause> intoRows(TableName table, Kind kind, Set<String> scopes) {
        return into(new ColumnName(table, ROWS), kind, scopes);
    }

    /** Why a mask that holds for these scopes may be anywhere in a table. */
    Optional<Cause> intoAnyColumn(TableName table, Set<String> scopes) {
        return into(new ColumnName(table, ANYWHERE), Kind.MASK, scopes);
    }

    Optional<Cause> into(ColumnName column, Kind kind, Set<String> scopes) {
        return into(column).entrySet().stream()
                .filter(rule -> rule.getKey().kind() == kind
                        && Restriction.applies(rule.getKey().liftedBy(), scopes))
                .map(Map.Entry::getValue)
                .min(Comparator.comparing(Cause::source));
    }

    /** Every rule that reaches a column from another table. */
    Map<Rule, Cause> into(ColumnName column) {
        Vertex vertex = vertices.get(column);
        return vertex == null ? Map.of() : vertex.incoming;
    }

    /** Whether a column holds its source's values unchanged. */
    boolean isCopy(ColumnName column) {
        Vertex vertex = vertices.get(column);
        return vertex == null || vertex.isCopy;
    }
}
