package dev.mcpwarehouse.jdbc.catalog;

import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;

/** A catalog in the guard's terms. */
final class Shapes {
    private Shapes() {}

    static Tables of(Catalog catalog, Ddl ddl) {
        return Tables.of(catalog.tables().stream().map(Shapes::shape).toList(), withEveryView(ddl, catalog));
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
