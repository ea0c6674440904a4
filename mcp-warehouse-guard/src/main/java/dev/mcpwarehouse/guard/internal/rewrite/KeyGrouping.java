package dev.mcpwarehouse.guard.internal.rewrite;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.bind.Meanings;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.internal.tree.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Some engines let a query that groups by a table's primary key select the table's other columns. A subquery has no
 * key, so those columns join the grouping, which changes no group.
 */
final class KeyGrouping {
    private static final Set<String> WITHOUT_EQUALITY =
            Set.of("json", "jsonpath", "xml", "point", "line", "lseg", "box", "path", "polygon", "circle");

    private final References references;
    private final Dialect dialect;
    private final IdentityHashMap<Reference, Set<String>> named = new IdentityHashMap<>();

    KeyGrouping(Query query, References references, Dialect dialect) {
        this.references = references;
        this.dialect = dialect;
        if (dialect.has(Syntax.KEY_GROUPING)) {
            query.walk(node -> note(node, named));
        }
    }

    private void note(Node node, Map<Reference, Set<String>> columns) {
        if (node instanceof Expr.Column column) {
            for (Meanings.Direct direct : references.meanings().direct(column)) {
                columns.computeIfAbsent(requireNonNull(references.of(direct.table())), none -> new HashSet<>())
                        .add(direct.column());
            }
        }
    }

    /** Returns the keys that a query's GROUP BY needs beside its own. */
    @SuppressWarnings("ReferenceEquality") // Two queries may say the same.
    List<Expr> furtherKeys(Query.Select select) {
        Clause group = Clause.find(select.clauses(), Clause.Kind.GROUP);
        if (group == null || group.tail() != null || !dialect.has(Syntax.KEY_GROUPING)) {
            return List.of();
        }
        // Only a key outside ROLLUP and its kin is in every grouping set. A column inside them must stay there alone.
        IdentityHashMap<Reference, Set<String>> always = new IdentityHashMap<>();
        IdentityHashMap<Reference, Set<String>> sometimes = new IdentityHashMap<>();
        for (Expr key : group.items()) {
            meant(key, select).forEach(column -> note(column, always));
            if (key instanceof Phrase sets) {
                sets.walk(part -> meant(part, select).forEach(column -> note(column, sometimes)));
            }
        }
        List<Expr> further = new ArrayList<>();
        always.keySet().stream()
                .sorted(Comparator.comparing(
                        reference -> reference.node().name().get(0).place().start()))
                .forEach(reference -> {
                    Set<String> grouped = requireNonNull(always.get(reference));
                    List<String> key = reference.shape().primaryKey();
                    if (reference.select() != select
                            || !reference.exposure().isRestricted()
                            || key.isEmpty()
                            || !key.stream()
                                    .allMatch(column -> grouped.contains(column)
                                            && reference.unmasked(column).isPresent())) {
                        return;
                    }
                    boolean star = select.items().stream().anyMatch(item -> item.value() instanceof Expr.Star);
                    reference
                            .exposure()
                            .visibleColumns()
                            .filter(column -> (star
                                            || named.getOrDefault(reference, Set.of())
                                                    .contains(column.name()))
                                    && !grouped.contains(column.name())
                                    && !sometimes
                                            .getOrDefault(reference, Set.of())
                                            .contains(column.name())
                                    && !WITHOUT_EQUALITY.contains(
                                            column.typeName().replaceAll("^_|\\[]", "")))
                            .forEach(column -> further.add(Expr.Column.of(
                                    reference.node().label().at(Place.NONE), Name.of(column.name(), dialect))));
                });
        return further;
    }

    /** The columns that a key stands for: itself, those in its brackets, or the item that has its position or alias. */
    private Stream<Node> meant(Node key, Query.Select select) {
        if (key instanceof Expr.Group group) {
            return group.items().stream().flatMap(item -> meant(item, select));
        } else if (key instanceof Expr.Literal position
                && position.count() > 0
                && position.count() <= select.items().size()) {
            List<Query.Item> before = select.items().subList(0, (int) position.count());
            return before.stream().anyMatch(item -> item.value() instanceof Expr.Star)
                    ? Stream.empty()
                    : Stream.of(before.get(before.size() - 1).value());
        } else if (key instanceof Expr.Column column
                && column.parts().size() == 1
                && references.meanings().direct(column).isEmpty()) {
            String name = column.parts().get(0).stored(dialect);
            return select.items().stream()
                    .filter(item ->
                            Name.stored(item.aliases(), dialect).stream().anyMatch(name::equalsIgnoreCase))
                    .limit(1)
                    .map(Query.Item::value);
        }
        return Stream.of(key);
    }
}
