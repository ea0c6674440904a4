package dev.mcpwarehouse.server.internal.child;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.mcpwarehouse.jdbc.engine.Failure;
import dev.mcpwarehouse.jdbc.engine.ValueReader;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One real connection in the child. A request is a list of calls, each an object's handle, a method and its arguments. The reply is a
 * list of the last call's value, or of a failure's message, state and code.
 */
final class HostedConnection {
    static final int CONNECTION = 0;
    static final int METADATA = 1;

    /** Asks a result for its next rows. */
    static final String FETCH = "fetch";

    static final String CLOSE = "close[]";

    private static final int BATCH_ROWS = 1024;
    private static final int BATCH_CHARS = 256_000;
    private static final Map<String, Method> OF_CONNECTION = methods(Connection.class);
    private static final Map<String, Method> OF_STATEMENT = methods(PreparedStatement.class);
    private static final Map<String, Method> OF_METADATA = methods(DatabaseMetaData.class);

    private final Host.Database database;
    private final Map<Integer, Object> objects = new HashMap<>();
    private int lastHandle = METADATA;
    private volatile @Nullable Statement running;

    private record Cursor(int owner, ResultSet rows, List<ValueReader> readers) implements AutoCloseable {
        @Override
        public void close() throws SQLException {
            rows.close();
        }
    }

    HostedConnection(Connection connection, Host.Database database) throws SQLException {
        this.database = database;
        objects.put(CONNECTION, connection);
        objects.put(METADATA, connection.getMetaData());
    }

    private static Map<String, Method> methods(Class<?> type) {
        return Stream.of(type.getMethods()).collect(toMap(Wire::key, method -> method, (one, same) -> one));
    }

    /** Ends only by the exception of a closed socket. */
    void serve(Wire wire) throws IOException {
        while (true) {
            List<?> calls = wire.receive();
            try {
                Object value = null;
                for (Object call : calls) {
                    value = call((List<?>) call);
                }
                wire.send(Collections.singletonList(value));
            } catch (SQLException e) {
                endIfClosed(e);
                wire.send(failure(e));
            }
        }
    }

    /** H2 closes its database when the heap runs out, and DuckDB after a fatal error. A new process opens it again. */
    private void endIfClosed(SQLException failure) {
        if (failure.getCause() instanceof OutOfMemoryError) {
            Runtime.getRuntime().halt(Host.OUT_OF_MEMORY);
        }
        if (database.engine().classify(failure, "").kind() == Failure.Kind.UNAVAILABLE) {
            Runtime.getRuntime().halt(1);
        }
    }

    static List<?> failure(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return Arrays.asList(
                message.substring(0, Math.min(message.length(), BATCH_CHARS)),
                failure.getSQLState(),
                failure.getErrorCode());
    }

    void cancel() {
        Statement statement = running;
        try {
            if (statement != null) {
                statement.cancel();
            }
        } catch (SQLException ended) {
            // It was closed meanwhile.
        }
    }

    private @Nullable Object call(List<?> call) throws SQLException {
        String key = (String) call.get(1);
        Object target = key.equals(CLOSE) ? objects.remove((Integer) call.get(0)) : objects.get((Integer) call.get(0));
        try {
            if (key.equals(CLOSE)) {
                objects.values()
                        .removeIf(object ->
                                object instanceof Cursor cursor && call.get(0).equals(cursor.owner));
                if (target instanceof AutoCloseable open) {
                    open.close();
                }
                return null;
            }
            if (target instanceof Cursor cursor) {
                return batch(cursor);
            }
            if (target instanceof Statement statement) {
                running = statement;
            }
            Map<String, Method> methods = target instanceof Statement
                    ? OF_STATEMENT
                    : target instanceof Connection ? OF_CONNECTION : OF_METADATA;
            Object value = requireNonNull(methods.get(key)).invoke(target, ((List<?>) call.get(2)).toArray());
            return value instanceof ResultSet rows
                    ? open((Integer) call.get(0), rows)
                    : value instanceof Statement ? Integer.valueOf(keep(value)) : Wire.carries(value) ? value : null;
        } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            Throwable cause = e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e;
            throw cause instanceof SQLException failure ? failure : new SQLException(cause.toString(), cause);
        }
    }

    private int keep(Object object) {
        objects.put(++lastHandle, object);
        return lastHandle;
    }

    /** The result's handle, labels, types and first rows. */
    private List<?> open(int owner, ResultSet rows) throws SQLException {
        ResultSetMetaData metadata = rows.getMetaData();
        List<String> labels = new ArrayList<>();
        List<String> types = new ArrayList<>();
        List<ValueReader> readers = new ArrayList<>();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            labels.add(metadata.getColumnLabel(column));
            types.add(metadata.getColumnTypeName(column));
            readers.add(database.engine().reader(metadata, column, database.timeZone()));
        }
        Cursor cursor = new Cursor(owner, rows, readers);
        List<?> first = batch(cursor);
        return List.of(keep(cursor), labels, types, first);
    }

    /** Some rows, and whether more may follow. */
    private List<?> batch(Cursor cursor) throws SQLException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        long chars = 0;
        while (rows.size() < BATCH_ROWS && chars < BATCH_CHARS) {
            if (!cursor.rows.next()) {
                return List.of(rows, false);
            }
            long before = chars;
            List<@Nullable String> row = new ArrayList<>();
            for (ValueReader reader : cursor.readers) {
                String cell = reader.read(cursor.rows, row.size() + 1);
                chars += 1 + (cell == null ? 0 : cell.length());
                if (chars - before > database.longestRow()) {
                    throw new SQLException("A row has more than " + database.longestRow() + " characters.", "54000");
                }
                row.add(cell);
            }
            rows.add(row);
        }
        return List.of(rows, true);
    }
}
