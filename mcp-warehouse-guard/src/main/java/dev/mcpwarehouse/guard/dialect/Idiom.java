package dev.mcpwarehouse.guard.dialect;

/** An expression that databases spell differently, as a pattern in which {@code {}} stands for its operand. More may be added. */
public enum Idiom {
    /** The date of a date or a time. */
    DAY("CAST({} AS date)"),
    /** The date of the week's Monday. */
    WEEK("CAST(date_trunc('week', {}) AS date)"),
    /** The date of the month's first day. */
    MONTH("CAST(date_trunc('month', {}) AS date)"),
    /** The date of the quarter's first day. */
    QUARTER("CAST(date_trunc('quarter', {}) AS date)"),
    /** The date of the year's first day. */
    YEAR("CAST(date_trunc('year', {}) AS date)"),
    /** A number as a decimal, so that dividing it keeps the fraction. */
    DECIMAL("CAST({} AS decimal(38, 10))"),
    /** A key of ORDER BY that puts the largest value first and NULL last. */
    LARGEST_FIRST("{} DESC NULLS LAST"),
    /** The first 32 hexadecimal digits, in lower case, of the SHA-256 of the text {@code :salt} followed by a value's text. There is no usual spelling. */
    HASH("");

    final String usual;

    Idiom(String usual) {
        this.usual = usual;
    }
}
