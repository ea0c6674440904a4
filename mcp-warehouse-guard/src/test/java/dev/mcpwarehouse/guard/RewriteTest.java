package dev.mcpwarehouse.guard;

import static dev.mcpwarehouse.guard.Fixture.admitted;
import static dev.mcpwarehouse.guard.Fixture.guard;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RewriteTest {
    private final Guard guard = guard("postgresql");

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            SELECT 1; -- done ~ SELECT 1 LIMIT 6
            SELECT 1 LIMIT 2 ~ SELECT 1 LIMIT 2
            SELECT 1 LIMIT 99999999999999999999999 OFFSET 9 ~ SELECT 1 LIMIT 6 OFFSET 9
            SELECT 1 OFFSET 9 LIMIT ALL ~ SELECT 1 OFFSET 9 LIMIT 6
            SELECT 1 LIMIT NULL ~ SELECT 1 LIMIT 6
            SELECT 1 FETCH FIRST 50 ROWS ONLY ~ SELECT 1 FETCH FIRST 6 ROWS ONLY
            SELECT 1 FETCH FIRST ROW ONLY ~ SELECT 1 FETCH FIRST ROW ONLY
            ((SELECT 1 LIMIT 50)) ORDER BY (1) ~ ((SELECT 1 LIMIT 6)) ORDER BY (1)
            (SELECT 1 LIMIT 50) UNION (SELECT 2 LIMIT 50) ~ (SELECT 1 LIMIT 50) UNION (SELECT 2 LIMIT 50) LIMIT 6
            SELECT 1 UNION SELECT 2 LIMIT 50 ~ SELECT 1 UNION SELECT 2 LIMIT 6
            SELECT count(*) FROM (SELECT 1 LIMIT 50) s ~ SELECT count(*) FROM (SELECT 1 LIMIT 50) AS s LIMIT 6
            SELECT s.limit FROM (SELECT 1 AS limit) s ~ SELECT s."limit" FROM (SELECT 1 AS "limit") AS s LIMIT 6
            SELECT 1 LIMIT (2) ~ SELECT 1 LIMIT (2)
            SELECT 1 LIMIT (50) ~ SELECT 1 LIMIT 6
            SELECT 1 LIMIT 2 + 2 ~ SELECT * FROM (SELECT 1 LIMIT 2 + 2) AS mcpw_rows LIMIT 6
            SELECT 1 ORDER BY 1 FETCH FIRST ROW WITH TIES ~ SELECT * FROM (SELECT 1 ORDER BY 1 FETCH FIRST ROW WITH TIES) AS mcpw_rows LIMIT 6
            """)
    void onlyTheOutermostLimitIsLoweredOrAdded(String sql, String expected) {
        assertThat(admitted(guard.check(sql, Grants.none(), 5)).sql()).isEqualTo(expected);
    }

    @Test
    void textIsRespelledSoThatTheDriverReadsItAsTheEngineDoes() {
        assertThat(admitted(guard.check("SELECT E'a''b\\'?', $x$it's$x$, j ?| k, u&$$a$$, 1 -/**/-1"))
                        .sql())
                .isEqualTo("SELECT E'a''b''?', 'it''s', j ??| k, u & 'a', 1 - -1");
    }

    @Test
    void aLoneSlashOrBlankLinesEndNothing() {
        assertThat(admitted(guard.check("\uFEFFSELECT 4\r\n/\r\n2\n\n\nFROM dim_region"))
                        .sql())
                .isEqualTo("SELECT 4 / 2 FROM analytics.dim_region");
    }

    @Test
    void aNestedCommentEndsWhereTheEngineEndsIt() {
        assertThat(admitted(guard.check("SELECT 1 /* a /* b */ , 2 -- */")).sql())
                .isEqualTo("SELECT 1");
    }

    @Test
    void aCteGetsAGeneratedNameThatMessagesLoseAgain() {
        Verdict.Admitted verdict = admitted(guard.check(
                "WITH fct_orders AS (SELECT * FROM fct_orders) SELECT * FROM fct_orders, dim_region, fct_orders o"));
        assertThat(verdict.sql())
                .isEqualTo("WITH mcpw_cte_1 AS (SELECT * FROM analytics.fct_orders)"
                        + " SELECT * FROM mcpw_cte_1 AS fct_orders, analytics.dim_region, mcpw_cte_1 AS o");
        assertThat(verdict.tables())
                .map(TableName::toString)
                .containsExactly("analytics.fct_orders", "analytics.dim_region");
        assertThat(verdict.restore("query \"MCPW_CTE_1\" is wrong")).isEqualTo("query \"fct_orders\" is wrong");
    }

    @Test
    void positionsLeadBackToTheCallersText() {
        String sql = "/* q */ SELECT 1\n  FROM fct_orders WHERE total_cent > 1";
        Verdict.Admitted verdict = admitted(guard.check(sql, Grants.none(), 5));
        assertThat(verdict.sourceOffset(verdict.sql().indexOf("total_cent"))).hasValue(sql.indexOf("total_cent"));
        assertThat(verdict.sourceOffset(verdict.sql().indexOf("analytics"))).hasValue(sql.indexOf("fct_orders"));
        assertThat(verdict.sourceOffset(verdict.sql().indexOf("LIMIT"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            duckdb     ~ (SELECT 1 LIMIT 50) OFFSET 9        ~ (SELECT 1 LIMIT 50) OFFSET 9 LIMIT 6
            mysql      ~ (SELECT 1 LIMIT 50) ORDER BY 1 DESC ~ (SELECT 1 LIMIT 50) ORDER BY 1 DESC LIMIT 6
            mariadb    ~ SELECT 1 OFFSET 9 ROWS              ~ SELECT 1 OFFSET 9 ROWS FETCH FIRST 6 ROWS ONLY
            databricks ~ SELECT 1 OFFSET 9                   ~ SELECT 1 LIMIT 6 OFFSET 9
            duckdb     ~ SELECT 1 LIMIT 50%                  ~ (SELECT 1 LIMIT 50 %) LIMIT 6
            bigquery   ~ SELECT 1 |> LIMIT 50                ~ SELECT 1 |> LIMIT 50 |> LIMIT 6
            snowflake  ~ SELECT DISTINCT TOP 50 1            ~ SELECT DISTINCT TOP 6 1
            """)
    void theLimitGoesWhereTheDialectAppliesItLast(String dialect, String sql, String expected) {
        assertThat(admitted(guard(dialect).check(sql, Grants.none(), 5)).sql()).isEqualTo(expected);
    }

    @Test
    void aFunctionInFromHasNoNameButTheOneThatWasChecked() {
        assertThat(admitted(guard.check("SELECT * FROM trim('a'), unnest(ARRAY[1]) WITH ORDINALITY"))
                        .sql())
                .isEqualTo("SELECT * FROM trim('a') AS trim, unnest(ARRAY[1]) WITH ORDINALITY AS unnest");
    }

    @Test
    void anImplicitRecursionStartsAfterItsFirstBranch() {
        assertThat(admitted(
                                guard("snowflake")
                                        .check(
                                                "WITH dim_region AS (SELECT 1 FROM dim_region UNION ALL SELECT 1 FROM dim_region) SELECT 1"))
                        .sql())
                .contains("(SELECT 1 FROM wh.analytics.dim_region UNION ALL SELECT 1 FROM mcpw_cte_1 AS dim_region)");
    }

    @Test
    void tablesAreNamedABoundedNumberOfTimes() {
        assertThat(admitted(guard.check("SELECT 1 FROM dim_region" + ", dim_region".repeat(4_999)))
                        .tables())
                .hasSize(1);
        assertThat(Fixture.refused(guard.check("SELECT 1 FROM dim_region" + ", dim_region".repeat(5_000)))
                        .code())
                .isEqualTo(RefusalCode.QUERY_TOO_LARGE);
    }
}
