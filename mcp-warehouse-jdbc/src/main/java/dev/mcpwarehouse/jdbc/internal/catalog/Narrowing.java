package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.TableAccess;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes out of a catalog what one caller may not know of: tables, columns, the keys that name them, and row counts. */
final class Narrowing {
    private final Map<TableName, TableAccess> visible = new HashMap<>();
    private final boolean databaseFilters;

    private Narrowing(boolean databaseFilters) {
        this.databaseFilters = databaseFilters;
    }

    static Catalog of(Catalog whole, Guard guard, Grants grants, boolean databaseFilters) {
        Narrowing narrowing = new Narrowing(databaseFilters);
        whole.tables()
                .forEach(table -> guard.access(table.name(), grants)
                        .ifPresent(access -> narrowing.visible.put(table.name(), access)));
        return Catalog.of(
                whole.dialect(),
                whole.tables().stream()
                        .filter(table -> narrowing.visible.containsKey(table.name()))
                        .map(narrowing::narrow)
                        .toList());
    }

    private Table narrow(Table table) {
        TableAccess access = requireNonNull(visible.get(table.name()));
        boolean filtered = access.isFiltered() || databaseFilters;
        boolean masked = table.columns().stream()
                .anyMatch(column -> access.mask(column.name()).isPresent());
        List<ForeignKey> keys =
                table.foreignKeys().stream().filter(this::joinsRightly).toList();
        if (!filtered
                && !masked
                && keys.size() == table.foreignKeys().size()
                && table.partitionOf().isEmpty()
                && table.reads().isEmpty()) {
            return table;
        }
        return table.toBuilder()
                .columns(table.columns().stream()
                        .map(column ->
                                access.mask(column.name()).map(column::withMask).orElse(column))
                        .filter(column -> column.mask().orElse(null) != Mask.Kind.HIDE)
                        .toList())
                .primaryKey(hashed(table.name(), table.primaryKey()).isPresent() ? table.primaryKey() : List.of())
                .uniqueKeys(table.uniqueKeys().stream()
                        .filter(key -> hashed(table.name(), key).isPresent())
                        .toList())
                .foreignKeys(keys)
                .partitionOf(table.partitionOf().filter(visible::containsKey).orElse(null))
                .reads(Map.of())
                .estimatedRows(filtered ? -1 : table.estimatedRows().orElse(-1))
                .build();
    }

    /** A key on a masked column would lead a model to a join that matches the wrong rows, unless both sides are hashed. */
    private boolean joinsRightly(ForeignKey key) {
        Optional<List<Boolean>> own = hashed(key.table(), key.columns());
        return own.isPresent() && own.equals(hashed(key.target(), key.targetColumns()));
    }

    /** Which of some columns are hashed, or nothing if one is hidden or has another mask. */
    private Optional<List<Boolean>> hashed(TableName table, List<String> columns) {
        TableAccess access = visible.get(table);
        return access == null
                        || columns.stream()
                                .anyMatch(column -> access.mask(column).orElse(Mask.Kind.HASH) != Mask.Kind.HASH)
                ? Optional.empty()
                : Optional.of(columns.stream()
                        .map(column -> access.mask(column).isPresent())
                        .toList());
    }
}
