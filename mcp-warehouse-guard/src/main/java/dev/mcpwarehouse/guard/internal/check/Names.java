package dev.mcpwarehouse.guard.internal.check;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.NameCase;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which table or column a name means, whoever may read it. Immutable. */
public final class Names {
    private final Dialect dialect;
    private final @Nullable Map<TableName, TableShape> catalog;
    private final Map<TableName, List<TableName>> partitions = new HashMap<>();
    private final Map<TableName, List<TableName>> children = new HashMap<>();
    private final List<String> defaultSchema;
    private final Ddl ddl;
    private final boolean knowsColumns;

    /** In lower case. Null where the database's functions are not known. */
    private final @Nullable Set<String> functions;

    public Names(Dialect dialect, Policy policy, @Nullable Tables tables) {
        this.dialect = dialect;
        List<TableShape> shapes = tables == null ? List.of() : tables.all();
        Map<TableName, TableShape> index = new LinkedHashMap<>();
        shapes.forEach(shape -> index.put(key(shape.name()), shape));
        catalog = tables == null ? null : index;
        for (TableShape shape : shapes) {
            lineage(shape.name()).stream()
                    .skip(1)
                    .forEach(above -> partitions
                            .computeIfAbsent(above, none -> new ArrayList<>())
                            .add(shape.name()));
        }
        knowsColumns = shapes.stream().anyMatch(shape -> !shape.columns().isEmpty());
        Optional<Ddl> given = Optional.ofNullable(tables).flatMap(Tables::ddl);
        ddl = given.orElse(Ddl.none());
        functions = given.map(known -> known.functions().keySet().stream()
                        .map(name -> name.table().toLowerCase(Locale.ROOT))
                        .collect(toSet()))
                .orElse(null);
        ddl.parents()
                .forEach((child, parents) ->
                        parents.forEach(parent -> children.computeIfAbsent(parent, none -> new ArrayList<>())
                                .add(child)));
        List<String> first = policy.schemas().stream()
                .flatMap(schema -> schema.literal(dialect).stream())
                .findFirst()
                .orElse(List.of());
        defaultSchema = shapes.stream()
                .map(shape -> shape.name().schemaParts())
                .filter(stored -> same(stored, first))
                .findFirst()
                .orElse(first);
    }

    public Dialect dialect() {
        return dialect;
    }

    /** The parts of the schema that unqualified names mean, or none. */
    public List<String> defaultSchema() {
        return defaultSchema;
    }

    /** How many parts a table's full name has. */
    public int parts() {
        return dialect.has(Syntax.CATALOGS) ? 3 : 2;
    }

    public boolean hasCatalog() {
        return catalog != null;
    }

    /** Whether the guard was told of any column at all. */
    public boolean knowsColumns() {
        return knowsColumns;
    }

    public Ddl ddl() {
        return ddl;
    }

    /** Returns whether a user of the database may have a function of some name, in any schema. */
    boolean mayHaveFunction(String name) {
        return functions == null || functions.contains(name.toLowerCase(Locale.ROOT));
    }

    /** Returns a table's name for the SQL that runs. */
    public List<Name> path(TableName table) {
        // As one name, it cannot be taken for a path that starts at one of the caller's aliases.
        if (dialect.has(Syntax.PATH_NAMES)) {
            return List.of(new Name(table.toString(), true, Place.NONE));
        }
        List<Name> path = new ArrayList<>(3);
        dialect.home().ifPresent(home -> path.add(Name.of(home, dialect)));
        table.parts().forEach(part -> path.add(Name.of(part, dialect)));
        return path;
    }

    /** The same in the place of a name that a query gave it. PostgreSQL itself checks the name of a database before it. */
    public List<Name> path(TableName table, List<Name> typed) {
        List<Name> path = new ArrayList<>(path(table));
        if (hasDatabase(typed.size()) && path.size() == parts()) {
            path.add(0, typed.get(0));
        }
        path.replaceAll(part -> part.at(
                new Place(typed.get(0).place().start(), Name.last(typed).place().end())));
        return path;
    }

    private boolean hasDatabase(int size) {
        return size == parts() + 1 && dialect.has(Syntax.ONE_DATABASE);
    }

    /** Drops the first part of a name if it is only that of the database. */
    public List<String> withoutHome(List<String> name) {
        boolean home = name.size() > parts()
                && same(name.subList(0, 1), dialect.home().stream().toList());
        return home || hasDatabase(name.size()) ? name.subList(1, name.size()) : name;
    }

