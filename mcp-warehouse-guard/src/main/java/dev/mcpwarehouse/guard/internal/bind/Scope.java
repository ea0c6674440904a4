package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.internal.tree.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that one query brings in, above those of the queries around it. */
final class Scope {
    /** Whether the aliases of the select list can be named here. */
    enum Aliases {
        UNSEEN,
        AFTER_COLUMNS,
        /** Engines differ on which wins, so both count. */
        BESIDE_COLUMNS
    }

    final @Nullable Scope parent;
    final List<Relation> relations = new ArrayList<>(2);
    final Map<String, List<Field>> aliases = new HashMap<>();
    final Map<String, Cte> ctes = new HashMap<>();

    /** The variables of a lambda. */
    final Set<String> variables = new HashSet<>();

    private final Map<String, List<Relation>> byLabel = new HashMap<>();

    /** What {@code *} stands for. */
    Columns star = new Columns(List.of(), null);

    /** The query whose FROM this is. */
    Query.@Nullable Select select;

    Aliases aliasesSeen = Aliases.UNSEEN;

    /** Whether the engine may look past a name that is found here, as where a relation is not yet or no longer in sight. */
    boolean porous;

    /** Whether some relations are kept here though a join or an alias has put them out of sight. */
    boolean hides;

    /** Whether any word may stand before a column's name. */
    boolean qualifiesFreely;

    /** Whether a name that is found nowhere may still be right. */
    boolean lenient;

    Scope(@Nullable Scope parent) {
        this.parent = parent;
    }

    void add(Relation relation, Keys keys) {
        relations.add(relation);
        if (!relation.label().isEmpty()) {
            byLabel.computeIfAbsent(
                            keys.of(relation.label().get(relation.label().size() - 1)), none -> new ArrayList<>(1))
                    .add(relation);
        }
    }

    List<Relation> labelled(String key) {
        return byLabel.getOrDefault(key, List.of());
    }

    /** Forgets the relations from an index on, whose columns a PIVOT has replaced. */
    void dropFrom(int index, Keys keys) {
        List<Relation> kept = List.copyOf(relations.subList(0, index));
        relations.clear();
        byLabel.clear();
        kept.forEach(relation -> add(relation, keys));
    }

    @Nullable
    Cte cte(String key) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Cte cte = scope.ctes.get(key);
            if (cte != null && cte.visible) {
                return cte;
            }
        }
        return null;
    }
}
