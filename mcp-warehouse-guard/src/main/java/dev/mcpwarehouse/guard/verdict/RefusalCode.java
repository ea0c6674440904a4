package dev.mcpwarehouse.guard.verdict;

/** Why a query was refused. More codes may be added. */
public enum RefusalCode {
    /** The text is not a query, or the query would write or lock. */
    NOT_A_QUERY,
    /** The text holds more than one statement. */
    MULTIPLE_STATEMENTS,
    /** The text is malformed, or uses a form that the guard cannot vouch for. */
    UNSUPPORTED_SQL,
    /** A table is missing or hidden; the two cannot be told apart. */
    UNKNOWN_TABLE,
    /** A function, or a cast that acts as one, is not on the allow-list. */
    FUNCTION_NOT_ALLOWED,
    /** The text is too long or nests too deeply. */
    QUERY_TOO_LARGE,
    /** The caller lacks a claim that a filter or a mask needs. */
    FORBIDDEN,
    /** A column is missing or hidden; the two cannot be told apart. */
    UNKNOWN_COLUMN
}
