package dev.mcpwarehouse.jdbc.suite;

import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.PlainRows;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs a caller's own text through plain JDBC, as the role that may only read, to hold the printed text against it. */
final class Originals implements AutoCloseable {
    /** Two runs of these need not agree. */
    private static final Pattern VOLATILE = Pattern.compile(
            "(?i)now|rand|uuid|current_|local(time|timestamp)|sysdate|utc_|curtime|clock|timeofday|unix_timestamp|sample|shuffle|age ?\\(|ago|_timestamp");

    /** A header that quotes a subquery has the schemas that the guard added. MySQL names adjacent strings after the first. */
    private static final Pattern OWN_HEADER = Pattern.compile("(?is).*(select|values|pivot).*");

    private static final Pattern ADJACENT_STRINGS = Pattern.compile("(?s)['\"](\\s|/\\*.*\\*/|(#|--).*)*['\"]");

    private final Fixture fixture;
    private final HikariDataSource pool;
    private final String schema;
    private boolean compared;

    Originals(Fixture fixture, String schema) {
        this.fixture = fixture;
        this.schema = fixture.engine().dialect().fold(schema);
        pool = fixture.readerPool(1);
    }

    /** Says how the text of {@code run_sql} differs from what the original gives, if that runs. */
    Optional<String> difference(String sql, String printed) {
        compared = false;
        if (VOLATILE.matcher(sql).find() || printed.contains("more matched") || printed.matches("(?s)(TIMEOUT|QUERY_TOO_LARGE).*")) {
            return Optional.empty();
        }
        Optional<String> original = csv(sql);
        compared = original.isPresent();
        boolean anyHeader = fixture.engine().dialect().has(Syntax.SOURCE_HEADERS) && ADJACENT_STRINGS.matcher(sql).find();
        String rows = printed.replace("\n\nNo rows.", "");
        return original.filter(expected -> !printed.contains("chars]") && !agree(expected, rows, anyHeader))
                .filter(expected -> csv(sql).equals(original))
                .map(expected -> "gave " + printed + "\n  where the original gave " + expected);
    }

    private static boolean agree(String expected, String actual, boolean anyHeader) {
        List<String> one = List.of(expected.split("\n", -1));
        List<String> other = List.of(actual.split("\n", -1));
        if (actual.matches("(?s)[A-Z_]+: .*")) {
            return false;
        }
        // A header may have several lines, so the rows are counted from the end.
        int rows = Math.min(one.size(), other.size()) - 1;
        return (anyHeader || OWN_HEADER.matcher(one.get(0)).matches() || (one.size() == other.size() && plain(one.get(0)).equals(plain(other.get(0)))))
                && last(one, rows).equals(last(other, rows))
                && (one.size() == other.size() || expected.startsWith("\""));
    }

    /** MySQL keeps the space behind some expressions in their names. */
    private static String plain(String header) {
        return header.replaceAll(" +(?=\"(,|$))", "").replace("\"", "");
    }

    private static List<String> last(List<String> lines, int count) {
        return lines.subList(lines.size() - count, lines.size()).stream().sorted().toList();
    }

    boolean wasCompared() {
        return compared;
    }

    /** Returns whether the engine finds every column of a query. Some do not look at a part that they do not need. */
    boolean hasColumnsOf(String sql) {
        return !sql.matches("(?is).*\\b(with|window|exists|order)\\b.*") && csv(sql).isPresent();
    }

    private Optional<String> csv(String sql) {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            fixture.use(connection, schema);
            statement.setQueryTimeout(2);
            statement.setMaxRows(200);
            return Optional.of(PlainRows.csv(statement.executeQuery(sql), fixture.engine()));
        } catch (SQLException | RuntimeException rejected) {
            return Optional.empty();
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
