package dev.mcpwarehouse.jdbc.internal.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The connection that owns the views, and how to write values for it. */
public record Duck(Connection connection) {
    public static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    public static String list(Stream<?> texts) {
        return texts.map(Duck::literal).collect(joining(", ", "[", "]"));
    }

    static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The rows of a query as text, in which NULL is the empty string. */
    List<List<String>> rows(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(requireNonNullElse(result.getString(i), ""));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    /** The one row of a query. */
    List<String> row(String sql) throws SQLException {
        return rows(sql).get(0);
    }
}
