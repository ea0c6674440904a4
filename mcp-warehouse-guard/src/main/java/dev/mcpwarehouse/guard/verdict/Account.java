package dev.mcpwarehouse.guard.verdict;

import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a query does with the columns of its tables. It names only columns that the guard was told of and that the caller may
 * see. Where a query hides which columns it takes, as a PIVOT or a whole row does, it counts as taking all that it could.
 * Only the guard implements these interfaces, and later releases may add methods to them. Immutable.
 */
public interface Account {
    /**
     * Returns the columns on which the result depends, by table in order of appearance and then in the table's order. A
     * column that a subquery passes up and nothing uses is not among them.
     */
    List<Read> columns();

    /**
     * Returns the columns of the result, in order. Those whose number or names cannot be known come last, as one output
     * named {@code *}.
     */
    List<Output> outputs();

    /** How a query uses a column. More may be added. */
    enum Use {
        /** Its value, or one computed from it row by row, is in the result. */
        SHOWN,
        /** A condition tests it. */
        FILTERED,
        JOINED,
        /** It is a key of GROUP BY, of PARTITION BY or of a PIVOT. */
        GROUPED,
        ORDERED,
        /** Rows are compared by it, for DISTINCT, UNION, INTERSECT or EXCEPT. */
        DISTINCT,
        AGGREGATED
    }

    /** One column that a query reads. */
    interface Read {
        /** Returns which column it is. */
        ColumnName name();

        /** Returns each way in which the query uses it. */
        Set<Use> uses();

        /** Returns the mask that the query meets in place of its values. */
        Optional<Mask.Kind> mask();
    }

    /** One column of a result. */
    interface Output {
        /** Returns its name in stored spelling, or the empty string where the engine makes one up. */
        String name();

        /** Returns the columns that its value is computed from. Those that only choose the rows are not among them. */
        Set<ColumnName> sources();

        /** Returns whether each of its values is one of a source's, unchanged. */
        boolean isCopy();
    }
}
