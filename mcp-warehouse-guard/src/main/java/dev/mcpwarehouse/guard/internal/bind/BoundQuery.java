package dev.mcpwarehouse.guard.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.verdict.Account;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A query whose names have meanings, and the graph of its values. */
public final class BoundQuery {
    final Query query;
    private final Rows rows;
    private final Meanings meanings;

    BoundQuery(Query query, Rows rows, Meanings meanings) {
        this.query = query;
        this.rows = rows;
        this.meanings = meanings;
    }

    public Meanings meanings() {
        return meanings;
    }

    /** The result's columns. If {@link #hasUnknownOutputs}, the last stands for the rest. */
    public List<Field> outputs() {
        return rows.columns().all();
    }

    public boolean hasUnknownOutputs() {
        return rows.columns().rest != null;
    }

    /** The outputs that have a stored name, or else, unless only those are wanted, all that could have it. */
    public List<Field> outputs(String name, boolean certainOnly) {
        return certainOnly
                ? rows.columns().named(meanings.keys.of(name), meanings.keys)
                : rows.columns().find(name, meanings.keys);
    }

    /** What decides which rows there are, and their order. */
    public Field choice() {
        return rows.choice();
    }

    /** How many columns the query's references to tables have in all. */
    public int width() {
        return meanings.storedFields.size();
    }

    /** Follows the graph from the result down to the stored columns, which come in the order of the text. */
    public Map<ColumnName, Set<Account.Use>> uses() {
        Map<Field, Set<Account.Use>> uses = new HashMap<>();
        Deque<Field.Input> open = new ArrayDeque<>();
        outputs().forEach(output -> open.add(new Field.Input(output, Account.Use.SHOWN)));
        open.add(new Field.Input(choice(), Account.Use.SHOWN));
        while (!open.isEmpty()) {
            Field.Input next = open.remove();
            Account.Use use = requireNonNull(next.use());
            if (uses.computeIfAbsent(next.field(), none -> EnumSet.noneOf(Account.Use.class))
                    .add(use)) {
                for (Field.Input input : next.field().inputs) {
                    open.add(input.use() != null ? input : new Field.Input(input.field(), use));
                }
            }
        }
        Map<ColumnName, Set<Account.Use>> stored = new LinkedHashMap<>();
        for (Field field : meanings.storedFields) {
            stored.computeIfAbsent(requireNonNull(field.stored), none -> EnumSet.noneOf(Account.Use.class))
                    .addAll(uses.getOrDefault(field, Set.of()));
        }
        stored.values().removeIf(Set::isEmpty);
        return stored;
    }
}
