package dev.mcpwarehouse.jdbc.internal.engines;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.engine.Session;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the text of PostgreSQL's views. The server locks a view's tables to write it, and keeps the locks to the end of the
 * transaction. So the views are read in batches whose locks are given back, and one whose table is locked is left without text.
 */
final class PostgresViews {
    private static final int BATCH = 100;
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private PostgresViews() {}

    static void read(Session session, Ddl.Builder ddl) throws SQLException {
        Map<Long, TableName> names = new LinkedHashMap<>();
        try (ResultSet row =
                session.prepare(CatalogQueries.sql("postgresql", "views")).executeQuery()) {
            while (row.next()) {
                TableName name = TableName.of(row.getString(2), row.getString(3));
                ddl.view(name, "");
                if (row.getBoolean(4)) {
                    names.put(row.getLong(1), name);
                }
            }
        }
        List<Long> ids = List.copyOf(names.keySet());
        for (int from = 0; from < ids.size(); from += BATCH) {
            List<Long> batch = ids.subList(from, Math.min(ids.size(), from + BATCH));
            if (!read(session, batch, "500ms", names, ddl)) {
                for (Long id : batch) {
                    boolean unused = read(session, List.of(id), "10ms", names, ddl);
                }
            }
        }
    }

    /** Returns false if a lock was in the way. */
    private static boolean read(
            Session session, List<Long> ids, String patience, Map<Long, TableName> names, Ddl.Builder ddl)
            throws SQLException {
        session.execute("SAVEPOINT views");
        session.execute("SELECT pg_catalog.set_config('lock_timeout', ?, true)", patience);
        PreparedStatement statement =
                session.prepare("SELECT id, pg_catalog.pg_get_viewdef(id::oid) FROM unnest(?::bigint[]) id");
        statement.setObject(1, ids.toArray(Long[]::new));
        try (ResultSet row = statement.executeQuery()) {
            while (row.next()) {
                ddl.view(requireNonNull(names.get(row.getLong(1))), requireNonNullElse(row.getString(2), ""));
            }
            return true;
        } catch (SQLException e) {
            if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                throw e;
            }
            return false;
        } finally {
            session.execute("ROLLBACK TO SAVEPOINT views; RELEASE SAVEPOINT views");
        }
    }
}
