package dev.mcpwarehouse.guard.verdict;

import dev.mcpwarehouse.guard.policy.ColumnName;
import java.util.List;

/**
 * What may be wrong with a query's answer, as far as keys and types tell. It draws only on what the caller may see.
 * Only the guard implements this, and later releases may add methods. Thread-safe.
 */
public interface Doubts {
    /** Returns the cautions that hold whatever the result is. */
    List<Caution> cautions();

    /** Returns the further cautions that would explain a result which is empty or a zero. */
    List<Caution> ifEmpty();

    /** Returns the text constants that unmasked columns must equal. One that its column lacks would explain such a result too. */
    List<Constant> constants();

    /**
     * A constant that a stored column is compared with.
     *
     * @param column the column
     * @param text the constant's value, without quotes
     */
    record Constant(ColumnName column, String text) {}
}
