package dev.mcpwarehouse.jdbc.testing;

import com.zaxxer.hikari.HikariConfig;
import dev.mcpwarehouse.jdbc.Engines;
import dev.mcpwarehouse.jdbc.engine.Engine;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A real PostgreSQL with the benchmark's warehouse of 200,000 orders. */
public final class PostgresFixture extends Fixture {
    private static final PostgresFixture SHARED = new PostgresFixture();

    private final String url;

    private PostgresFixture() {
        try {
            url = "jdbc:postgresql://127.0.0.1:" + EmbeddedPostgres.start().getPort() + "/postgres";
            execute(Files.readString(Path.of(System.getProperty("project.root"), "benchmarks", "warehouse.sql"))
                    .replace("VACUUM ANALYZE", "ANALYZE"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static PostgresFixture shared() {
        return SHARED;
    }

    public String url() {
        return url;
    }

    @Override
    public Engine engine() {
        return Engines.postgresql();
    }

    @Override
    public void grantRead(String table) {
        execute("GRANT SELECT ON " + table + " TO reader");
    }

    @Override
    public String caseDialect() {
        return "postgresql";
    }

    @Override
    public String slowQuery() {
        return "SELECT count(*) AS slow_marker FROM analytics.fct_orders a, analytics.fct_orders b";
    }

    @Override
    protected String countOfSlowQueries() {
        return "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND backend_type = 'client backend'"
                + " AND query LIKE '%slow' || '_marker%'";
    }

    @Override
    protected HikariConfig readerLogin() {
        return login(url, "reader", "reader");
    }

    @Override
    protected HikariConfig adminLogin() {
        return login(url, "postgres", "postgres");
    }

    @Override
    public Optional<String> generated(String expression) {
        return super.generated(expression).map(clause -> clause + " STORED");
    }

    @Override
    public void grantSchema(String schema) {
        execute(
                "GRANT USAGE ON SCHEMA " + schema + " TO reader",
                "GRANT SELECT ON ALL TABLES IN SCHEMA " + schema + " TO reader");
    }
}
