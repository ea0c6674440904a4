package dev.mcpwarehouse.jdbc.testing;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** What a query gives through plain JDBC, written as a result would write it. */
public final class PlainRows {
    /** How many rows a generated query is asked for. */
    public static final int MOST = 1000;

    private PlainRows() {}

    public static String csv(ResultSet result, Engine engine) throws SQLException {
        return csv(result, engine, UnaryOperator.identity());
    }

    /** The last argument respells each column's name. */
    public static String csv(ResultSet result, Engine engine, UnaryOperator<String> names) throws SQLException {
        try (result) {
            ResultSetMetaData columns = result.getMetaData();
            CsvText csv = new CsvText(Integer.MAX_VALUE);
            List<String> header = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                header.add(names.apply(requireNonNullElse(columns.getColumnLabel(i), "")));
            }
            csv.add(header);
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= header.size(); i++) {
                    row.add(engine.reader(columns, i, ZoneOffset.UTC).read(result, i));
                }
                csv.add(row);
            }
            return csv.finish(List.of());
        }
    }
}
