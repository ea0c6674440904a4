package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.query.Parameter;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Enums, domains, inheritance, foreign tables and functions, as real databases have them. */
class PostgresOdditiesTest {
    private static final PostgresFixture POSTGRES = PostgresFixture.shared();

    @BeforeAll
    static void create() {
        POSTGRES.execute("""
        CREATE SCHEMA rare;
        CREATE TYPE rare.mood AS ENUM ('sad', 'glad');
        CREATE TYPE rare.firm AS ENUM ('acme', 'globex');
        CREATE DOMAIN rare.whole AS int;
        CREATE DOMAIN rare.org AS rare.whole;
        CREATE TABLE rare.people (mood rare.mood, org rare.org, address inet, facts jsonb, stay interval, "two
        lines" int);
        CREATE TABLE rare.deals (firm rare.firm);
        CREATE TABLE rare."q1.sales" (n int);
        CREATE TABLE rare.parent (n int);
        CREATE TABLE rare.child () INHERITS (rare.parent);
        CREATE TABLE rare.grandchild () INHERITS (rare.child);
        INSERT INTO rare.child SELECT generate_series(1, 30);
        INSERT INTO rare.grandchild SELECT generate_series(1, 12);
        ANALYZE rare.parent, rare.child, rare.grandchild;
        CREATE FUNCTION rare.children() RETURNS bigint LANGUAGE plpgsql AS 'BEGIN RETURN (SELECT count(*) FROM child); END';
        CREATE VIEW rare.counted AS SELECT rare.children() AS n;
        CREATE FUNCTION rare.fail(state text) RETURNS int LANGUAGE plpgsql AS 'BEGIN RAISE EXCEPTION USING ERRCODE = state; END';
        CREATE FUNCTION rare.chat() RETURNS int LANGUAGE plpgsql AS 'BEGIN RAISE WARNING ''SECRET''; RETURN 1; END';
        CREATE SCHEMA rare_extensions;
        CREATE EXTENSION postgres_fdw SCHEMA rare_extensions;
        CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw;
        CREATE USER MAPPING FOR reader SERVER far;
        CREATE FOREIGN TABLE rare.remote (n int) SERVER far""");
        POSTGRES.grantSchema("rare");
    }

    @AfterAll
    static void drop() {
        POSTGRES.execute("DROP SCHEMA rare, rare_extensions CASCADE");
    }

    private static Policy.Builder policy() {
        return Policy.builder().schemas("rare").functions("rare.fail", "rare.chat");
    }

    private static Served serve(UnaryOperator<Warehouse.Builder> settings) {
        return new Served(
                POSTGRES, POSTGRES.readerPool(1), builder -> settings.apply(builder.policy(policy().build())));
    }

    @Test
    void aDescriptionHasLabelsBaseTypesAndAFamilysRows() {
        try (Served served = serve(builder -> builder)) {
            assertThat(served.describe("people"))
                    .contains("mood rare.mood (one of 'sad', 'glad')", "org integer", "\"two\\u000alines\" integer");
            assertThat(served.describe("parent")).contains("about 42 rows");
            assertThat(List.of(served.describe("q1.sales"), served.describe("rare.q1.sales")))
                    .allMatch(text -> text.startsWith("TABLE rare.\"q1.sales\""));
        }
    }

    @Test
    void aClaimThatItsColumnCannotHoldIsForbiddenAndNoLabelNamesAnotherTenant() {
        Policy policy = policy().rowFilter("rare.people", RowFilter.where("org = :org"))
                .rowFilter("rare.deals", RowFilter.where("firm = :firm"))
                .build();
        try (Served served = serve(builder -> builder.policy(policy))) {
            Client client = served.server.connect(Served.analyst()
                    .claim("org", "seven")
                    .claim("firm", "initech")
                    .build());
            assertThat(client.call("run_sql", Map.of("query", "SELECT mood FROM people"))
                            .text())
                    .startsWith("FORBIDDEN: This query needs the claim org");
            assertThat(client.call("run_sql", Map.of("query", "SELECT * FROM deals"))
                            .text())
                    .startsWith("FORBIDDEN: This query needs the claim firm");
            assertThat(served.describe("deals")).doesNotContain("globex");
            assertThat(served.warehouse.doctor()).noneMatch(finding -> finding.level() == Finding.Level.FAILURE);
        }
    }

