package dev.mcpwarehouse.guard.verdict;

import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import java.util.Optional;

/**
 * What one caller gets of one column, and why. It is meant for the operator, and may name hidden tables. Only the guard implements it, and
 * later releases may add methods.
 */
public interface ColumnAccess {
    /** Returns the column. */
    ColumnName name();

    /** Returns its mask, which is {@code HIDE} in a hidden table too, or nothing if it is clear. */
    Optional<Mask.Kind> mask();

    /** Returns the conditions that its table's rows must meet, with claims by name, or the empty string. */
    String rowFilter();

    /** Returns the rule that decided, with the columns through which a mask came. */
    String rule();
}
