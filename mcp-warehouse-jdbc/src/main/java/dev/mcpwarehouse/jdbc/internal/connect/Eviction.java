package dev.mcpwarehouse.jdbc.internal.connect;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/**
 * Takes a broken connection out of a HikariCP pool. Other pools drop a closed connection when it comes back. HikariCP drops one only for
 * certain SQL states, which Trino's driver does not give, or once it has lain idle for half a second, which under steady traffic is never.
 */
final class Eviction {
    private static final String POOL = "com.zaxxer.hikari.HikariDataSource";

    private Eviction() {}

    /** Takes a connection that has gone back to its pool. */
    static void evict(DataSource source, Connection connection) throws SQLException {
        if (connection.getClass().getName().startsWith("com.zaxxer.hikari.")) {
            try {
                Class<?> pool = Class.forName(POOL, false, connection.getClass().getClassLoader());
                pool.getMethod("evictConnection", Connection.class).invoke(source.unwrap(pool), connection);
            } catch (ReflectiveOperationException e) {
                throw new SQLException(e);
            }
        }
    }
}
