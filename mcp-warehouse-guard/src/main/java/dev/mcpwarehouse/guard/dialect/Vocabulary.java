package dev.mcpwarehouse.guard.dialect;

/** The lists of words that a dialect keeps. Words are in lower case. More may be added. */
public enum Vocabulary {
    /** Words that cannot name a table or a column without quotes. */
    RESERVED,
    /** Built-in functions that compute a value from their arguments, and read or change nothing else. */
    FUNCTIONS,
    /** The only built-in functions that may stand in FROM. Where the list is empty, all may. */
    TABLE_FUNCTIONS,
    /** Schemas that the built-in functions may be qualified with. */
    FUNCTION_SCHEMAS,
    /** Types that a value may be cast to, by their first word. */
    TYPES,
    /** Words that look like columns but call a function that tells of the session, such as {@code current_user}. */
    SESSION_WORDS,
    /** Built-in functions that accept a whole row, and so can be called as {@code alias.function}. */
    ROW_FUNCTIONS,
    /** Operators beyond those of standard SQL, as symbols or words. */
    OPERATORS,
    /** Schemas that describe the database itself. A trailing {@code *} matches any ending. */
    SYSTEM_SCHEMAS,
    /** Words that start a form which not every dialect has, such as {@code qualify}, {@code lateral} or {@code json_table}. */
    KEYWORDS,
    /** Columns that every table may have without listing them. A trailing {@code *} matches any ending. */
    PSEUDO_COLUMNS,
    /** The arguments that are bare units of time, as {@code function:position} or {@code function:position/arguments}. */
    UNIT_ARGUMENTS,
    /** Built-in functions that a query may not call, but that read no table, so that a view may. */
    VIEW_FUNCTIONS
}
