package dev.mcpwarehouse.jdbc.internal.files;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.jdbc.file.CsvOption;
import dev.mcpwarehouse.jdbc.file.DataFile;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads every row of a file once, so that none is dropped, cut or merged in silence. */
record CsvRows(Duck duck, String file, DataFile settings, Consumer<String> notes) {
    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*(grand )?(totals?|sum)\\s*:?\\s*");
    private static final String ADVICE = " Mend the line, or set skip_bad_rows: true to leave such rows out.";

    /** The layout, with what it takes to read all the rows. */
    CsvLayout check(CsvLayout head) throws SQLException {
        CsvLayout layout;
        try {
            layout = withoutRejects(head);
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("state machine")) {
                throw e;
            }
            layout = withoutRejects(head.lenient());
            requireWholeLines(layout);
        }
        return withoutFooter(layout);
    }

    private CsvLayout withoutRejects(CsvLayout layout) throws SQLException {
        duck.execute("DROP TABLE IF EXISTS temp.reject_errors; DROP TABLE IF EXISTS temp.reject_scans");
        duck.execute("SELECT count(COLUMNS(*)) FROM "
                + layout.reader(List.of(file), ", store_rejects := true, rejects_limit := 10000"));
        List<List<String>> rejects =
                duck.rows("SELECT line, any_value(error_type), bool_and(regexp_full_match(replace(csv_line, "
                        + Duck.literal(layout.delimiter())
                        + ", ''), '\\s*')) FROM temp.reject_errors GROUP BY line ORDER BY line");
        List<List<String>> bad =
                rejects.stream().filter(reject -> !reject.get(2).equals("true")).toList();
        for (List<String> reject : bad) {
            String line = reject.get(0);
            String cells = " cells than the " + layout.names().size() + " of line " + (layout.skip() + 1) + ".";
            String problem = switch (reject.get(1)) {
                case "TOO MANY COLUMNS" ->
                    "this row has more" + cells + " A cell that holds the delimiter needs quotes.";
                case "MISSING COLUMNS" -> "this row has fewer" + cells;
                case "INVALID ENCODING" -> throw CsvFault.encoding(file, line);
                case "UNQUOTED VALUE" -> throw unclosed(line);
                default -> "this row is too long to read.";
            };
            if (!skipsBadRows()) {
                throw new CsvFault(
                        file,
                        line,
                        problem + ADVICE + " If the header or the delimiter was mistaken, set skip or delimiter.");
            }
        }
        if (!bad.isEmpty()) {
            notes.accept(file + ", line " + bad.get(0).get(0) + ": skip_bad_rows leaves out "
                    + Words.count(bad.size(), "row") + ", starting here.");
        }
        return rejects.isEmpty() ? layout : layout.skippingErrors();
    }

    /** The lenient reader drops a row's extra cells, and lets an open quote swallow the rest of the file. */
    private void requireWholeLines(CsvLayout layout) throws SQLException {
        String bare = "rtrim(regexp_replace(text, '\"[^\"]*\"', 'x', 'g'), " + Duck.literal(layout.delimiter()) + ")";
        List<String> found = duck.row("SELECT min(line) FILTER (NOT odd AND len(string_split(" + bare + ", "
                + Duck.literal(layout.delimiter()) + ")) > " + layout.names().size()
                + "), CASE WHEN count_if(odd) % 2 = 1 THEN max(line) FILTER (odd) END FROM (SELECT *, len(string_split(text, '\"')) % 2 = 0 AS odd FROM ("
                + CsvLayout.lines(file, layout.encoding()) + ")) WHERE line > " + layout.skip());
        if (!found.get(1).isEmpty()) {
            throw unclosed(found.get(1));
        }
        if (!found.get(0).isEmpty()) {
            throw new CsvFault(
                    file,
                    found.get(0),
                    "this row has too many cells. Mend it, or save the file with one kind of line end and set skip_bad_rows: true.");
        }
    }

    private CsvFault unclosed(String line) {
        return new CsvFault(
                file,
                line,
                "a cell starts with a quote and does not end with one. Close it, and write each quote inside it twice. No setting can tell where it ends.");
    }

    /** A row of totals would double each sum, and a line of prose that is padded with empty cells would add to each count. */
    private CsvLayout withoutFooter(CsvLayout layout) throws SQLException {
        if (layout.names().size() < 2
                || settings.option(CsvOption.SKIP_BAD_ROWS).equals(Optional.of("false"))) {
            return layout;
        }
        String first = Duck.name(layout.names().get(0));
        List<String> last = duck.row(
                "SELECT arg_max_null(cell, place), arg_max(alone, place), count_if(contains(trim(cell), ' ')), count_if(regexp_full_match(cell, "
                        + Duck.literal(TOTAL.pattern()) + ")), count(*) FROM (SELECT row_number() OVER () AS place, "
                        + first + " AS cell, "
                        + layout.names().stream()
                                .skip(1)
                                .map(Duck::name)
                                .collect(joining(", ", "coalesce(", ") IS NULL"))
                        + " AS alone FROM (" + layout.rows(List.of(file)) + "))");
        boolean isTotal = TOTAL.matcher(last.get(0)).matches() && last.get(3).equals("1");
        boolean isProse = last.get(1).equals("true")
                && last.get(0).strip().contains(" ")
                && last.get(2).equals("1");
        if (!(isTotal || isProse) || Long.parseLong(last.get(4)) < 3) {
            return layout;
        }
        String line = duck.row("SELECT max(line) FROM (" + CsvLayout.lines(file, layout.encoding())
                        + ") WHERE trim(replace(text, " + Duck.literal(layout.delimiter()) + ", '')) <> ''")
                .get(0);
        if (!skipsBadRows()) {
            throw new CsvFault(
                    file,
                    line,
                    "the last row looks like a footer. Set skip_bad_rows: true to leave it out, or skip_bad_rows: false to keep it as data.");
        }
        notes.accept(file + ", line " + line + ": skip_bad_rows leaves out this footer.");
        return layout.without(last.get(0));
    }

    private boolean skipsBadRows() {
        return settings.option(CsvOption.SKIP_BAD_ROWS).equals(Optional.of("true"));
    }
}
