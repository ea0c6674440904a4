package dev.mcpwarehouse.jdbc.file;

import java.util.Locale;

/** Something about a CSV file that its text may leave in doubt. Later releases may add options. */
public enum CsvOption {
    /** How many lines stand above the header. */
    SKIP("\\d{1,6}", "a number of lines, like 1"),
    /** What stands between cells. The word {@code tab} is a tab. */
    DELIMITER("[^\"\\r\\n]{1,4}", "a character like ';', or tab"),
    /** Whether the first row holds the names of the columns. */
    HEADER("true|false", "true or false"),
    /** What stands before a number's fraction. */
    DECIMAL("[.,]", "'.' or ','"),
    /** What stands between a number's thousands. */
    THOUSANDS("[.,' \\u00a0\\u202f]", "one of '.', ',', a space and an apostrophe"),
    /** How dates are written, in the codes of DuckDB's {@code strptime}. */
    DATE_FORMAT(".*%.*", "a format like '%d/%m/%Y'"),
    /** The encoding. */
    ENCODING("(?i)utf-8|utf-16|latin-1", "utf-8, utf-16 or latin-1"),
    /** Whether to leave out rows with too many or too few cells, and a last row of totals. With {@code false}, that last row is data. */
    SKIP_BAD_ROWS("true|false", "true or false");

    private final String form;
    private final String expected;

    CsvOption(String form, String expected) {
        this.form = form;
        this.expected = expected;
    }

    /** Its name in a configuration file, such as {@code date_format}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    void check(String value) {
        if (!value.matches(form)) {
            throw new IllegalArgumentException("Expected " + expected + " for " + key() + ", but got '" + value + "'.");
        }
    }
}
