package dev.mcpwarehouse.guard.internal.rules;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.views.Definitions;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.NamePattern;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tenant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a policy that bear on one table, whoever asks. A partition has those of the tables above it too.
 *
 * @param tenantColumns normally one at most, but names that differ in case all count
 * @param onPartitions for each rule that names a partition, or denies or scopes an heir, and not this table, the scope that lifts it
 */
record TableRules(
        TableShape shape,
        Set<String> scopes,
        List<TableShape.Column> tenantColumns,
        boolean shared,
        List<Filter> filters,
        List<Masking> masks,
        List<Optional<String>> onPartitions) {
    /** A rule's SQL fitted to the table, or why it does not fit. A rule without SQL has neither. */
    record Fit(@Nullable Fragment sql, @Nullable String fault) {
        static final Fit PLAIN = new Fit(null, null);

        static Fit of(String sql, TableShape shape, Names names) {
            try {
                return new Fit(Fragment.compile(sql, shape, names), null);
            } catch (IllegalArgumentException e) {
                return new Fit(null, String.valueOf(e.getMessage()));
            }
        }
    }

    record Filter(NamePattern pattern, RowFilter rule, Fit fit) {}

    /** A mask whose pattern matches the table. It may match none of its columns today. */
    record Masking(NamePattern pattern, Mask rule, List<String> columns, boolean namesTable, Fit fit) {
        /** Whether it is meant for a column, which the role may be unable to read, or for any of those that are not known. */
        boolean covers(String column, Dialect dialect) {
            return column.equals(Field.UNKNOWN) || pattern.last().matchesInAnyCase(List.of(column), dialect);
        }
    }

    static TableRules of(TableShape shape, Policy policy, Names names, Supplier<Definitions> definitions) {
        Dialect dialect = names.dialect();
        List<List<String>> lineage =
                names.lineage(shape.name()).stream().map(TableName::parts).toList();
        Predicate<NamePattern> restricts =
                pattern -> lineage.stream().anyMatch(parts -> pattern.matchesInAnyCase(parts, dialect));

        Set<String> scopes = new HashSet<>();
        policy.scopes().forEach((pattern, scope) -> {
            if (restricts.test(pattern)) {
                scopes.add(scope);
            }
        });
        List<Filter> filters = new ArrayList<>();
        policy.rowFilters().forEach((pattern, rule) -> {
            if (restricts.test(pattern)) {
                filters.add(new Filter(pattern, rule, Fit.of(rule.sql(), shape, names)));
            }
        });
        List<Masking> masks = new ArrayList<>();
        policy.masks().forEach((pattern, rule) -> {
            if (restricts.test(pattern.withoutLast())) {
                masks.add(masking(pattern, rule, shape, names));
            }
        });
        if (policy.needsCatalog() && names.ddl().generated().containsKey(shape.name())) {
            masks.addAll(new GeneratedMasks(policy, dialect, definitions.get()).of(shape, List.copyOf(masks)));
        }
        Set<TableName> heirs = names.heirs(shape.name());
        Optional<Tenant> tenant = policy.tenant();
        return new TableRules(
                shape,
                Set.copyOf(scopes),
                shape.columns().stream()
                        .filter(column -> tenant.isPresent()
                                && column.name().equalsIgnoreCase(tenant.get().column()))
                        .toList(),
                tenant.stream()
                        .flatMap(rule -> rule.shared().stream())
                        .anyMatch(pattern -> lineage.stream().anyMatch(parts -> pattern.matches(parts, dialect))),
                List.copyOf(filters),
                List.copyOf(masks),
                Stream.concat(
                                Restriction.all(policy)
                                        .filter(rule -> matchesAny(rule, names.partitions(shape.name()), dialect)),
                                Restriction.ofWholeTables(policy).filter(rule -> matchesAny(rule, heirs, dialect)))
                        .filter(rule -> !restricts.test(rule.tables()))
                        .map(Restriction::liftedBy)
                        .toList());
    }

    private static boolean matchesAny(Restriction rule, Collection<TableName> tables, Dialect dialect) {
        return tables.stream().anyMatch(table -> rule.tables().matchesInAnyCase(table.parts(), dialect));
    }

    private static Masking masking(NamePattern pattern, Mask rule, TableShape shape, Names names) {
        Dialect dialect = names.dialect();
        List<String> columns = shape.columns().stream()
                .map(TableShape.Column::name)
                .filter(name -> pattern.last().matchesInAnyCase(List.of(name), dialect))
                .toList();
        boolean namesTable = pattern.withoutLast().literal(dialect).isPresent();
        Fit fit = !columns.isEmpty()
                ? rule.sql().map(sql -> Fit.of(sql, shape, names)).orElse(Fit.PLAIN)
                : namesTable ? new Fit(null, "There is no such column that the role can read.") : Fit.PLAIN;
        return new Masking(pattern, rule, columns, namesTable, fit);
    }
}
