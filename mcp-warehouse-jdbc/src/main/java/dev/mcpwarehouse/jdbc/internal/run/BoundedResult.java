package dev.mcpwarehouse.jdbc.internal.run;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.query.QueryErrors;
import dev.mcpwarehouse.jdbc.query.QueryResult;
import dev.mcpwarehouse.jdbc.query.ResultColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a query up to the first cap that they meet, and the notes that say which one that was. */
public record BoundedResult(
        List<ResultColumn> columns,
        List<List<@Nullable String>> rows,
        boolean truncated,
        List<String> notes,
        String text)
        implements QueryResult {

    /** Reads the rows, and gives what makes a result of them once the notes are known. */
    public static Function<List<String>, BoundedResult> read(Rows source, int rowsAsked, Limits limits)
            throws SQLException {
        List<ResultColumn> columns = source.columns();
        CsvText csv = new CsvText(limits.maxResultChars());
        if (!csv.add(columns.stream().map(ResultColumn::name).toList())) {
            throw new CallException(
                    QueryErrors.QUERY_TOO_LARGE,
                    "The names of the " + columns.size() + " columns alone pass the limit of " + limits.maxResultChars()
                            + " characters. Select fewer columns.");
        }

        int rowLimit = Math.min(rowsAsked, limits.maxRows());
        List<List<@Nullable String>> rows = new ArrayList<>();
        String advice = "";
        while (advice.isEmpty() && source.next()) {
            if (rows.size() == rowLimit) {
                advice = rowLimit < limits.maxRows()
                        ? "Aggregate, filter, or raise row_limit (at most " + limits.maxRows() + ")."
                        : "Aggregate, filter, or page with ORDER BY and OFFSET.";
            } else {
                List<@Nullable String> row = row(source, columns.size(), limits.maxCellChars());
                if (csv.add(row)) {
                    rows.add(row);
                } else {
                    advice = full(limits);
                }
            }
        }
        return new Draft(columns, rows, csv, advice, rowsAsked, limits)::finish;
    }

    private record Draft(
            List<ResultColumn> columns,
            List<List<@Nullable String>> rows,
            CsvText csv,
            String cut,
            int rowsAsked,
            Limits limits) {
        BoundedResult finish(List<String> given) {
            String advice = cut;
            int rowLimit = Math.min(rowsAsked, limits.maxRows());
            List<String> ofQuery = given.stream()
                    .map(note -> Cells.line(note, limits.maxResultChars() / (2 * Math.max(2, given.size()))))
                    .toList();
            while (!csv.hasRoomFor(String.join("\n", ofQuery).length()) && !rows.isEmpty()) {
                csv.removeLast();
                rows.remove(rows.size() - 1);
                advice = full(limits);
            }
            List<String> notes = new ArrayList<>();
            if (!advice.isEmpty()) {
                notes.add("Showing the first " + Words.count(rows.size(), "row") + "; more matched. " + advice);
            } else if (rows.isEmpty()) {
                notes.add("No rows.");
            }
            if (rowsAsked > rowLimit) {
                notes.add("row_limit was lowered to the maximum, " + rowLimit + ".");
            }
            notes.addAll(ofQuery);

            return new BoundedResult(
                    columns,
                    Collections.unmodifiableList(rows),
                    !advice.isEmpty(),
                    List.copyOf(notes),
                    csv.finish(notes));
        }
    }

    private static String full(Limits limits) {
        return "A result holds " + limits.maxResultChars() + " characters: select fewer columns, or filter.";
    }

    private static List<@Nullable String> row(Rows source, int width, int longestCell) throws SQLException {
        List<@Nullable String> row = new ArrayList<>(width);
        for (int i = 0; i < width; i++) {
            String value = source.value(i);
            row.add(value == null ? null : Cells.cut(value, longestCell));
        }
        return Collections.unmodifiableList(row);
    }
}
