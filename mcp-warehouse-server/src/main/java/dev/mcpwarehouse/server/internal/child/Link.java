package dev.mcpwarehouse.server.internal.child;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.channels.SocketChannel;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The server's end of one connection: stand-ins for JDBC's objects, whose calls go to the child. */
final class Link {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);

    private final Child child;
    private final SocketChannel channel;
    private final Wire wire;

    /** Calls with no answer to wait for travel with the next one that has. */
    private final List<List<?>> deferred = new ArrayList<>();

    private int id;

    Link(Child child) throws SQLException {
        this.child = child;
        channel = child.connect();
        wire = new Wire(channel);
    }

    Connection open() throws SQLException {
        try {
            List<?> facts = (List<?>) requireNonNull(exchange(List.of(Host.CONNECT)));
            id = (Integer) facts.get(0);
            child.limitMemory((Long) facts.get(1));
            return standIn(Connection.class, HostedConnection.CONNECTION);
        } catch (SQLException e) {
            close();
            throw e;
        }
    }

    synchronized @Nullable Object call(int handle, String key, List<?> arguments) throws SQLException {
        defer(handle, key, arguments);
        List<?> calls = List.copyOf(deferred);
        deferred.clear();
        return exchange(calls);
    }

    synchronized void defer(int handle, String key, List<?> arguments) {
        deferred.add(List.of(handle, key, arguments));
    }

    private @Nullable Object exchange(List<?> request) throws SQLException {
        if (!channel.isOpen() || !child.isAlive()) {
            throw new SQLException("The connection to the database's process is closed.", "08003");
        }
        child.asks(this);
        try {
            wire.send(request);
            List<?> reply = wire.receive();
            if (reply.size() > 1) {
                throw new SQLException((String) reply.get(0), (String) reply.get(1), (Integer) reply.get(2));
            }
            return reply.get(0);
        } catch (IOException e) {
            close();
            throw child.loss(this, e);
        } catch (OutOfMemoryError halfRead) {
            close();
            throw halfRead;
        } finally {
            child.heard(this);
        }
    }

    private <T> T standIn(Class<T> type, int handle) {
        return type.cast(Proxy.newProxyInstance(
                Link.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) ->
                        invoke(proxy, handle, method, arguments == null ? List.of() : Arrays.asList(arguments))));
    }

    private @Nullable Object invoke(Object proxy, int handle, Method method, List<?> arguments) throws SQLException {
        switch (method.getName()) {
            case "equals" -> {
                return proxy == arguments.get(0);
            }
            case "hashCode" -> {
                return System.identityHashCode(proxy);
            }
            case "toString" -> {
                return "object " + handle + " of connection " + id;
            }
            // Neither engine gives warnings.
            case "getWarnings", "clearWarnings" -> {
                return null;
            }
            case "isValid" -> {
                return channel.isOpen() && child.isAlive();
            }
            case "isClosed" -> {
                return !channel.isOpen();
            }
            case "cancel" -> cancel();
            case "abort" -> abort();
            case "close" -> {
                if (proxy instanceof Connection) {
                    close();
                } else {
                    defer(handle, HostedConnection.CLOSE, List.of());
                }
            }
            default -> {
                return forward(proxy, handle, method, arguments);
            }
        }
        return null;
    }

    private @Nullable Object forward(Object proxy, int handle, Method method, List<?> arguments) throws SQLException {
        Class<?> gives = method.getReturnType();
        if (gives == DatabaseMetaData.class) {
            return standIn(gives, HostedConnection.METADATA);
        }
        if (!arguments.stream().allMatch(Wire::carries)) {
            throw new SQLFeatureNotSupportedException(method.getName() + " cannot be sent to the database's process.");
        }
        if (proxy instanceof Statement && method.getName().startsWith("set")) {
            defer(handle, Wire.key(method), arguments);
            return null;
        }
        Object value = call(handle, Wire.key(method), arguments);
        if (value instanceof List<?> result) {
            return new TextRows(this, result, proxy instanceof Statement statement ? statement : null)
                    .as(ResultSet.class);
        }
        return value != null && Statement.class.isAssignableFrom(gives) ? standIn(gives, (Integer) value) : value;
    }

    private void cancel() throws SQLException {
        try (SocketChannel other = child.connect()) {
            Wire aside = new Wire(other);
            aside.send(List.of(Host.CANCEL, id));
            aside.receive();
        } catch (IOException e) {
            throw new SQLException("The database's process did not take a cancel.", "08006", e);
        }
    }

    /** A statement that still runs by now has ignored its cancel. */
    private void abort() {
        if (child.isAsked(this) && child.isAlive()) {
            LOG.warn("A query did not stop when it was told to, so the database's process is started again.");
            child.kill();
        }
        close();
    }

    private void close() {
        try {
            channel.close();
        } catch (IOException e) {
            LOG.debug("A socket did not close: {}", e.toString());
        }
    }
}
