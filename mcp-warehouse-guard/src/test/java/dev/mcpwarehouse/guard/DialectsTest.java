package dev.mcpwarehouse.guard;

import static dev.mcpwarehouse.guard.Fixture.admitted;
import static dev.mcpwarehouse.guard.Fixture.guard;
import static dev.mcpwarehouse.guard.Fixture.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the guard writes for the dialects whose forms differ most. */
class DialectsTest {
    private static final Grants ACME =
            Grants.of(Set.of(), Map.of("tenant", List.of("acme"), "day", List.of("2024-01-31")));

    private static Guard restricting(Dialect dialect, UnaryOperator<Policy.Builder> rules) {
        String catalog = dialect.has(Syntax.CATALOGS) ? "p" : null;
        List<TableShape> shapes = Stream.of("a.t", "a.events_1", "a.events_2", "acl.members")
                .map(name -> name.split("\\.", 2))
                .map(name -> TableShape.builder(TableName.of(catalog, name[0], name[1]))
                        .column("tenant", "varchar")
                        .column("d", "date")
                        .build())
                .toList();
        return Guard.of(
                dialect,
                rules.apply(Policy.builder().schemas(catalog == null ? "a" : "p.a"))
                        .build(),
                Tables.of(shapes));
    }

    private static String tenanted(Dialect dialect, String sql) {
        return admitted(restricting(dialect, policy -> policy.tenant(Tenant.inColumn("tenant")))
                        .check(sql, ACME, 5))
                .sql();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '^', textBlock = """
            mysql      ~ SELECT 'it\\'s', "a""b'", 5 --1                    ~ SELECT 'it''s', 'a"b''', 5 - -1 AS mcpw_column_1 LIMIT 6
            mysql      ~ SELECT 1 LIMIT 7, 5000                             ~ SELECT 1 LIMIT 7, 6
            snowflake  ~ SELECT $$a\\'$$                                    ~ SELECT 'a\\\\''' LIMIT 6
            bigquery   ~ SELECT r"\\d'", '''a'b'''                          ~ SELECT '\\\\d\\047', 'a\\047b' LIMIT 6
            bigquery   ~ SELECT 1 FROM fct_orders o, o.lines                ~ SELECT 1 FROM `wh.analytics.fct_orders` AS o, UNNEST(o.lines) AS lines LIMIT 6
            databricks ~ SELECT '${env:HOME}'                               ~ SELECT '$\\173env:HOME}' LIMIT 6
            duckdb     ~ FROM dim_region SELECT name WHERE true             ~ SELECT name FROM analytics.dim_region WHERE TRUE LIMIT 6
            """)
    void textIsRespelledSoThatItHasOneReading(String dialect, String sql, String expected) {
        assertThat(admitted(guard(dialect).check(sql, Grants.none(), 5)).sql()).isEqualTo(expected);
    }

    @Test
    void aProjectsNameMayHoldHyphensWithoutQuotes() {
        Guard guard = Guard.of(
                Dialect.BIGQUERY, Policy.builder().schemas("my-data-1.a").build());

        assertThat(admitted(guard.check("SELECT a-b.c.d FROM my-data-1.a.t")).sql())
                .isEqualTo("SELECT a - b.c.d FROM `my-data-1.a.t`");
    }

    @Test
    void aFilterReachesIntoAStruct() {
        assertThat(tenanted(Dialect.BIGQUERY, "SELECT STRUCT((SELECT count(*) FROM t) AS n)"))
                .contains("FROM `p.a.t` AS mcpw_row WHERE mcpw_row.tenant IN (?)");
    }

    @Test
    void claimsAreComparedAsBytesWhereTextIgnoresCaseAndCastWhereNothingConverts() {
        assertThat(tenanted(Dialect.MYSQL, "SELECT 1 FROM t")).contains("tenant IN (CAST(? AS BINARY))");
        Guard trino = restricting(Dialect.TRINO, policy -> policy.rowFilter("p.a.t", RowFilter.where("d <= :day")));
        assertThat(admitted(trino.check("SELECT 1 FROM t", ACME, 5)).sql()).contains("mcpw_row.d <= CAST(? AS date)");
    }

