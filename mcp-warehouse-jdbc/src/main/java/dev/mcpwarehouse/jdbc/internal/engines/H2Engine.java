package dev.mcpwarehouse.jdbc.internal.engines;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.NameCase;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.engine.Capability;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.engine.Failure;
import dev.mcpwarehouse.jdbc.engine.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * H2 2.x. It ignores {@code setReadOnly}, so only the user's rights stop a write in the database; the rollback at the
 * end of each session undoes one that is no DDL.
 */
public final class H2Engine extends Engine {
    private static final String FILES = "h2";
    private static final String SETTING =
            "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = ?";
    private static final Set<String> MISSING_TABLE = Set.of("42S02", "42S03", "42S04", "90079");
    private static final Set<String> CLOSED = Set.of("90067", "90098", "90121", "90007");
    private static final String OUT_OF_MEMORY = "90108";
    private static final String LOCK_TIMEOUT = "HYT00";
    private static final Pattern ECHO = Pattern.compile("; SQL statement:\n.*| \\[\\w+-\\d+]$", Pattern.DOTALL);
    private static final Pattern SYNTAX_ERROR =
            Pattern.compile("Syntax error in SQL statement \".*?\\[\\*]([^\\s\"]{0,40}).*", Pattern.DOTALL);
    private static final Pattern UNKNOWN_COLUMN = Pattern.compile("Column \"(?:.*\\.)?(.+)\" not found");

    public H2Engine() {
        super(Dialect.H2);
    }

    private H2Engine(NameCase nameCase) {
        super(Dialect.H2.toBuilder().nameCase(nameCase).build());
    }

    @Override
    public boolean mayBePinged() {
        return true;
    }

    @Override
    public Set<Capability> capabilities() {
        return Set.of(
                Capability.SERVER_TIMEOUT,
                Capability.CANCEL,
                Capability.ROW_CAP,
                Capability.TIME_ZONE,
                Capability.ROLE_CHECK);
    }

    @Override
    public Engine forDatabase(Session session) throws SQLException {
        if (session.value(SETTING, "MODE").equalsIgnoreCase("MSSQLServer")) {
            throw new SQLFeatureNotSupportedException(
                    "H2's MSSQLServer mode quotes names in square brackets, which the guard does not read. Use another mode.");
        }
        DatabaseMetaData metadata = session.connection().getMetaData();
        if (metadata.storesUpperCaseIdentifiers()) {
            return new H2Engine(NameCase.UPPER);
        }
        return new H2Engine(metadata.storesLowerCaseIdentifiers() ? NameCase.LOWER : NameCase.EXACT);
    }

    @Override
    public void begin(Session session) throws SQLException {
        super.begin(session);
        set(session, "TIME ZONE", session.timeZone().getId());
        set(session, "QUERY_TIMEOUT", String.valueOf(session.timeLeft().toMillis()));
    }

    /** H2 has no setting that ends with the transaction. */
    private static void set(Session session, String setting, String value) throws SQLException {
        String before = session.value(SETTING, setting);
        session.execute("SET " + setting + " ?", value);
        session.onEnd(() -> session.execute("SET " + setting + " ?", before));
    }

    @Override
    public Failure classify(SQLException exception, String sql) {
        String state = requireNonNullElse(exception.getSQLState(), "");
        if (MISSING_TABLE.contains(state)) {
            return Failure.of(Failure.Kind.MISSING_TABLE);
        }
        if (state.equals(OUT_OF_MEMORY)) {
            return Failure.of(Failure.Kind.OUT_OF_MEMORY);
        }
        if (state.equals(LOCK_TIMEOUT)) {
            return Failure.of(Failure.Kind.CONFLICT);
        }
        if (CLOSED.contains(state)) {
            return Failure.of(Failure.Kind.UNAVAILABLE);
        }
        Failure standard = super.classify(exception, sql);
        if (standard.kind() != Failure.Kind.REJECTED) {
            return standard;
        }
        String message = ECHO.matcher(standard.message()).replaceFirst("");
        Matcher syntax = SYNTAX_ERROR.matcher(message);
        if (syntax.matches()) {
            return Failure.rejected("Syntax error at or near \"" + syntax.group(1) + "\".");
        }
        Failure failure = Failure.rejected(message + ".");
        Matcher column = UNKNOWN_COLUMN.matcher(message);
        return column.matches() ? failure.withUnknownColumn(column.group(1)) : failure;
    }

    @Override
    public List<Table> readTables(Session session, Predicate<String> catalogs) throws SQLException {
        List<Table> readable = new ArrayList<>();
        for (Table table : CatalogQueries.read(session, FILES)) {
            if (canRead(session.connection(), table.name())) {
                readable.add(table);
            }
        }
        return readable;
    }

    @Override
    public Ddl readDdl(Session session, List<Table> tables, boolean views) throws SQLException {
        return DdlQueries.read(session, FILES, dialect(), tables, views);
    }

    /** H2 lists every table to every user, and checks rights when it prepares a statement, which runs nothing. */
    private boolean canRead(Connection connection, TableName table) throws SQLException {
        try (PreparedStatement probe = connection.prepareStatement("SELECT 1 FROM " + table.toSql(dialect()))) {
            return true;
        } catch (SQLException e) {
            if (classify(e, "").kind() == Failure.Kind.UNAVAILABLE) {
                throw e;
            }
            return false;
        }
    }

    @Override
    public Optional<String> writeAccess(Session session) throws SQLException {
        return Optional.of(session.value(CatalogQueries.sql(FILES, "write-access")))
                .filter(why -> !why.isEmpty());
    }
}
