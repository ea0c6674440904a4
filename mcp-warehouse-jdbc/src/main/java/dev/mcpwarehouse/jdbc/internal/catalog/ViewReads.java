package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.catalog.TableKind;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out what each view of a catalog reads. */
public final class ViewReads {
    private ViewReads() {}

    /** Returns a catalog in which each view has what its definition {@linkplain Table#reads reads}. One that may read anything reads every stored column. */
    public static Catalog addTo(Catalog catalog, Ddl ddl) {
        Dialect dialect = catalog.dialect();
        Guard guard = Guard.of(
                dialect,
                Policy.builder()
                        .schemas(dialect.has(Syntax.CATALOGS) ? "*.*" : "*")
                        .build(),
                catalog.with(ddl).asTables());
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
                                .toList())
                .with(ddl);
    }
}
