package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.NamePattern;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The catalogs that a policy opens or has a rule about. The others are not read: one may be huge, or down. */
final class NeededCatalogs {
    private NeededCatalogs() {}

    static Predicate<String> of(Policy policy, Dialect dialect) {
        List<NamePattern> patterns = Stream.of(
                        policy.schemas(),
                        policy.tables(),
                        policy.rowFilters().keySet(),
                        policy.masks().keySet())
                .flatMap(Collection::stream)
                .map(NeededCatalogs::firstPart)
                .toList();
        String rules = Stream.concat(
                        policy.rowFilters().values().stream().map(RowFilter::sql),
                        policy.everyMask().flatMap(mask -> mask.sql().stream()))
                .collect(joining(" "))
                .toLowerCase(Locale.ROOT);
        return catalog -> patterns.stream().anyMatch(pattern -> pattern.matchesInAnyCase(List.of(catalog), dialect))
                || rules.contains(catalog.toLowerCase(Locale.ROOT));
    }

    private static NamePattern firstPart(NamePattern pattern) {
        return pattern.size() == 1 ? pattern : firstPart(pattern.withoutLast());
    }
}
