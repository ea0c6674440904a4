package dev.mcpwarehouse.guard.internal.rules;

import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A mask on its way from one column to those that are made from it. Masks that would do the same are equal, and so travel as one.
 *
 * @param source the column that the SQL is written for, if there is SQL
 */
record Carried(
        Mask.Kind kind,
        Optional<String> liftedBy,
        Optional<String> sql,
        @Nullable ColumnName source) {
    static Carried of(Mask mask, ColumnName source) {
        return new Carried(mask.kind(), mask.liftedBy(), mask.sql(), mask.sql().isPresent() ? source : null);
    }

    static Carried redact(Optional<String> liftedBy) {
        return new Carried(Mask.Kind.REDACT, liftedBy, Optional.empty(), null);
    }

    /** What is left of it where the value is no plain copy. An expression that is safe for a column may show more of what was made from it. */
    Carried computed() {
        return kind == Mask.Kind.EXPRESSION || kind == Mask.Kind.HASH ? redact(liftedBy) : this;
    }

    Mask mask() {
        Mask mask = switch (kind) {
            case HIDE -> Mask.hide();
            case NULLIFY -> Mask.nullify();
            case REDACT -> Mask.redact();
            case HASH -> Mask.hash();
            case EXPRESSION -> Mask.expression(sql.orElseThrow());
        };
        return liftedBy.map(mask::unlessScope).orElse(mask);
    }
}
