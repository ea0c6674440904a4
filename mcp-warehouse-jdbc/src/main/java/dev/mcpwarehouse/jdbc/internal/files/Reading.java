package dev.mcpwarehouse.jdbc.internal.files;

import dev.mcpwarehouse.jdbc.file.CsvOption;
import dev.mcpwarehouse.jdbc.file.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One way to read a column's text. Both functions take and give SQL.
 *
 * @param fits whether a value is written this way
 * @param value the value in a form that can be cast to the type
 */
record Reading(Kind kind, String type, UnaryOperator<String> fits, UnaryOperator<String> value) {
    /** Two readings of one kind that both fit a column leave it in doubt. */
    enum Kind {
        /** It cannot mean anything else. */
        PLAIN,
        /** A number with a fraction or thousands. Its type is found from its digits. */
        NUMBER,
        /** A date that starts with the day or the month. */
        DATE,
        /** It looks like a number that only a setting can explain. */
        UNCLEAR_NUMBER,
        /** Likewise for a date. */
        UNCLEAR_DATE
    }

    /** With a zero or a plus in front, digits are a code or a telephone number. */
    private static final String WHOLE = "(0|[1-9]\\d*)";

    private static final String DAY = "\\d{4}[-/]\\d\\d?[-/]\\d\\d?";
    private static final String CLOCK = "\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6}0*)?)?";

    /** The readings that the settings allow, best first. */
    static List<Reading> all(DataFile settings, String delimiter) {
        List<Reading> all = new ArrayList<>();
        settings.option(CsvOption.DATE_FORMAT).ifPresent(format -> all.addAll(dates(Kind.PLAIN, format)));
        all.add(plain("BIGINT", "-?" + WHOLE));
        String thousands = settings.option(CsvOption.THOUSANDS).orElse("");
        String point = settings.option(CsvOption.DECIMAL)
                .orElse(thousands.equals(".") ? "," : thousands.equals(",") ? "." : "");
        List<String> points =
                !point.isEmpty() ? List.of(point) : delimiter.equals(",") ? List.of(".") : List.of(".", ",");
        points.forEach(each -> all.add(number(each, thousands)));
        if (points.contains(".")) {
            // 12E3 may be a code. A program that writes an exponent gives it a sign, or the number a point.
            all.add(plain(
                    "DOUBLE",
                    "-?(" + WHOLE + "([eE][-+]\\d+)?|" + WHOLE + "?\\.\\d+([eE][-+]?\\d+)?|(?i:nan|inf|infinity))"));
        }
        all.add(plain("BOOLEAN", "(?i)true|false"));
        all.add(plain("DATE", DAY));
        all.add(plain("TIMESTAMP", DAY + "([ T]" + CLOCK + ")?"));
        all.add(plain("TIMESTAMPTZ", DAY + "[ T]" + CLOCK + "(Z| UTC|[-+]\\d\\d(:?\\d\\d)?)"));
        Stream.of("%d %b %Y", "%d-%b-%Y", "%b %d, %Y", "%d %B %Y", "%B %d, %Y")
                .forEach(format -> all.add(date(Kind.PLAIN, "DATE", List.of(format))));
        all.add(plain("TIME", "\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?"));
        if (settings.option(CsvOption.DATE_FORMAT).isEmpty()) {
            for (String format : List.of("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%m.%d.%Y")) {
                dates(Kind.DATE, format)
                        .forEach(date -> all.add(new Reading(
                                Kind.DATE,
                                date.type,
                                cell -> matches(cell, "\\d\\d?.\\d\\d?.\\d{4}( .*)?") + " AND " + date.fits.apply(cell),
                                date.value)));
            }
        }
        all.add(new Reading(
                Kind.UNCLEAR_DATE,
                "VARCHAR",
                cell -> matches(cell, "\\d{1,4}([-/]\\d\\d?[-/]\\d{2,4}|\\.\\d\\d?\\.\\d{2,4})([ T].*)?"),
                cell -> cell));
        all.add(new Reading(
                Kind.UNCLEAR_NUMBER,
                "VARCHAR",
                cell -> matches(cell, "-?(" + WHOLE + "|[1-9]\\d?\\d?([.,' \u00a0\u202f]\\d{3})+)([.,]\\d+)?"),
                cell -> cell));
        return all;
    }

    private static Reading plain(String type, String form) {
        return new Reading(
                Kind.PLAIN,
                type,
                cell -> matches(cell, form) + " AND try_cast(" + cell + " AS " + type + ") IS NOT NULL",
                cell -> cell);
    }

    private static Reading number(String point, String thousands) {
        String whole = thousands.isEmpty() ? WHOLE : "(" + WHOLE + "|[1-9]\\d?\\d?([" + thousands + "]\\d{3})+)";
        return new Reading(
                Kind.NUMBER,
                "DECIMAL",
                cell -> matches(cell, "-?(" + whole + "([" + point + "]\\d+)?|[" + point + "]\\d+)"),
                cell -> {
                    String bare =
                            thousands.isEmpty() ? cell : "replace(" + cell + ", " + Duck.literal(thousands) + ", '')";
                    return point.equals(".") ? bare : "replace(" + bare + ", ',', '.')";
                });
    }

    /** A format of days serves for times too, when a clock follows the day. */
    private static List<Reading> dates(Kind kind, String format) {
        return format.matches(".*%-?[HIMSXTcn].*")
                ? List.of(date(kind, format.matches(".*%[zZ].*") ? "TIMESTAMPTZ" : "TIMESTAMP", List.of(format)))
                : List.of(
                        date(kind, "DATE", List.of(format)),
                        date(
                                kind,
                                "TIMESTAMP",
                                Stream.of("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
                                        .map(clock -> format + clock)
                                        .toList()));
    }

    /** {@code %Y} reads 24 as the year 24. */
    private static Reading date(Kind kind, String type, List<String> formats) {
        UnaryOperator<String> value = cell -> "try_strptime(" + cell + ", " + Duck.list(formats.stream()) + ")";
        return new Reading(kind, type, cell -> "coalesce(year(" + value.apply(cell) + ") >= 1000, false)", value);
    }

    static String matches(String cell, String form) {
        return "regexp_full_match(" + cell + ", " + Duck.literal(form) + ")";
    }
}
