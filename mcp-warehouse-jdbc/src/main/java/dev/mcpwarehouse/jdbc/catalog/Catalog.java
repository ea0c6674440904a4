package dev.mcpwarehouse.jdbc.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.Tables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of a database at one moment. Immutable and thread-safe. */
public final class Catalog {
    private static final Comparator<Table> BY_NAME = Comparator.comparing(
            Table::name,
            Comparator.comparing((TableName name) -> requireNonNullElse(name.catalog(), ""))
                    .thenComparing(TableName::schema)
                    .thenComparing(TableName::table));

    private final Dialect dialect;
    private final List<Table> tables;
    private final Map<TableName, Table> byName;
    private final Map<TableName, List<ForeignKey>> byTarget;
    private final Ddl ddl;

    private Catalog(Catalog same, Ddl ddl) {
        dialect = same.dialect;
        tables = same.tables;
        byName = same.byName;
        byTarget = same.byTarget;
        this.ddl = ddl;
    }

    private Catalog(Dialect dialect, Collection<Table> tables) {
        byName = new HashMap<>();
        byTarget = new HashMap<>();
        ddl = Ddl.builder().build();
        this.dialect = dialect;
        this.tables = tables.stream().sorted(BY_NAME).toList();
        for (Table table : this.tables) {
            byName.put(table.name(), table);
            for (ForeignKey key : table.foreignKeys()) {
                byTarget.computeIfAbsent(key.target(), target -> new ArrayList<>(1))
                        .add(key);
            }
        }
    }

    /** A catalog of these tables, whose names are written in this dialect. */
    public static Catalog of(Dialect dialect, Collection<Table> tables) {
        return new Catalog(dialect, tables);
    }

    /** The same tables, with the definitions of their views and generated columns. A catalog from an introspector has them already. */
    public Catalog with(Ddl definitions) {
        return new Catalog(this, definitions);
    }

    /** The tables as a guard takes them. A view whose definition is not known counts as one that may read anything. */
    public Tables asTables() {
        return Shapes.of(this, ddl);
    }

    /** The dialect in which this database wants its names written. */
    public Dialect dialect() {
        return dialect;
    }

    /** Every table, partitions included, ordered by name. */
    public List<Table> tables() {
        return tables;
    }

    /** Every table but the partitions whose parent is here, ordered by name. */
    public Stream<Table> withoutPartitions() {
        return tables.stream()
                .filter(table -> table.partitionOf().filter(byName::containsKey).isEmpty());
    }

    /** The table with exactly this stored name. */
    public Optional<Table> find(TableName name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The foreign keys that point at this table. */
    public List<ForeignKey> keysTo(TableName target) {
        return List.copyOf(byTarget.getOrDefault(target, List.of()));
    }
}