    @Test
    void aSavedQuerysTextMayMeetAnyType() {
        List<Parameter> parameters = Stream.of("a", "b", "c", "d")
                .map(name -> Parameter.of(name, Parameter.Type.STRING, ""))
                .toList();
        String sql =
                "SELECT count(*) AS n FROM rare.people WHERE mood = :a AND address = :b AND facts @> :c AND stay > :d";
        try (Served served = serve(builder -> builder.savedQuery(SavedQuery.of("good", "Counts.", sql, parameters))
                .savedQuery(SavedQuery.of("bad", "Counts.", sql + " AND org = true", parameters)))) {
            assertThat(served.warehouse.warmUp())
                    .singleElement()
                    .asString()
                    .contains("saved query bad", "operator does not exist");
            assertThat(served.call("good", Map.of("a", "sad", "b", "192.0.2.1", "c", "{}", "d", "1 day")))
                    .isEqualTo("n\n0");
        }
    }

    @Test
    void aFunctionThatNeedsTheSearchPathIsNamedToTheOperatorAlone() {
        try (Served served = serve(builder -> builder)) {
            assertThat(served.run("SELECT * FROM counted"))
                    .startsWith("SQL_ERROR: A file, view or connector")
                    .doesNotContain("child");
            assertThat(served.warehouse.doctor())
                    .anySatisfy(finding -> assertThat(finding.message())
                            .contains("rare.counted", "\"child\" does not exist", "search_path"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "40001, UNAVAILABLE, Try again",
        "40P01, UNAVAILABLE, Try again",
        "53200, QUERY_TOO_LARGE, memory",
        "57014, TIMEOUT, before this server's limit"
    })
    void aFailureThatIsNotTheQuerysFaultSaysSo(String state, String code, String words) {
        try (Served served = serve(builder -> builder)) {
            assertThat(served.run("SELECT rare.fail('" + state + "')"))
                    .startsWith(code + ": ")
                    .contains(words);
        }
    }

    @Test
    void theServersNoticeIsANoteButAFunctionsIsNot() {
        try (Served served = serve(builder -> builder)) {
            assertThat(served.run("SELECT plainto_tsquery('english', 'the') AS q"))
                    .contains("\n\nThe database warned", "stop words");
            assertThat(served.run("SELECT rare.chat() AS n")).isEqualTo("n\n1");
        }
    }

    @Test
    void whatAnotherServerScansIsUnknown() {
        try (Served served = serve(builder ->
                builder.limits(Limits.builder().maxScanBytes(1_000_000_000).build()))) {
            assertThat(served.run("SELECT count(*) FROM remote"))
                    .startsWith("TOO_EXPENSIVE: The database has no estimate");
        }
    }

    @Test
    void doctorNamesTheGrantThatAnExtensionNeeds() {
        POSTGRES.execute(
                "CREATE EXTENSION isn SCHEMA rare_extensions",
                "CREATE TABLE rare.books (code rare_extensions.isbn)",
                "GRANT SELECT ON rare.books TO reader");
        try (Served served = serve(builder -> builder)) {
            assertThat(served.warehouse.doctor())
                    .anyMatch(
                            finding -> finding.message().contains("GRANT USAGE ON SCHEMA rare_extensions TO reader;"));
        } finally {
            POSTGRES.execute("DROP EXTENSION isn CASCADE", "DROP TABLE rare.books");
        }
    }

    /** A role that may not read pg_enum's xmin stands in for the databases that have none. */
    @Test
    void theCatalogLoadsWithoutItsFingerprint() {
        POSTGRES.execute(
                "REVOKE SELECT ON pg_enum FROM PUBLIC",
                "GRANT SELECT (enumtypid, enumlabel, enumsortorder) ON pg_enum TO PUBLIC");
        try (Served served = serve(builder -> builder)) {
            assertThat(served.rows("SELECT count(*) FROM parent")).containsExactly("42");
        } finally {
            POSTGRES.execute("GRANT SELECT ON pg_enum TO PUBLIC");
        }
    }

    @Test
    void aForeignKeyWithAPeriodIsNoJoin() {
        assumeTrue(Integer.parseInt(POSTGRES.value("SHOW server_version_num")) >= 180_000);
        POSTGRES.execute(
                "CREATE TABLE rare.prices (id int4range, valid daterange, PRIMARY KEY (id, valid WITHOUT OVERLAPS))",
                "CREATE TABLE rare.offers (id int4range, valid daterange, FOREIGN KEY (id, PERIOD valid) REFERENCES rare.prices (id, PERIOD valid))");
        POSTGRES.grantSchema("rare");
        try (Served served = serve(builder -> builder)) {
            assertThat(served.describe("offers")).startsWith("TABLE").doesNotContain("prices");
        }
    }
}
