package dev.mcpwarehouse.guard.verdict;

/**
 * A reason to doubt the answer of a query that runs. It never refuses or changes the query.
 *
 * @param kind what is doubted
 * @param note one sentence that names the columns and the remedy
 */
public record Caution(Kind kind, String note) {
    /** The kinds of caution. More may be added. */
    public enum Kind {
        /** A join repeats the rows that are summed, averaged or counted. */
        REPEATED_ROWS,
        /** A text column is compared with a constant that it does not hold, and it holds a near one. */
        MISSING_VALUE,
        /** NOT IN may meet a NULL, and is then true of no row. */
        NOT_IN_NULL,
        /** A bare date is the last value of a range of timestamps. */
        LAST_DAY,
        /** A division drops its remainder. */
        INTEGER_DIVISION
    }
}
