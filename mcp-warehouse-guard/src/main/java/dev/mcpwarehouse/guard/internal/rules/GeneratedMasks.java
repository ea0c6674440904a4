package dev.mcpwarehouse.guard.internal.rules;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.internal.views.Definitions;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.NamePattern;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The masks that generated columns take from what they are computed from. */
record GeneratedMasks(Policy policy, Names names, Definitions definitions) {
    /** A column keeps a rule of its own that holds whenever a source's does. */
    List<TableRules.Masking> of(TableShape shape, List<TableRules.Masking> masks) {
        List<TableRules.Masking> derived = new ArrayList<>();
        for (TableShape.Column column : shape.columns()) {
            ColumnName name = new ColumnName(shape.name(), column.name());
            Stream.concat(fromOwnTable(name, masks), fromOtherTables(name))
                    .filter(taken -> !TableRules.isStoodIn(taken.rule(), column.name(), masks))
                    .forEach(derived::add);
        }
        return derived;
    }

    /** An expression or a hash fits only its own column. Where the sources are not known, a pattern that matches no column is no reason to mask. */
    private Stream<TableRules.Masking> fromOwnTable(ColumnName column, List<TableRules.Masking> masks) {
        Set<String> sources = definitions.generatedFrom(column);
        return masks.stream()
                .filter(mask -> sources.stream()
                        .anyMatch(source -> mask.covers(source)
                                && !(source.equals(Field.UNKNOWN)
                                        && mask.columns().isEmpty())))
                .map(mask -> masking(
                        mask.origin(),
                        Carried.of(mask.rule(), column).computed().mask(),
                        column));
    }

    private Stream<TableRules.Masking> fromOtherTables(ColumnName column) {
        Dialect dialect = names.dialect();
        Set<TableName> tables = definitions.tablesBehind(column);
        Predicate<NamePattern> isRead =
                pattern -> tables.stream().anyMatch(table -> pattern.matchesInAnyCase(table.parts(), dialect));
        return Stream.of(
                        policy.masks().entrySet().stream()
                                .filter(rule -> isRead.test(rule.getKey().withoutLast()))
                                .map(rule -> masking(
                                        TableRules.Origin.of(rule.getKey(), dialect),
                                        redact(rule.getValue().liftedBy()),
                                        column)),
                        policy.tags().entrySet().stream()
                                .filter(rule -> tables.stream()
                                        .flatMap(table -> names.ddl().tags(table).values().stream())
                                        .anyMatch(tags -> tags.contains(rule.getKey())))
                                .map(rule -> masking(
                                        origin("tags", rule.getKey()),
                                        redact(rule.getValue().liftedBy()),
                                        column)),
                        policy.rowFilters().entrySet().stream()
                                .filter(rule -> isRead.test(rule.getKey()))
                                .map(rule -> masking(
                                        origin("row_filters", rule.getKey().toString()),
                                        redact(rule.getValue().liftedBy()),
                                        column)))
                .flatMap(each -> each);
    }

    private static TableRules.Origin origin(String setting, String key) {
        return new TableRules.Origin(setting, key, column -> false, () -> "");
    }

    private static Mask redact(Optional<String> liftedBy) {
        return Carried.redact(liftedBy).mask();
    }

    private static TableRules.Masking masking(TableRules.Origin origin, Mask rule, ColumnName column) {
        return new TableRules.Masking(
                origin.at(column.column(), () -> "a generated column"),
                rule,
                List.of(column.column()),
                false,
                TableRules.Fit.PLAIN);
    }
}
