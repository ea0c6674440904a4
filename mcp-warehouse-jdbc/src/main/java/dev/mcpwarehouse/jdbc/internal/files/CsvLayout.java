package dev.mcpwarehouse.jdbc.internal.files;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * Where a file's cells are. DuckDB's own guess drops or merges the rows that do not suit it, so every option of its reader is set.
 *
 * @param skip the lines above the first row
 * @param spaced whether a space follows each delimiter
 * @param strict false for a file with several kinds of line end, which DuckDB reads only in its lenient mode
 * @param skipsErrors whether there are lines to pass over
 * @param footer the first cell of a row to leave out, or the empty string
 */
record CsvLayout(
        String encoding,
        String delimiter,
        int skip,
        boolean header,
        List<String> names,
        boolean spaced,
        boolean strict,
        boolean skipsErrors,
        String footer) {
    /** The call of DuckDB's reader, with each cell as text. */
    String reader(List<String> files, String moreOptions) {
        return "read_csv(" + Duck.list(files.stream())
                + ", auto_detect := false, quote := '\"', escape := '\"', comment := '', encoding := "
                + Duck.literal(encoding) + ", delim := " + Duck.literal(delimiter) + ", skip := " + skip
                + ", header := "
                + header + ", strict_mode := " + strict
                + names.stream()
                        .map(name -> Duck.literal(name) + ": 'VARCHAR'")
                        .collect(joining(", ", ", columns := {", "}"))
                + (skipsErrors ? ", ignore_errors := true" : "") + moreOptions + ")";
    }

    /** The rows of files that are laid out so, without those that a spreadsheet writes for an empty line. */
    String rows(List<String> files) {
        String cells = spaced
                ? names.stream()
                        .map(Duck::name)
                        .map(name -> "nullif(ltrim(" + name + "), '') AS " + name)
                        .collect(joining(", ", "* REPLACE (", ")"))
                : "*";
        return "SELECT " + cells + " FROM " + reader(files, "") + " WHERE "
                + names.stream().map(Duck::name).collect(joining(", ", "coalesce(", ") IS NOT NULL"))
                + (footer.isEmpty()
                        ? ""
                        : " AND " + Duck.name(names.get(0)) + " IS DISTINCT FROM " + Duck.literal(footer));
    }

    CsvLayout lenient() {
        return new CsvLayout(encoding, delimiter, skip, header, names, spaced, false, skipsErrors, footer);
    }

    CsvLayout skippingErrors() {
        return new CsvLayout(encoding, delimiter, skip, header, names, spaced, strict, true, footer);
    }

    CsvLayout without(String lastRow) {
        return new CsvLayout(encoding, delimiter, skip, header, names, spaced, strict, skipsErrors, lastRow);
    }

    /** A query of a file's lines as they are, in the columns {@code line} and {@code text}. */
    static String lines(String file, String encoding) {
        return "SELECT row_number() OVER () AS line, coalesce(text, '') AS text FROM read_csv("
                + Duck.list(Stream.of(file))
                + ", auto_detect := false, hive_partitioning := false, header := false, quote := '', escape := '', comment := '', delim := chr(31), strict_mode := false,"
                + " columns := {text: 'VARCHAR'}, encoding := " + Duck.literal(encoding) + ")";
    }
}
