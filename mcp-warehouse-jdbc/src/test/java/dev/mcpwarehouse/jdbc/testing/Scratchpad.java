package dev.mcpwarehouse.jdbc.testing;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** A warehouse of a test's own, in the schema {@code s} of an H2 database in memory. */
public final class Scratchpad {
    private Scratchpad() {}

    public static Served serve(String script, UnaryOperator<Warehouse.Builder> settings) {
        HikariConfig login = new HikariConfig();
        login.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE");
        login.setMaximumPoolSize(3);
        HikariDataSource pool = new HikariDataSource(login);
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA s; SET SCHEMA s; " + script);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return new Served(
                H2Fixture.shared(),
                pool,
                builder -> settings.apply(builder.policy(policy().build()).limits(Limits.defaults())));
    }

    public static Policy.Builder policy() {
        return Policy.builder().schemas("s");
    }

    public static CatalogOptions.Builder sampling() {
        return CatalogOptions.builder().sampleValues(true);
    }
}
