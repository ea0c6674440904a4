package dev.mcpwarehouse.guard.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.guard.internal.check.Names;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.TableShape;
import java.util.ArrayList;
import java.util.List;

/** The masks that a view's or a model's columns take from those that they are made from. */
record LineageMasks(Inflows flows, Names names) {
    List<TableRules.Masking> of(TableRules table) {
        List<TableRules.Masking> derived = new ArrayList<>();
        for (TableShape.Column column : table.shape().columns()) {
            ColumnName name = new ColumnName(table.shape().name(), column.name());
            // An expression under a wildcard was not written with this column in mind, so it serves only for a copy.
            List<TableRules.Masking> own = table.masks().stream()
                    .filter(mask ->
                            mask.rule().kind() != Mask.Kind.EXPRESSION || mask.namesTable() || flows.isCopy(name))
                    .toList();
            flows.into(name).forEach((rule, cause) -> {
                Carried mask = rule.mask();
                if (mask != null && !TableRules.isStoodIn(mask.mask(), column.name(), own)) {
                    derived.add(masking(mask, cause, column));
                }
            });
        }
        return derived;
    }

    /** SQL that names any other column of its source's table does not fit the copy, which is then redacted. */
    private TableRules.Masking masking(Carried mask, Inflows.Cause cause, TableShape.Column column) {
        ColumnName source = mask.source();
        TableRules.Fit fit = source == null
                ? TableRules.Fit.PLAIN
                : TableRules.Fit.of(
                        mask.sql().orElseThrow(),
                        TableShape.builder(source.table())
                                .column(source.column(), column.typeName())
                                .build(),
                        column.name(),
                        names);
        TableRules.Origin origin = requireNonNullElse(
                cause.origin(), new TableRules.Origin("follow_lineage", "unknown", any -> false, () -> ""));
        boolean fits = fit.fault() == null;
        return new TableRules.Masking(
                origin.at(column.name(), cause::way),
                (fits ? mask : mask.computed()).mask(),
                List.of(column.name()),
                false,
                fits ? fit : TableRules.Fit.PLAIN);
    }
}
