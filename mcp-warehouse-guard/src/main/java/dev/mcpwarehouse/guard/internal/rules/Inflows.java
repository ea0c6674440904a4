package dev.mcpwarehouse.guard.internal.rules;

import static java.util.Objects.requireNonNull;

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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tells which rules a view or an inheriting table would get around, because it reads true values and rows.
 *
 * <p>Each column, and each table's choice of rows, is a node. A rule starts at the nodes that it protects, and flows to every node
 * that is computed from them. Rules that the same scope lifts travel as one, so the work grows with the definitions alone, and
 * does not depend on who asks.
 */
final class Inflows {
    /** The column name of the node that stands for a table's choice of rows. */
    private static final String ROWS = "";

    enum Kind {
        MASK,
        FILTER,
        SCOPE
    }

    /** A kind of rule, and the scope that sets it aside. */
    record Rule(Kind kind, Optional<String> liftedBy) {}

    /**
     * Why a rule reaches a node.
     *
     * @param source the protected column or table, or why anything may be read
     */
    record Cause(String source, boolean isUnknown) {
        Cause because(String words) {
            return isUnknown ? this : new Cause(words + source, false);
        }
    }

    private static final class Vertex {
        /** From other tables. */
        final Map<Rule, Cause> incoming = new HashMap<>(0);

        /** Those, and the table's own. */
        final Map<Rule, Cause> outgoing = new HashMap<>(0);

        final List<Vertex> readers = new ArrayList<>(0);
        boolean isCopy = true;
    }

    private final Policy policy;
    private final Names names;
    private final Definitions definitions;
    private final Function<TableName, TableRules> rules;
    private final Map<ColumnName, Vertex> vertices = new HashMap<>();

    /** Follows the definitions behind some tables. */
    Inflows(
            Stream<TableShape> tables,
            Policy policy,
            Names names,
            Definitions definitions,
            Function<TableName, TableRules> rules) {
        this.policy = policy;
        this.names = names;
        this.definitions = definitions;
        this.rules = rules;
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
            return new Vertex();
        });
    }

    private void link(ColumnName node, Definition definition, Deque<ColumnName> open) {
        Vertex vertex = requireNonNull(vertices.get(node));
        Stream<ColumnName> sources;
        if (node.column().equals(ROWS)) {
            sources = Stream.concat(
                    definition.choice().stream(),
                    definition.reads().stream().map(table -> new ColumnName(table, ROWS)));
            String why = definition.unknown();
            if (why != null) {
                policy.masks()
                        .values()
                        .forEach(mask ->
                                vertex.incoming.put(new Rule(Kind.MASK, mask.liftedBy()), new Cause(why, true)));
                policy.rowFilters()
                        .values()
                        .forEach(filter ->
                                vertex.incoming.put(new Rule(Kind.FILTER, filter.liftedBy()), new Cause(why, true)));
            }
        } else {
            Field.Lineage lineage = definition.columns().apply(node.column());
            vertex.isCopy = lineage.isCopy();
            sources = lineage.sources().stream();
        }
        sources.forEach(source -> vertex(source, open).readers.add(vertex));
        // A parent gives its children's rows, and a child's rows are its parent's. A column stays the same column
        // throughout.
        for (TableName relative : names.relatives(node.table())) {
            protect(new ColumnName(relative, node.column()), vertex.incoming, false);
        }
        vertex.outgoing.putAll(vertex.incoming);
        protect(node, vertex.outgoing, true);
    }

    /** Adds the rules that name a node. They go by pattern, since the catalog lacks what the role cannot read. */
    private void protect(ColumnName node, Map<Rule, Cause> into, boolean withScopes) {
        TableRules table = rules.apply(node.table());
        if (node.column().equals(ROWS)) {
            Cause cause = new Cause(node.table().toString(), false);
            table.filters()
                    .forEach(filter ->
                            into.put(new Rule(Kind.FILTER, filter.rule().liftedBy()), cause));
            table.scopes().stream()
                    .filter(scope -> withScopes)
                    .forEach(scope -> into.put(new Rule(Kind.SCOPE, Optional.of(scope)), cause));
            return;
        }
        for (TableRules.Masking mask : table.masks()) {
            if (mask.covers(node.column(), names.dialect())
                    || mask.columns().contains(node.column())
                    || definitions.generatedFrom(node).stream()
                            .anyMatch(source -> mask.covers(source, names.dialect()))) {
                into.put(new Rule(Kind.MASK, mask.rule().liftedBy()), new Cause(node.toString(), false));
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
                for (Map.Entry<Rule, Cause> rule : List.copyOf(source.outgoing.entrySet())) {
                    reader.incoming.putIfAbsent(rule.getKey(), rule.getValue());
                    reader.outgoing.putIfAbsent(rule.getKey(), rule.getValue());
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

    Optional<Cause> into(ColumnName column, Kind kind, Set<String> scopes) {
        Vertex vertex = vertices.get(column);
        return vertex == null || vertex.incoming.isEmpty()
                ? Optional.empty()
                : vertex.incoming.entrySet().stream()
                        .filter(rule -> rule.getKey().kind() == kind
                                && Restriction.applies(rule.getKey().liftedBy(), scopes))
                        .map(Map.Entry::getValue)
                        .min(Comparator.comparing(Cause::source));
    }

    /** Whether a column holds its source's values unchanged. */
    boolean isCopy(ColumnName column) {
        Vertex vertex = vertices.get(column);
        return vertex == null || vertex.isCopy;
    }
}
