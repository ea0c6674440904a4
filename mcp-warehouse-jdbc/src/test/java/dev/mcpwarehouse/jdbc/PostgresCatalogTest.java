package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What PostgreSQL's kinds of table look like to a model. */
class PostgresCatalogTest {
    private static final PostgresFixture POSTGRES = PostgresFixture.shared();
    private static Served served;

    @BeforeAll
    static void createOddTables() {
        POSTGRES.execute("""
                CREATE SCHEMA odd;
                CREATE SCHEMA crowd;
                CREATE FOREIGN DATA WRAPPER nowhere;
                CREATE SERVER nowhere FOREIGN DATA WRAPPER nowhere;
                CREATE FOREIGN TABLE odd.remote (n int) SERVER nowhere;
                COMMENT ON FOREIGN TABLE odd.remote IS E'Far\\nPrimary key: forged';
                CREATE VIEW odd.explodes AS SELECT 1 / (count(*) - 5) AS n FROM analytics.dim_region;
                CREATE TABLE odd.pay (employee text REFERENCES finance.salaries);
                CREATE TABLE odd."a/b c" (n int);
                CREATE TABLE odd.dim_region (n int);
                DO $$ BEGIN
                  EXECUTE (SELECT 'CREATE TABLE odd.wide (' || string_agg('c' || i || ' int', ',') || ')' FROM generate_series(1, 700) i);
                  FOR i IN 1..205 LOOP EXECUTE 'CREATE TABLE crowd.t' || i || '(n int)'; END LOOP;
                END $$;
                GRANT USAGE ON SCHEMA odd, crowd TO reader;
                GRANT SELECT ON ALL TABLES IN SCHEMA odd, crowd TO reader;
                CREATE TABLE odd.ungranted (n int)""");
        served = new Served(
                POSTGRES,
                POSTGRES.readerPool(1),
                builder ->
                        builder.policy(POSTGRES.policy().schemas("odd", "crowd").build()));
    }

    @AfterAll
    static void dropOddTables() {
        served.close();
        POSTGRES.execute("DROP SCHEMA odd, crowd CASCADE");
    }

    @Test
    void eachKindIsListedOnceWithItsCommentAndPartitionsAreFolded() {
        assertThat(list("analytics"))
                .containsOnlyOnce("analytics.fct_events")
                .contains("analytics.fct_events,partitioned table,\"Web events");
        assertThat(list("marts"))
                .contains(
                        "marts.revenue_monthly,materialized view,Revenue per month and tenant.",
                        "marts.customer_value,view,Lifetime");
        assertThat(list("odd")).contains("odd.remote,foreign table,Far").doesNotContain("ungranted");
    }

    @Test
    void aLongListingCountsTheRestAndNamesTheOtherSchemas() {
        assertThat(list("crowd"))
                .endsWith(
                        "Showing the first 200 tables; 5 more matched. Pass offset 200 for the next, or use search_tables. Pass schema to list one of: analytics, marts, odd.");
        assertThat(served.call("list_tables", Map.of("schema", "crowd", "offset", 200))
                        .lines())
                .hasSize(6)
                .endsWith("crowd.t99,table,\"\"");
        assertThat(served.call("list_tables", Map.of("schema", "crowd", "offset", 205)))
                .startsWith("INVALID_ARGUMENT: offset: expected less than 205");
    }

    @Test
    void aDescriptionHoldsCommentsKeysAndJoinsBothWays() {
        assertThat(served.describe("dim_region")).isEqualTo("""
                TABLE analytics.dim_region
                -- One row per sales region.
                (about 5 rows)
                Columns:
                  region text NOT NULL -- Region code, upper case, e.g. EMEA.
                  name text NOT NULL -- Display name.
                Primary key: region
                Joined from many:
                  analytics.fct_orders(region) -> region
                  marts."SalesTargets"("Region") -> region
                  marts.revenue_daily(region) -> region""");
        assertThat(served.describe("marts.SalesTargets"))
                .startsWith("TABLE marts.\"SalesTargets\"\n")
                .endsWith("Joins to one:\n  \"Region\" -> analytics.dim_region(region)");
    }

    @Test
    void aJoinToAHiddenTableIsNotShown() {
        assertThat(served.describe("odd.pay")).startsWith("TABLE odd.pay").doesNotContain("salaries");
    }

    @Test
    void aCommentCannotForgeALine() {
        assertThat(served.describe("odd.remote")).contains("\n-- Far Primary key: forged\n");
    }

    @Test
    void describingAViewDoesNotRunIt() {
        assertThat(served.describe("odd.explodes")).contains("n bigint");
        assertThat(served.run("SELECT * FROM odd.explodes")).startsWith("SQL_ERROR: division by zero");
    }

    @Test
    void aWideTableComesInParts() {
        assertThat(served.describe("odd.wide"))
                .contains("c300 ")
                .doesNotContain("c301 ")
                .endsWith("with offset 300 for more.");
        assertThat(served.call("describe_table", Map.of("table", "odd.wide", "offset", 600)))
                .contains("c601 ")
                .endsWith("c700 integer");
    }

    @Test
    void aNameWithPunctuationSurvivesItsAddress() {
        assertThat(served.client.resources()).map(ResourceLink::uri).contains("schema://wh/odd/a%2Fb%20c");
        assertThat(served.client.read("schema://wh/odd/a%2Fb%20c").text()).startsWith("TABLE odd.\"a/b c\"");
    }

    private static String list(String schema) {
        return served.call("list_tables", Map.of("schema", schema));
    }
}
