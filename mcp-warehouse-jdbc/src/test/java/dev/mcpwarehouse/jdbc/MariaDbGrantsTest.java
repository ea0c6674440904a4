package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.testing.MySqlFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns that MariaDB and MySQL keep from a role, or from a star. */
class MariaDbGrantsTest {
    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql"})
    void aStarGivesTheGrantedColumnsAndAnInvisibleOneCanBeNamed(String kind) {
        MySqlFixture database = MySqlFixture.shared(kind);
        database.execute(
                "CREATE SCHEMA granted",
                "CREATE TABLE granted.partly AS SELECT 1 AS id, 'x' AS withheld, 2 AS n, 3 AS written",
                "CREATE TABLE granted.shy (id int, extra int INVISIBLE DEFAULT 7)",
                "INSERT INTO granted.shy VALUES (1)",
                "GRANT SELECT (id, n), INSERT (written) ON granted.partly TO reader@localhost",
                "GRANT SELECT ON granted.shy TO reader@localhost");
        try (Served served = new Served(
                database,
                database.readerPool(1),
                builder -> builder.policy(Policy.builder().schemas("granted").build()))) {
            assertThat(served.run("SELECT * FROM partly")).isEqualTo("id,n\n1,2");
            assertThat(served.run("SELECT *, extra FROM shy")).isEqualTo("id,extra\n1,7");
        } finally {
            database.execute("REVOKE INSERT (written) ON granted.partly FROM reader@localhost");
        }
    }
}
