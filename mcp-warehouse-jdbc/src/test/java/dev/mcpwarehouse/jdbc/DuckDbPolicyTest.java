package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.jdbc.testing.DuckDbFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The forms of DuckDB that a subquery in a table's place could break. */
class DuckDbPolicyTest {
    private static final DuckDbFixture DATABASE = DuckDbFixture.shared();

    @BeforeAll
    static void create() {
        DATABASE.execute(
                "CREATE SCHEMA own",
                "CREATE TYPE own.mood AS ENUM ('sad', 'glad')",
                "CREATE TYPE main.verdict AS ENUM ('fire', 'keep')",
                "CREATE MACRO own.lower() AS 'a macro'",
                "CREATE TABLE own.staff AS SELECT i AS id, if(i < 10, 'acme', 'globex') AS org, if(i < 10, 'glad', 'sad')::own.mood AS mood FROM range(1000) t(i)");
    }

    @AfterAll
    static void drop() {
        DATABASE.execute("DROP SCHEMA own CASCADE", "DROP TYPE main.verdict");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT count(*) FROM staff TABLESAMPLE 9 ROWS                    | count_star()/9
            SELECT count(*) FROM staff s TABLESAMPLE reservoir(9)            | count_star()/9
            SELECT count(*) FROM staff USING SAMPLE 9                        | count_star()/9
            PIVOT staff ON org IN ('acme', 'globex') USING count(*) GROUP BY mood | mood,acme,globex/glad,10,0
            PIVOT (SELECT org FROM staff) ON org                             | SQL_ERROR: Parser Error: PIVOT statements with pivot elements extracted from the data
            SELECT count(*) AS n FROM staff WHERE mood = 'glad'::mood        | n/10
            SELECT 'fire'::verdict                                           | FUNCTION_NOT_ALLOWED
            SELECT own.lower() AS l FROM (SELECT 'A' AS own)                 | l/a
            """)
    void aTenantGetsWhatTheirOwnRowsWouldGive(String sql, String answer) {
        Policy policy =
                Policy.builder().schemas("own").tenant(Tenant.inColumn("org")).build();
        try (Served served = new Served(DATABASE, DATABASE.readerPool(1), builder -> builder.policy(policy));
                Client acme = served.server.connect(
                        Served.analyst().claim("org", "acme").build())) {
            assertThat(acme.call("run_sql", Map.of("query", sql)).text().replace('\n', '/'))
                    .startsWith(answer);
        }
    }
}
