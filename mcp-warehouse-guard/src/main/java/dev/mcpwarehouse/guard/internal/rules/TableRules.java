package dev.mcpwarehouse.guard.internal.rules;

import static java.util.stream.Collectors.toSet;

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
import java.util.Locale;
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
            return of(sql, shape, null, names);
        }

        static Fit of(String sql, TableShape shape, @Nullable String copy, Names names) {
            try {
                return new Fit(Fragment.compile(sql, shape, copy, names), null);
            } catch (IllegalArgumentException e) {
                return new Fit(null, String.valueOf(e.getMessage()));
            }
        }
    }

    record Filter(NamePattern pattern, RowFilter rule, Fit fit) {}

    /** A mask whose pattern matches the table. It may match none of its columns today. */
    record Masking(Origin origin, Mask rule, List<String> columns, boolean namesTable, Fit fit) {
        /** Whether it is meant for a column, which the role may be unable to read, or for any of those that are not known. */
        boolean covers(String column) {
            return column.equals(Field.UNKNOWN) || origin.isMeant.test(column);
        }
    }

    /**
     * Where a mask comes from.
     *
     * @param setting {@code columns} or {@code tags}
     * @param key its pattern or its tag
     * @param way the columns through which it came here, or the empty string
     */
    record Origin(String setting, String key, Predicate<String> isMeant, Supplier<String> way) {
        static Origin of(NamePattern pattern, Dialect dialect) {
            NamePattern last = pattern.last();
            return new Origin(
                    "columns", pattern.toString(), column -> last.matchesInAnyCase(List.of(column), dialect), () -> "");
        }

        /** The same rule, where it has reached one other column. */
        Origin at(String column, Supplier<String> way) {
            return new Origin(setting, key, column::equals, way);
        }

        /** As the audit record names it. */
        String name() {
            return setting + ":" + key;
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
        masks.addAll(tagged(shape, List.copyOf(masks), policy, names));
        if (policy.needsCatalog() && names.ddl().generated().containsKey(shape.name())) {
            masks.addAll(new GeneratedMasks(policy, names, definitions.get()).of(shape, List.copyOf(masks)));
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

    /** A rule that names a column wins over its tags. */
    private static List<Masking> tagged(TableShape shape, List<Masking> named, Policy policy, Names names) {
        List<Masking> masks = new ArrayList<>();
        policy.tags().forEach((tag, rule) -> {
            Set<String> marked = names.lineage(shape.name()).stream()
                    .flatMap(table -> names.ddl().tags(table).entrySet().stream())
                    .filter(column -> column.getValue().contains(tag))
                    .flatMap(
                            column -> Stream.of(column.getKey(), column.getKey().split("\\.", 2)[0]))
                    .collect(toSet());
            if (!marked.isEmpty()) {
                Predicate<String> isMeant = column -> marked.contains(column.toLowerCase(Locale.ROOT))
                        && named.stream().noneMatch(own -> own.covers(column));
                List<String> columns = shape.columns().stream()
                        .map(TableShape.Column::name)
                        .filter(isMeant)
                        .toList();
                masks.add(new Masking(
                        new Origin("tags", tag, isMeant, () -> ""),
                        rule,
                        columns,
                        false,
                        columns.isEmpty()
                                ? Fit.PLAIN
                                : rule.sql()
                                        .map(sql -> Fit.of(sql, shape, names))
                                        .orElse(Fit.PLAIN)));
            }
        });
        return masks;
    }

    TableRules with(List<Masking> further) {
        return further.isEmpty()
                ? this
                : new TableRules(
                        shape,
                        scopes,
                        tenantColumns,
                        shared,
                        filters,
                        Stream.concat(masks.stream(), further.stream()).toList(),
                        onPartitions);
    }

    /** Whether a mask that a column has of its own holds whenever another would. */
    static boolean isStoodIn(Mask other, String column, List<Masking> own) {
        return own.stream()
                .anyMatch(mask -> mask.columns.contains(column)
                        && (mask.rule.liftedBy().isEmpty()
                                || mask.rule.liftedBy().equals(other.liftedBy())));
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
        return new Masking(Origin.of(pattern, dialect), rule, columns, namesTable, fit);
    }
}
