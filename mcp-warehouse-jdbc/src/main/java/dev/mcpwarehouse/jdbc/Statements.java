package dev.mcpwarehouse.jdbc;

import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.engine.Engine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/**
 * Runs what the guard has admitted, for a host that uses the guard alone. That gives one wall: the read-only transaction, the timeout
 * and the audit record are then the host's to add.
 */
public final class Statements {
    private Statements() {}

    /**
     * Prepares an admitted query, with each of its values bound as its column's type. The caller closes the statement.
     *
     * @throws IllegalArgumentException if no engine is known for the database
     */
    public static PreparedStatement prepare(Connection connection, Verdict.Admitted query) throws SQLException {
        return prepare(
                connection, query, Engines.forProduct(connection.getMetaData().getDatabaseProductName()));
    }

    /** The same for a given engine. */
    public static PreparedStatement prepare(Connection connection, Verdict.Admitted query, Engine engine)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(query.sql());
        try {
            engine.bindInOrder(statement, query.bindings());
            return statement;
        } catch (SQLException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }
}
