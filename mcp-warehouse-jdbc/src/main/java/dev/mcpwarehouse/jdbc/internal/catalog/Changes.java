package dev.mcpwarehouse.jdbc.internal.catalog;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How one snapshot differs from the one before, for each caller. A change to what a caller cannot see is none to them. */
public final class Changes {
    private final Snapshot before;
    private final Snapshot after;
    private final Set<TableName> tables = new LinkedHashSet<>();

    Changes(Snapshot before, Snapshot after) {
        this.before = before;
        this.after = after;
        Stream.concat(before.whole().tables().stream(), after.whole().tables().stream())
                .map(Table::name)
                .filter(name -> !definition(before.whole(), name).equals(definition(after.whole(), name)))
                .forEach(tables::add);
    }

    /** The tables that changed for anyone. */
    public Set<TableName> tables() {
        return tables;
    }

    public boolean changedFor(Caller caller, TableName table) {
        return !definition(seen(before, caller), table).equals(definition(seen(after, caller), table));
    }

    /** A view may come and go with a change to another table or to a function, so the whole listing is compared. */
    public boolean listChangedFor(Caller caller) {
        return (!tables.isEmpty() || !before.ddl.equals(after.ddl))
                && !listing(seen(before, caller)).equals(listing(seen(after, caller)));
    }

    private static Catalog seen(Snapshot snapshot, Caller caller) {
        return snapshot.blockers().isEmpty()
                ? snapshot.view(caller).catalog()
                : Catalog.of(snapshot.whole().dialect(), List.of());
    }

    private static List<List<Object>> listing(Catalog catalog) {
        return catalog.withoutPartitions()
                .map(table -> List.<Object>of(table.name(), table.description()))
                .toList();
    }

    /** A row count that drifts is no news. */
    private static List<Object> definition(Catalog catalog, TableName name) {
        return catalog.find(name)
                .map(table -> List.of(
                        table.kind(),
                        table.description(),
                        table.columns(),
                        table.primaryKey(),
                        table.foreignKeys(),
                        table.reads(),
                        catalog.keysTo(name)))
                .orElse(List.of());
    }
}
