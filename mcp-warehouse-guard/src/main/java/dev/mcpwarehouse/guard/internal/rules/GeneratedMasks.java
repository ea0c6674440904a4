package dev.mcpwarehouse.guard.internal.rules;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.bind.Field;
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
record GeneratedMasks(Policy policy, Dialect dialect, Definitions definitions) {
    /** A column keeps a rule of its own that holds whenever a source's does. */
    List<TableRules.Masking> of(TableShape shape, List<TableRules.Masking> masks) {
        List<TableRules.Masking> derived = new ArrayList<>();
        for (TableShape.Column column : shape.columns()) {
            ColumnName name = new ColumnName(shape.name(), column.name());
            Stream.concat(fromOwnTable(name, masks), fromOtherTables(name))
                    .filter(taken -> masks.stream()
                            .noneMatch(own -> own.columns().contains(column.name())
                                    && (own.rule().liftedBy().isEmpty()
                                            || own.rule()
                                                    .liftedBy()
                                                    .equals(taken.rule().liftedBy()))))
                    .forEach(derived::add);
        }
        return derived;
    }

    /** An expression fits only its own column. Where the sources are not known, a pattern that matches no column is no reason to mask. */
    private Stream<TableRules.Masking> fromOwnTable(ColumnName column, List<TableRules.Masking> masks) {
        Set<String> sources = definitions.generatedFrom(column);
        return masks.stream()
                .filter(mask -> sources.stream()
                        .anyMatch(source -> mask.covers(source, dialect)
                                && !(source.equals(Field.UNKNOWN)
                                        && mask.columns().isEmpty())))
                .map(mask -> masking(
                        mask.pattern(),
                        mask.rule().kind() == Mask.Kind.EXPRESSION
                                ? redact(mask.rule().liftedBy())
                                : mask.rule(),
                        column));
    }

    private Stream<TableRules.Masking> fromOtherTables(ColumnName column) {
        Set<TableName> tables = definitions.tablesBehind(column);
        Predicate<NamePattern> isRead =
                pattern -> tables.stream().anyMatch(table -> pattern.matchesInAnyCase(table.parts(), dialect));
        return Stream.concat(
                policy.masks().entrySet().stream()
                        .filter(rule -> isRead.test(rule.getKey().withoutLast()))
                        .map(rule ->
                                masking(rule.getKey(), redact(rule.getValue().liftedBy()), column)),
                policy.rowFilters().entrySet().stream()
                        .filter(rule -> isRead.test(rule.getKey()))
                        .map(rule ->
                                masking(rule.getKey(), redact(rule.getValue().liftedBy()), column)));
    }

    private static Mask redact(Optional<String> liftedBy) {
        return liftedBy.map(Mask.redact()::unlessScope).orElse(Mask.redact());
    }

    private static TableRules.Masking masking(NamePattern pattern, Mask rule, ColumnName column) {
        return new TableRules.Masking(pattern, rule, List.of(column.column()), false, TableRules.Fit.PLAIN);
    }
}
