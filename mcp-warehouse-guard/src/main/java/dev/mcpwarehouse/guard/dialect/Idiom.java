package dev.mcpwarehouse.guard.dialect;

/**
 * An expression that databases spell differently, as a pattern in which {@code {}} stands for its operand, and {@code {2}} and
 * {@code {3}} for further ones. An empty pattern means that a database cannot do it. More may be added.
 */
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
    HASH(""),
    /** A number times a one that has a fraction, so that no quotient or average of it is rounded to its scale. */
    FRACTIONAL("{} * 1e0"),
    /** A date or text as a date with a time of day. */
    TIMESTAMP("CAST({} AS timestamp)"),
    /** The start of a time's {@code hour}, {@code minute} or {@code second}, which is the second operand. */
    START_OF("date_trunc('{2}', {})"),
    /** The same for a {@code millisecond} or a {@code microsecond}. */
    START_OF_FRACTION("date_trunc('{2}', {})"),
    /** A time, plus the second operand times the third, which is {@code month}, {@code day} or a shorter unit. */
    ADD("dateadd({3}, {2}, {})"),
    /** A date's day of the week, from 1 for Monday to 7. */
    DAY_OF_WEEK("extract(isodow FROM {})"),
    /** A date's day of the year, from 1. */
    DAY_OF_YEAR("extract(doy FROM {})"),
    /** The aggregate that interpolates the percentile which the second operand gives as a fraction. */
    PERCENTILE("percentile_cont({2}) WITHIN GROUP (ORDER BY {})"),
    /** The same, but it picks one of the values. */
    DISCRETE_PERCENTILE("percentile_disc({2}) WITHIN GROUP (ORDER BY {})"),
    /** The same, but it estimates. There is no usual spelling. */
    APPROXIMATE_PERCENTILE(""),
    /** A join to a table that keeps the unmatched rows of both sides. */
    FULL_JOIN("FULL JOIN {}");

    final String usual;

    Idiom(String usual) {
        this.usual = usual;
    }
}
