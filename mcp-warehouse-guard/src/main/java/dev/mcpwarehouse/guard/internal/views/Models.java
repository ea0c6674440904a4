package dev.mcpwarehouse.guard.internal.views;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.internal.bind.Binder;
import dev.mcpwarehouse.guard.internal.bind.BoundQuery;
import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.bind.Meanings;
import dev.mcpwarehouse.guard.internal.bind.TableLookup;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.parse.Parser;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Binds the queries that fill stored tables. The role often cannot read a model's parents, so each model is bound after them, and takes
 * their columns from their own queries. Their names come from a file and not from the database, so they match in any case. Thread-safe.
 */
final class Models {
    /** dbt puts the query of an ephemeral model into each child, as a CTE with this before its name. */
    static final String INLINED = "__dbt__cte__";

    private final Names names;
    private final BiConsumer<Query, Set<TableName>> calls;

    /** Every table that the database or the models know, by the last part of its name in lower case. */
    private final Map<String, List<TableName>> known = new HashMap<>();

    private final Map<TableName, String> queries = new HashMap<>();
    private final Map<TableName, Set<TableName>> parents = new HashMap<>();
    private final Set<TableName> unreadable = new HashSet<>();
    private final Map<TableName, Definition> definitions = new HashMap<>();
    private final Map<TableName, TableLookup.Found> outputs = new HashMap<>();

    /** The last argument adds the functions that a query calls to a set, and refuses one that is not known. */
    Models(
            Names names,
            Map<TableName, Ddl.Model> models,
            Map<String, Set<TableName>> relations,
            BiConsumer<Query, Set<TableName>> calls) {
        this.names = names;
        this.calls = calls;
        if (!models.isEmpty()) {
            relations.forEach((name, tables) -> known.put(name, new ArrayList<>(tables)));
        }
        for (TableName name : models.keySet()) {
            if (spellings(name.parts()).isEmpty()) {
                known.computeIfAbsent(name.table(), none -> new ArrayList<>()).add(name);
                unreadable.add(name);
            }
        }
        models.forEach((name, model) -> spellings(name.parts()).forEach(stored -> {
            if (!model.sql().isBlank() || !model.parents().isEmpty()) {
                queries.put(stored, model.sql());
                parents.put(
                        stored,
                        model.parents().stream()
                                .flatMap(parent -> spellings(parent.parts()).stream())
                                .collect(toSet()));
            }
        }));
    }

    /** The models and sources of which the database tells nothing. */
    Set<TableName> unreadable() {
        return unreadable;
    }

    Set<TableName> parents(TableName table) {
        return parents.getOrDefault(table, Set.of());
    }

    synchronized Optional<Definition> definition(TableName table) {
        if (!queries.containsKey(table)) {
            return Optional.empty();
        }
        // A chain of models may be longer than the stack is deep.
        Set<TableName> begun = new HashSet<>();
        Deque<TableName> open = new ArrayDeque<>(List.of(table));
        while (!open.isEmpty()) {
            TableName model = open.element();
            if (definitions.containsKey(model)) {
                open.pop();
            } else if (begun.add(model)) {
                parents(model).stream()
                        .filter(parent -> queries.containsKey(parent) && !begun.contains(parent))
                        .forEach(open::push);
            } else {
                definitions.put(open.pop(), tryToBind(model));
            }
        }
        return Optional.ofNullable(definitions.get(table));
    }

    private Definition tryToBind(TableName model) {
        String sql = requireNonNull(queries.get(model));
        try {
            return sql.isBlank()
                    ? Definition.unknown("it has no compiled SQL", true)
                    : bind(model, withoutInlined(Parser.definition(sql, names.dialect())));
        } catch (Refusal refusal) {
            return Definition.unknown("the SQL of " + model + " cannot be bound: " + refusal.getMessage(), true);
        } catch (RuntimeException | StackOverflowError e) {
            return Definition.unknown("the guard failed on the SQL of " + model + ": " + e, true);
        }
    }

    /** An ephemeral model has tags of its own, which its copy in a child would lack. */
    private Query withoutInlined(Query query) {
        return query instanceof Query.Statement statement
                ? new Query.Statement(
                        statement.recursive(),
                        statement.ctes().stream()
                                .filter(cte -> !isInlined(cte.name().text()))
                                .toList(),
                        statement.body(),
                        statement.tail())
                : query;
    }

