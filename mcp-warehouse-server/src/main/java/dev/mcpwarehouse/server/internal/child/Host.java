package dev.mcpwarehouse.server.internal.child;

import dev.mcpwarehouse.jdbc.engine.Engine;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** The child's side. It serves each socket as one connection, and ends when the server's end of its standard input closes. */
public final class Host {
    /** What the JVM exits with under {@code -XX:+ExitOnOutOfMemoryError}. */
    static final int OUT_OF_MEMORY = 3;

    static final String SOCKET = "socket";
    static final String CONNECT = "connect";
    static final String CANCEL = "cancel";

    /** The database that the child holds. */
    public interface Database {
        Connection connect() throws SQLException;

        Engine engine();

        ZoneId timeZone();

        /** The most characters in one row. */
        long longestRow();

        /** The bytes of memory that the process may hold, or zero if the limit of its heap is enough. */
        long mostMemory(Connection connection) throws SQLException;
    }

    private final Database database;
    private final Map<Integer, HostedConnection> connections = new ConcurrentHashMap<>();
    private final AtomicInteger ids = new AtomicInteger();

    private Host(Database database) {
        this.database = database;
    }

    /** Takes the way from the settings that the server sends to their database, and never returns. */
    public static void serve(Function<List<?>, Database> open) throws IOException {
        Path folder = Path.of(System.getProperty("java.io.tmpdir"));
        Host host = new Host(open.apply(new Wire(System.in, OutputStream.nullOutputStream()).receive()));
        new Thread(() -> endWithServer(folder)).start();
        try (ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(folder.resolve(SOCKET)))) {
            while (true) {
                SocketChannel channel = listener.accept();
                new Thread(() -> host.serve(channel)).start();
            }
        }
    }

    private static void endWithServer(Path folder) {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException gone) {
            // The server has gone either way.
        }
        Folders.delete(folder);
        Runtime.getRuntime().halt(0);
    }

    private void serve(SocketChannel channel) {
        int id = ids.incrementAndGet();
        try (channel) {
            Wire wire = new Wire(channel);
            List<?> greeting = wire.receive();
            if (CANCEL.equals(greeting.get(0))) {
                Optional.ofNullable(connections.get((Integer) greeting.get(1))).ifPresent(HostedConnection::cancel);
                wire.send(List.of());
                return;
            }
            try (Connection connection = database.connect()) {
                HostedConnection hosted = new HostedConnection(connection, database);
                connections.put(id, hosted);
                wire.send(List.of(List.of(id, database.mostMemory(connection))));
                hosted.serve(wire);
            } catch (SQLException e) {
                wire.send(HostedConnection.failure(e));
            }
        } catch (IOException closed) {
            // That is how the server closes a connection.
        } finally {
            connections.remove(id);
        }
    }
}