    @Test
    void aWildcardIsAdmittedOnlyWhenNoRuleCouldTouchAMatch() {
        String sql = "SELECT * FROM `a.events_*`";
        admitted(restricting(
                        Dialect.BIGQUERY, policy -> policy.deny("p.a.tmp_*").mask("p.a.t.d", Mask.hide()))
                .check(sql, ACME, 5));
        Stream.<UnaryOperator<Policy.Builder>>of(
                        policy -> policy.deny("p.a.events_2"),
                        policy -> policy.deny("p.a.events_of_tomorrow"),
                        policy -> policy.deny("*.*.*_raw"),
                        policy -> policy.scope("p.a.ev*", "events:read"),
                        policy -> policy.mask("p.a.events_1.d", Mask.nullify()),
                        policy -> policy.rowFilter("p.a.events_1", RowFilter.where("d > '2024-01-01'")),
                        policy -> policy.tenant(Tenant.inColumn("tenant").sharing("p.a.*")))
                .forEach(rules -> refused(restricting(Dialect.BIGQUERY, rules).check(sql, ACME, 5)));
    }

    @Test
    void anAliasCannotStandInForTheSchemaOfARule() {
        Guard guard = restricting(
                Dialect.REDSHIFT,
                policy -> policy.rowFilter("a.t", RowFilter.where("tenant IN (SELECT tenant FROM acl.members)")));

        admitted(guard.check("SELECT 1 FROM t", ACME, 5));
        refused(guard.check("SELECT (SELECT count(*) FROM t) FROM (SELECT 1 AS members) acl", ACME, 5));
    }

    @Test
    void aPathOnRedshiftStartsAtANameThatNoSchemaHas() {
        Verdict.Admitted query = admitted(
                guard("redshift").check("SELECT s.salary, finance.region FROM fct_orders finance, finance.salaries s"));

        assertThat(query.sql())
                .isEqualTo(
                        "SELECT s.salary, mcpw_alias_1.region FROM analytics.fct_orders AS mcpw_alias_1, mcpw_alias_1.salaries AS s");
        assertThat(query.restore("mcpw_alias_1.salaries is unknown")).isEqualTo("finance.salaries is unknown");
    }

    @Test
    void anEarlierVersionOfATableIsReadOnlyWhereNoRuleHolds() {
        String sql = "SELECT 1 FROM t FOR SYSTEM_TIME AS OF TIMESTAMP '2024-01-01'";

        admitted(restricting(Dialect.BIGQUERY, policy -> policy).check(sql, ACME, 5));
        Stream.<UnaryOperator<Policy.Builder>>of(
                        policy -> policy.tenant(Tenant.inColumn("tenant")),
                        policy -> policy.mask("p.a.t.d", Mask.hide()))
                .forEach(rules -> assertThat(
                                refused(restricting(Dialect.BIGQUERY, rules).check(sql, ACME, 5))
                                        .message())
                        .contains("earlier version"));
    }

    @Test
    void anIndexOrAPartitionCannotBeChosenWhereItCouldSortByAMaskedColumn() {
        Guard masked = restricting(Dialect.MARIADB, policy -> policy.mask("a.t.d", Mask.nullify()));

        assertThat(tenanted(Dialect.MARIADB, "SELECT 1 FROM t PARTITION (p1) x USE INDEX (i)"))
                .contains("a.t PARTITION (p1) AS mcpw_row USE INDEX (i) WHERE");
        assertThat(admitted(masked.check("SELECT 1 FROM t USE INDEX (i)")).sql())
                .doesNotContain("INDEX");
        refused(masked.check("SELECT 1 FROM t PARTITION (p1)"));
    }

    @Test
    void aChainedCallCannotReachAMacroOfTheSameName() {
        assertThat(admitted(guard("duckdb").check("SELECT finance.lower() FROM dim_region"))
                        .sql())
                .startsWith("SELECT (finance).lower()");
    }

    @Test
    void aHeaderThatIsKeptHoldsNoStringInALog() {
        String printed =
                admitted(guard("mysql").check("SELECT concat(1,'secret')")).sql();

        assertThat(printed).isEqualTo("SELECT concat(1, 'secret') AS `concat(1,'secret')`");
        assertThat(Guard.withoutStrings(printed, Dialect.MYSQL)).isEqualTo("SELECT concat(1, '?') AS '?'");
    }

    @Test
    void theHomeCatalogIsAlwaysWrittenAndNoOtherIsRead() {
        Guard guard = restricting(Dialect.DUCKDB.toBuilder().home("a").build(), policy -> policy);

        assertThat(admitted(guard.check("SELECT 1 FROM t, a.a.t u")).sql())
                .isEqualTo("SELECT 1 FROM a.a.t, a.a.t AS u");
        refused(guard.check("SELECT 1 FROM other.a.t"));
    }
}
