package dev.mcpwarehouse.jdbc.internal.catalog;

import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What to hide while a protected table is missing. It may have been renamed, and its data may now lie under any name that is new or
 * has changed since the policy last fitted.
 */
final class Quarantine {
    private Quarantine() {}

    /** The tables and columns that the manifest still protects, and that have gone from the database since the last fit. */
    static List<String> lost(Snapshot fitted, Catalog now, Ddl ddl, Policy policy) {
        if (policy.tags().isEmpty() && !policy.followsLineage()) {
            return List.of();
        }
        Grants grants = Grants.of(Set.copyOf(policy.scopes().values()), Map.of());
        List<String> lost = new ArrayList<>();
        for (Table before : fitted.whole().withoutPartitions().toList()) {
            Optional<Table> after = now.find(before.name());
            Set<String> tagged = ddl.tags(before.name()).keySet();
            for (Column column : before.columns()) {
                if (after.flatMap(table -> table.column(column.name())).isEmpty()
                        && (tagged.contains(column.name().toLowerCase(Locale.ROOT))
                                || (after.isEmpty()
                                        && ddl.model(before.name()).isPresent()
                                        && fitted.anyGuard()
                                                .access(before.name(), grants)
                                                .map(access -> access.mask(column.name())
                                                        .isPresent())
                                                .orElse(true)))) {
                    lost.add(before.name() + "." + column.name()
                            + " is protected by way of the dbt manifest, and has gone from the database.");
                    break;
                }
            }
        }
        return lost;
    }

    static Ddl hiding(Snapshot fitted, Catalog now, Ddl ddl) {
        Ddl.Builder suspects = ddl.toBuilder();
        now.tables().stream()
                .map(Table::name)
                .filter(name -> !signature(now, ddl, name).equals(signature(fitted.whole(), fitted.ddl, name)))
                .forEach(suspects::suspect);
        // The role may be unable to read the table under its new name, and still read a view of it.
        Stream.concat(ddl.withheld().stream(), ddl.views().keySet().stream())
                .filter(name -> now.find(name).isEmpty()
                        && (ddl.withheld().contains(name)
                                        != fitted.ddl.withheld().contains(name)
                                || !Objects.equals(
                                        ddl.views().get(name),
                                        fitted.ddl.views().get(name))))
                .forEach(suspects::suspect);
        return suspects.build();
    }

    private static Optional<List<Object>> signature(Catalog catalog, Ddl ddl, TableName name) {
        return catalog.find(name)
                .map(table -> List.of(
                        table.kind(),
                        table.columns().stream()
                                .map(column -> List.of(column.name(), column.type()))
                                .toList(),
                        ddl.views().getOrDefault(name, "")));
    }
}
