package dev.mcpwarehouse.jdbc.testing;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.NameCase;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.engine.Session;
import java.util.List;
import java.util.function.Predicate;

/** An engine whose catalog is given, for tests that read no rows. */
public final class FixedCatalog extends Engine {
    private final List<Table> tables;

    public FixedCatalog(List<Table> tables) {
        this(Dialect.POSTGRESQL.toBuilder().nameCase(NameCase.EXACT).build(), tables);
    }

    public FixedCatalog(Dialect dialect, List<Table> tables) {
        super(dialect);
        this.tables = tables;
    }

    @Override
    public List<Table> readTables(Session session, Predicate<String> catalogs) {
        return tables;
    }
}