    /** Returns whether a name in stored spelling is a table's, in full or without its first parts. */
    public boolean endsWith(TableName table, List<String> name) {
        List<String> parts = table.parts();
        return name.size() <= parts.size() && same(parts.subList(parts.size() - name.size(), parts.size()), name);
    }

    /** Returns whether a name stands for every table with a prefix. */
    public boolean isWildcard(TableName table) {
        return dialect.has(Syntax.WILDCARD_TABLES) && table.table().contains("*");
    }

    /** Returns the table that a query names, in stored spelling. */
    public Optional<TableName> table(List<Name> name) {
        List<String> typed = withoutHome(Name.stored(name, dialect));
        int missing = parts() - typed.size();
        if (missing < 0 || missing > defaultSchema.size()) {
            return Optional.empty();
        }
        List<String> all = Stream.concat(defaultSchema.stream().limit(missing), typed.stream())
                .toList();
        TableName table =
                TableName.of(all.size() == 3 ? all.get(0) : null, all.get(all.size() - 2), all.get(all.size() - 1));
        return catalog == null || isWildcard(table)
                ? Optional.of(table)
                : shape(table).map(TableShape::name);
    }

    public Optional<TableShape> shape(TableName name) {
        return Optional.ofNullable(catalog == null ? null : catalog.get(key(name)));
    }

    public Collection<TableShape> shapes() {
        return catalog == null ? List.of() : catalog.values();
    }

    /** A table, and the tables that it is a partition of, nearest first. */
    public List<TableName> lineage(TableName name) {
        List<TableName> lineage = new ArrayList<>(1);
        for (TableName table = name; !lineage.contains(table); ) {
            lineage.add(table);
            table = shape(table).flatMap(TableShape::partitionOf).orElse(table);
        }
        return lineage;
    }

    /** The partitions of a table, at any depth. */
    public List<TableName> partitions(TableName name) {
        return partitions.getOrDefault(name, List.of());
    }

    /** The tables that inherit from a table, at any depth. */
    public Set<TableName> heirs(TableName name) {
        return reachable(name, table -> children.getOrDefault(table, List.of()));
    }

    /** The tables that share rows with a table: its partitions and heirs, and those that it or an heir inherits from. */
    public Set<TableName> relatives(TableName name) {
        Set<TableName> relatives = heirs(name);
        for (TableName holder :
                Stream.concat(Stream.of(name), relatives.stream()).toList()) {
            relatives.addAll(reachable(holder, table -> ddl.parents().getOrDefault(table, Set.of())));
        }
        relatives.addAll(partitions(name));
        relatives.remove(name);
        return relatives;
    }

    private static Set<TableName> reachable(TableName start, Function<TableName, Collection<TableName>> next) {
        Set<TableName> found = new HashSet<>();
        for (Deque<TableName> open = new ArrayDeque<>(next.apply(start)); !open.isEmpty(); ) {
            TableName table = open.pop();
            if (found.add(table)) {
                open.addAll(next.apply(table));
            }
        }
        return found;
    }

    public Optional<TableShape.Column> column(TableShape table, Name name) {
        String typed = name.stored(dialect);
        boolean caseless = dialect.nameCase() == NameCase.IGNORED || dialect.has(Syntax.CASELESS_COLUMNS);
        return table.columns().stream()
                .filter(column -> caseless
                        ? column.name().equalsIgnoreCase(typed)
                        : column.name().equals(typed))
                .findFirst();
    }

    /** Returns whether the engine takes two stored names for the same. */
    public boolean same(List<String> one, List<String> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size())
                        .allMatch(i -> key(one.get(i), dialect).equals(key(other.get(i), dialect)));
    }

    /** Returns a stored name in the form in which two that the engine takes for the same are equal. */
    private static String key(String stored, Dialect dialect) {
        return dialect.nameCase() == NameCase.IGNORED ? stored.toLowerCase(Locale.ROOT) : stored;
    }

    private TableName key(TableName name) {
        String catalog = name.catalog();
        return dialect.nameCase() != NameCase.IGNORED
                ? name
                : TableName.of(
                        catalog == null ? null : key(catalog, dialect),
                        key(name.schema(), dialect),
                        key(name.table(), dialect));
    }
}
