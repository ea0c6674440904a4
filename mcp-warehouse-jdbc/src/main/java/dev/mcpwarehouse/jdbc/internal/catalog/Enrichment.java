package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds to the database's own catalog what dbt and the operator know. What the database lacks is never added. */
final class Enrichment {
    /** Joins whose target no key and no test shows to be unique. A metric does not follow them. */
    final Set<ForeignKey> doubtful = new HashSet<>();

    final List<String> faults = new ArrayList<>();

    /** Whether the manifest has models, and none of them is in the database. */
    final boolean knowsNoModel;

    private final Map<TableName, Table> tables = new LinkedHashMap<>();
    private final Map<String, List<TableName>> byName = new HashMap<>();

    /** A column that {@code choosesRows} gets no list of values, since it would name those of other callers. */
    Enrichment(List<Table> stored, DbtManifest manifest, Map<String, String> joins, Predicate<String> choosesRows) {
        for (Table table : stored) {
            tables.put(table.name(), table);
            if (!manifest.models.isEmpty() || !joins.isEmpty()) {
                byName.computeIfAbsent(DbtManifest.key(table.name().table()), name -> new ArrayList<>(1))
                        .add(table.name());
            }
        }
        manifest.models.values().forEach(model -> find(model).ifPresent(table -> describe(table, model)));
        tables.replaceAll((name, table) -> withoutValues(table, choosesRows));
        knowsNoModel = !manifest.models.isEmpty()
                && manifest.models.values().stream()
                        .noneMatch(model -> find(model).isPresent());
        if (knowsNoModel) {
            faults.add(
                    "No model of the dbt manifest is a table that the role can read. Was it built for another target?");
        }
        joins.forEach(this::declare);
        for (DbtManifest.Relationship each : manifest.relationships) {
            find(each.from())
                    .flatMap(from -> find(each.to())
                            .flatMap(to -> join(from, each.columns(), to, each.fields()))
                            .filter(key -> add(key) && !isKey(key)))
                    .ifPresent(doubtful::add);
        }
    }

    List<Table> tables() {
        return List.copyOf(tables.values());
    }

    private Optional<Table> find(DbtManifest.Model model) {
        List<String> wanted = model.relation();
        return byName.getOrDefault(wanted.get(2), List.of()).stream()
                .filter(name -> name.schema().equalsIgnoreCase(wanted.get(1))
                        && (name.catalog() == null || name.catalog().equalsIgnoreCase(wanted.get(0))))
                .findFirst()
                .map(tables::get);
    }

    private void describe(Table table, DbtManifest.Model model) {
        List<Column> columns = table.columns().stream()
                .map(column -> {
                    String key = DbtManifest.key(column.name());
                    return column.withDescription(
                                    both(column.description(), model.columns().getOrDefault(key, "")))
                            .withValues(model.values().getOrDefault(key, column.values()));
                })
                .toList();
        tables.put(
                table.name(),
                table.toBuilder()
                        .description(both(table.description(), model.description()))
                        .columns(columns)
                        .primaryKey(
                                table.primaryKey().isEmpty() ? stored(table, model.primaryKey()) : table.primaryKey())
                        .uniqueKeys(Stream.concat(
                                        table.uniqueKeys().stream(),
                                        model.unique().stream()
                                                .map(key -> stored(
                                                        table,
                                                        key.stream().sorted().toList())))
                                .toList())
                        .build());
    }

    /** The stored spellings of some columns, or none if one of them is missing. */
    private static List<String> stored(Table table, List<String> columns) {
        List<String> found = columns.stream()
                .flatMap(name -> table.column(name).stream())
                .map(Column::name)
                .toList();
        return found.size() == columns.size() ? found : List.of();
    }

    static Table withoutValues(Table table, Predicate<String> choosesRows) {
        Predicate<Column> tells = column -> !column.values().isEmpty() && choosesRows.test(column.name());
        return table.columns().stream().noneMatch(tells)
                ? table
                : table.toBuilder()
                        .columns(table.columns().stream()
                                .map(column -> tells.test(column) ? column.withValues(List.of()) : column)
                                .toList())
                        .build();
    }

    private static String both(String comment, String documented) {
        return documented.contains(comment.strip()) ? documented.strip() : (comment + " " + documented).strip();
    }

    private void declare(String many, String one) {
        TypedName from = TypedName.parse(many);
        TypedName to = TypedName.parse(one);
        owner(from)
                .flatMap(table ->
                        owner(to).flatMap(target -> join(table, List.of(from.last()), target, List.of(to.last()))))
                .ifPresentOrElse(
                        this::add,
                        () -> faults.add(
                                "The join of " + many + " to " + one
                                        + " names a table or a column that the role cannot read. Write each side as schema.table.column."));
    }

    private Optional<Table> owner(TypedName column) {
        if (!column.isQualified()) {
            return Optional.empty();
        }
        TypedName table = column.withoutLast();
        List<TableName> fits = byName.getOrDefault(DbtManifest.key(table.last()), List.of()).stream()
                .filter(name -> table.fits(name, (part, stored) -> part.text().equalsIgnoreCase(stored)))
                .toList();
        return fits.size() == 1 ? Optional.ofNullable(tables.get(fits.get(0))) : Optional.empty();
    }

    private static Optional<ForeignKey> join(Table from, List<String> columns, Table to, List<String> fields) {
        List<String> own = stored(from, columns);
        List<String> target = stored(to, fields);
        return own.isEmpty() || own.size() != target.size()
                ? Optional.empty()
                : Optional.of(ForeignKey.of(from.name(), own, to.name(), target));
    }

    private boolean isKey(ForeignKey key) {
        Table target = requireNonNull(tables.get(key.target()));
        return Stream.concat(Stream.of(target.primaryKey()), target.uniqueKeys().stream())
                .anyMatch(unique -> Set.copyOf(unique).equals(Set.copyOf(key.targetColumns())));
    }

    /** Returns whether the join is new. */
    private boolean add(ForeignKey key) {
        Table table = requireNonNull(tables.get(key.table()));
        if (table.foreignKeys().contains(key)) {
            return false;
        }
        tables.put(
                key.table(),
                table.toBuilder()
                        .foreignKeys(Stream.concat(table.foreignKeys().stream(), Stream.of(key))
                                .toList())
                        .build());
        return true;
    }
}
