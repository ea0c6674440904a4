package dev.mcpwarehouse.jdbc.internal.engines;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.engine.Failure;
import dev.mcpwarehouse.jdbc.engine.Session;
import java.sql.SQLException;
import java.util.List;

/** A database of which only the dialect is known. It has the standard's behaviour, and promises nothing. */
public final class PlainEngine extends Engine {
    private final boolean transactions;

    private final String files;

    /** The last argument names the folder of the query that reads its views' definitions, or is empty. */
    public PlainEngine(Dialect dialect, boolean transactions, String files) {
        super(dialect);
        this.files = files;
        this.transactions = transactions;
    }

    @Override
    public void begin(Session session) throws SQLException {
        if (transactions) {
            super.begin(session);
        }
    }

    /** Below its first line a message may hold a plan, which names what the policy hides. */
    @Override
    public Failure classify(SQLException exception, String sql) {
        Failure standard = super.classify(exception, sql);
        return standard.kind() == Failure.Kind.REJECTED
                ? Failure.rejected(standard.message().lines().findFirst().orElse(""))
                : standard;
    }

    @Override
    public Ddl readDdl(Session session, List<Table> tables, boolean views) {
        return files.isEmpty() ? Ddl.none() : DdlQueries.readIfAllowed(session, files, dialect(), tables, views);
    }
}
