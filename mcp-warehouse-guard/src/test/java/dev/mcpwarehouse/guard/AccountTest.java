package dev.mcpwarehouse.guard;

import static dev.mcpwarehouse.guard.Fixture.admitted;
import static dev.mcpwarehouse.guard.Fixture.refused;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.dialect.NameCase;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.guard.verdict.Account;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the binder says that a query reads. The engines check that it misses nothing; this checks that it is precise. */
class AccountTest {
    private static Guard guard(String dialect) {
        return Guard.of(
                Fixture.dialect(dialect).toBuilder()
                        .without(Syntax.CATALOGS)
                        .nameCase(NameCase.LOWER)
                        .build(),
                Policy.builder().schemas("s").mask("s.t.secret", Mask.hide()).build(),
                Tables.of(List.of(
                        TableShape.builder(TableName.of("s", "t"))
                                .column("id", "int")
                                .column("a", "int")
                                .column("b", "int")
                                .column("secret", "int")
                                .build(),
                        TableShape.builder(TableName.of("s", "u"))
                                .column("id", "int")
                                .column("c", "int")
                                .build())));
    }

    private static String name(ColumnName column) {
        return column.table().table() + "." + column.column();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
            postgresql ~ SELECT a FROM t WHERE b > 1                                      ~ t.a [SHOWN], t.b [FILTERED]
            postgresql ~ SELECT count(*), 1 FROM t                                        ~ ^^
            postgresql ~ SELECT a FROM (SELECT *, b + 1 AS x FROM t) d                    ~ t.a [SHOWN]
            postgresql ~ WITH unused AS (TABLE u) SELECT id FROM t                        ~ t.id [SHOWN]
            postgresql ~ SELECT sum(c) FROM t JOIN u USING (id) GROUP BY a ORDER BY max(b) ~ t.id [JOINED], t.a [GROUPED], t.b [AGGREGATED], u.id [JOINED], u.c [AGGREGATED]
            postgresql ~ SELECT 1 FROM t, u WHERE t.a = u.c                               ~ t.a [JOINED], u.c [JOINED]
            postgresql ~ SELECT a AS b FROM t ORDER BY b                                  ~ t.a [SHOWN, ORDERED]
            postgresql ~ SELECT a AS b FROM t GROUP BY b, 1                               ~ t.a [SHOWN, GROUPED], t.b [GROUPED]
            postgresql ~ SELECT count(*) FROM (SELECT a FROM t UNION SELECT c FROM u) d   ~ t.a [DISTINCT], u.c [DISTINCT]
            postgresql ~ SELECT 1 FROM t WHERE EXISTS (SELECT * FROM u WHERE id = a)      ~ t.a [FILTERED], u.id [FILTERED]
            postgresql ~ SELECT z FROM t x(y, z)                                          ~ t.a [SHOWN]
            postgresql ~ SELECT x FROM u x                                                ~ u.id [SHOWN], u.c [SHOWN]
            postgresql ~ SELECT rank() OVER (PARTITION BY a ORDER BY b) FROM t            ~ t.a [GROUPED], t.b [ORDERED]
            postgresql ~ SELECT 1 FROM (SELECT generate_series(1, a) FROM t) d            ~ t.a [JOINED]
            postgresql ~ WITH RECURSIVE r AS (SELECT id, a, b FROM t UNION ALL SELECT r.id, r.b, 0 FROM r WHERE id < 1) SELECT a FROM r ~ t.id [FILTERED], t.a [SHOWN], t.b [SHOWN]
            postgresql ~ SELECT CASE WHEN sign(a)::boolean THEN b END FROM t              ~ t.a [FILTERED], t.b [SHOWN]
            duckdb     ~ SELECT id_1 FROM (SELECT * FROM t, u)                            ~ u.id [SHOWN]
            duckdb     ~ SELECT * EXCLUDE (t.id, t.a) FROM t, u ORDER BY ALL              ~ t.b [SHOWN, ORDERED], u.id [SHOWN, ORDERED], u.c [SHOWN, ORDERED]
            duckdb     ~ SELECT y FROM (SELECT a + 1 AS x, x * 2 AS y, b FROM t)          ~ t.a [SHOWN]
            duckdb     ~ SELECT * EXCLUDE (id) REPLACE (1 AS b) FROM t                    ~ t.a [SHOWN]
            duckdb     ~ SELECT #2, a.abs(), list_transform([1], lambda b: b) FROM t      ~ t.a [SHOWN]
            duckdb     ~ SELECT max(COLUMNS('c')) FROM u                                  ~ u.id [AGGREGATED], u.c [AGGREGATED]
            snowflake  ~ SELECT dateadd(d, 1, a), b:id FROM t                             ~ t.a [SHOWN], t.b [SHOWN]
            mysql      ~ SELECT A AS x FROM t HAVING x > 1                                ~ t.a [SHOWN, FILTERED]
            """)
    void eachColumnThatIsReadComesWithItsUses(String dialect, String sql, String expected) {
        assertThat(admitted(guard(dialect).check(sql)).account().columns().stream()
                        .map(read -> name(read.name()) + " " + read.uses())
                        .collect(joining(", ")))
                .isEqualTo(expected);
    }

    @Test
    void eachOutputComesWithItsSources() {
        Account account = admitted(
                        guard("postgresql")
                                .check(
                                        "SELECT d.*, a + c AS sum, count(*) OVER () FROM (SELECT a, id AS k FROM t WHERE b > 0) d JOIN u ON k = id"))
                .account();

        assertThat(account.outputs())
                .map(output -> output.name() + " "
                        + output.sources().stream()
                                .map(AccountTest::name)
                                .sorted()
                                .toList() + " " + output.isCopy())
                .containsExactly("a [t.a] true", "k [t.id] true", "sum [t.a, u.c] false", " [] false");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
            SELECT secret FROM t                             ~ There is no column secret (line 1, column 8).
            SELECT t.c FROM t, u                             ~ Did you mean u.c?
            SELECT x.nope FROM t                             ~ No table or alias in FROM has the name before the dot.
            SELECT a AS x FROM t WHERE x > 1                 ~ If you mean the alias, PostgreSQL does not show it here
            SELECT 1 FROM t WHERE a = "paid"                 ~ write text in single quotes
            SELECT b FROM (SELECT a FROM t) d                ~ There is no column b
            SELECT 1 FROM t JOIN u USING (a)                 ~ There is no column a on the right side of this join
            """)
    void aColumnThatIsMissingOrHiddenIsRefused(String sql, String message) {
        Verdict.Refused refused = refused(guard("postgresql").check(sql));

        assertThat(refused.code()).isEqualTo(RefusalCode.UNKNOWN_COLUMN);
        assertThat(refused.message()).contains(message);
        assertThat(refused.columnsInScope()).doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
            postgresql ~ SELECT ctid, count, key FROM u, (SELECT count(*) FROM t) d, jsonb_each('{}')
            postgresql ~ SELECT count(*) FROM t GROUP BY a ORDER BY count
            duckdb     ~ SELECT rowid, "1_n" FROM u PIVOT (count(*) AS n FOR c IN (1))
            snowflake  ~ SELECT level FROM u CONNECT BY id = PRIOR c
            """)
    void aNameThatCannotBeKnownIsLeftToTheEngine(String dialect, String sql) {
        assertThat(admitted(guard(dialect).check(sql)).tables()).isNotEmpty();
    }
}
