package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.catalog.TableKind;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A catalog in the guard's terms. */
public final class Shapes {
    private Shapes() {}

    public static Tables of(Catalog catalog, Ddl ddl) {
        return Tables.of(catalog.tables().stream().map(Shapes::shape).toList(), withEveryView(ddl, catalog));
    }

    /** Returns a catalog in which each view has what its definition {@linkplain Table#reads reads}. One that may read anything reads every stored column. */
    public static Catalog withReads(Catalog catalog, Ddl ddl) {
        Dialect dialect = catalog.dialect();
        Guard guard = Guard.of(
                dialect,
                Policy.builder()
                        .schemas(dialect.has(Syntax.CATALOGS) ? "*.*" : "*")
                        .build(),
                of(catalog, ddl));
        Map<TableName, Set<String>> everything = catalog.tables().stream()
                .filter(table -> table.kind() != TableKind.VIEW)
                .collect(Collectors.toUnmodifiableMap(
                        Table::name,
                        table -> table.columns().stream().map(Column::name).collect(toSet())));
        return Catalog.of(
                dialect,
                catalog.tables().stream()
                        .map(table -> table.toBuilder()
                                .reads(guard.reads(table.name()).orElse(everything))
                                .build())
                        .toList());
    }

    /** A view of which the engine tells nothing may read anything. */
    private static Ddl withEveryView(Ddl ddl, Catalog catalog) {
        Ddl.Builder all = ddl.toBuilder();
        for (Table table : catalog.tables()) {
            boolean isView = table.kind() == TableKind.VIEW || table.kind() == TableKind.MATERIALIZED_VIEW;
            if (isView && table.reads().isEmpty() && !ddl.views().containsKey(table.name())) {
                all.view(table.name(), "");
            }
        }
        return all.build();
    }

    private static TableShape shape(Table table) {
        TableShape.Builder shape = TableShape.builder(table.name()).primaryKey(table.primaryKey());
        table.columns().forEach(column -> shape.column(column.name(), column.type(), column.nullable()));
        table.uniqueKeys().forEach(shape::uniqueKey);
        table.foreignKeys()
                .forEach(key -> shape.join(new TableShape.Join(key.columns(), key.target(), key.targetColumns())));
        table.partitionOf().ifPresent(shape::partitionOf);
        table.reads().forEach(shape::reads);
        return shape.build();
    }
}