    private boolean isInlined(String name) {
        return name.startsWith(INLINED)
                && spellings(List.of(name)).stream()
                        .anyMatch(model -> !queries.getOrDefault(model, "").isBlank());
    }

    private Definition bind(TableName model, Query query) {
        BoundQuery bound = Binder.bind(query, names.dialect(), new TableLookup() {
            @Override
            public List<Found> find(List<Name> name) {
                return tables(Name.stored(name, names.dialect())).stream()
                        .map(Models.this::found)
                        .toList();
            }

            @Override
            public boolean isLeftToEngine() {
                return true;
            }
        });
        Refusal missing = bound.meanings().missingColumn();
        if (missing != null) {
            throw missing;
        }
        Set<TableName> reads =
                bound.meanings().tables().stream().map(Meanings.TableUse::name).collect(toCollection(HashSet::new));
        calls.accept(query, reads);
        List<String> named = bound.outputs().stream()
                .map(Field::name)
                .filter(name -> !name.isEmpty() && !name.equals(Field.UNKNOWN))
                .toList();
        outputs.put(
                model,
                new TableLookup.Found(
                        model, named, named.size() == bound.outputs().size(), Set.of()));
        return new Definition(columns(model, bound, named), Set.of(), Set.of(), reads, true, null);
    }

    /** A column that the query does not give was filled by an earlier one, and may hold anything that this one reads. */
    private Function<String, Field.Lineage> columns(TableName model, BoundQuery bound, List<String> named) {
        Field.Lineage all = new Field.Lineage(Field.lineage(bound.outputs()).sources(), false);
        Field.Lineage stale = new Field.Lineage(
                bound.meanings().tables().stream()
                        .filter(use -> !use.name().equals(model))
                        .map(use -> new ColumnName(use.name(), Field.UNKNOWN))
                        .collect(toSet()),
                false);
        Function<String, Field.Lineage> sources = column -> {
            if (column.equals(Field.UNKNOWN)) {
                return all;
            }
            List<Field> fields = bound.outputs(column, false);
            return fields.isEmpty() ? stale : Field.lineage(fields);
        };
        List<String> stored = storedColumns(model);
        if (stored.isEmpty() && bound.hasUnknownOutputs()) {
            return column -> {
                synchronized (this) {
                    return sources.apply(column);
                }
            };
        }
        // The bound query is far larger than these, and is let go.
        Map<String, Field.Lineage> byName =
                Stream.concat(stored.stream(), named.stream()).distinct().collect(toMap(name -> name, sources));
        return column -> column.equals(Field.UNKNOWN) ? all : byName.getOrDefault(column, stale);
    }

    /** A query names its database too. A table that nothing lists may still have a mask. */
    private List<TableName> tables(List<String> typed) {
        List<String> name = typed.subList(Math.max(0, typed.size() - names.parts()), typed.size());
        List<TableName> found = spellings(name);
        return found.isEmpty() && name.size() == names.parts()
                ? List.of(TableName.of(
                        name.size() == 3 ? name.get(0) : null, name.get(name.size() - 2), name.get(name.size() - 1)))
                : found;
    }

    private List<TableName> spellings(List<String> name) {
        return known.getOrDefault(name.get(name.size() - 1).toLowerCase(Locale.ROOT), List.of()).stream()
                .filter(table -> {
                    List<String> parts = table.parts();
                    int skipped = parts.size() - name.size();
                    return skipped >= 0
                            && IntStream.range(0, name.size())
                                    .allMatch(i -> parts.get(skipped + i).equalsIgnoreCase(name.get(i)));
                })
                .toList();
    }

    private TableLookup.Found found(TableName table) {
        List<String> stored = storedColumns(table);
        if (!stored.isEmpty() && !names.ddl().withheld().contains(table)) {
            return new TableLookup.Found(
                    table, stored, true, names.ddl().invisible().getOrDefault(table, Set.of()));
        }
        return outputs.getOrDefault(table, new TableLookup.Found(table, stored, false, Set.of()));
    }

    private List<String> storedColumns(TableName table) {
        return names.shape(table).stream()
                .flatMap(shape -> shape.columns().stream())
                .map(TableShape.Column::name)
                .toList();
    }
}
