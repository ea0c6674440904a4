package dev.mcpwarehouse.server.internal.child;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result from the child. The engine's readers have made each value exact text there, so here every column is of text. */
final class TextRows implements InvocationHandler {
    private final Link link;
    private final @Nullable Statement statement;
    private final int handle;
    private final List<?> labels;
    private final List<?> types;
    private Iterator<?> rows = Collections.emptyIterator();
    private boolean more;
    private List<?> row = List.of();
    private boolean wasNull;
    private boolean closed;

    TextRows(Link link, List<?> result, @Nullable Statement statement) {
        this.link = link;
        this.statement = statement;
        handle = (Integer) result.get(0);
        labels = (List<?>) result.get(1);
        types = (List<?>) result.get(2);
        take((List<?>) result.get(3));
    }

    <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(TextRows.class.getClassLoader(), new Class<?>[] {type}, this));
    }

    private void take(List<?> batch) {
        rows = ((List<?>) batch.get(0)).iterator();
        more = (Boolean) batch.get(1);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "next" -> next();
            case "getString" -> cell(arguments[0]);
            case "getBoolean" -> Boolean.parseBoolean(cell(arguments[0]));
            case "getInt" -> number(arguments[0]).intValue();
            case "getLong" -> number(arguments[0]).longValue();
            case "getDouble" -> number(arguments[0]).doubleValue();
            case "wasNull" -> wasNull;
            case "getStatement" -> statement;
            case "isClosed" -> closed;
            case "close" -> {
                close();
                yield null;
            }
            case "getMetaData" -> as(ResultSetMetaData.class);
            case "getColumnCount" -> labels.size();
            case "getColumnLabel" -> labels.get((Integer) arguments[0] - 1);
            case "getColumnTypeName" -> types.get((Integer) arguments[0] - 1);
            case "getColumnType" -> Types.VARCHAR;
            default ->
                throw new SQLFeatureNotSupportedException(
                        "Rows from the database's process have no " + method.getName() + ".");
        };
    }

    private void close() {
        if (!closed) {
            closed = true;
            link.defer(handle, HostedConnection.CLOSE, List.of());
        }
    }

    private boolean next() throws SQLException {
        if (!rows.hasNext() && more) {
            take((List<?>) requireNonNull(link.call(handle, HostedConnection.FETCH, List.of())));
        }
        if (!rows.hasNext()) {
            return false;
        }
        row = (List<?>) rows.next();
        return true;
    }

    private @Nullable String cell(Object column) {
        String cell = (String) row.get((Integer) column - 1);
        wasNull = cell == null;
        return cell;
    }

    private BigDecimal number(Object column) {
        return new BigDecimal(requireNonNullElse(cell(column), "0"));
    }
}
