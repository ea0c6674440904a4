package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inheritance, column grants, the database's own types and operators, and views whose tables are locked. */
class PostgresDdlTest {
    private static final PostgresFixture DATABASE = PostgresFixture.shared();

    @BeforeAll
    static void create() {
        DATABASE.execute(
                "CREATE SCHEMA own",
                "CREATE SCHEMA own_hidden",
                "CREATE SCHEMA own_extensions",
                "CREATE EXTENSION pg_trgm SCHEMA own_extensions",
                "CREATE EXTENSION cube SCHEMA own_extensions",
                "CREATE TYPE own_hidden.mood AS ENUM ('sad', 'glad')",
                "CREATE TYPE own_hidden.verdict AS ENUM ('fire', 'keep')",
                "CREATE DOMAIN own.percent AS int CHECK (VALUE BETWEEN 0 AND 100)",
                "CREATE DOMAIN own.lookup AS regclass",
                "CREATE OPERATOR own_extensions.<+++> (LEFTARG = int, RIGHTARG = int, FUNCTION = int4mul)",
                "CREATE TABLE own.staff (id int PRIMARY KEY, org text, phone text, mood own_hidden.mood)",
                "CREATE TABLE own.interns () INHERITS (own.staff)",
                "CREATE TABLE own.managers (bonus int) INHERITS (own.staff)",
                "INSERT INTO own.staff VALUES (1, 'acme', '555-0101', 'glad')",
                "INSERT INTO own.managers VALUES (2, 'acme', '555-0202', 'sad', 9)",
                "CREATE VIEW own.roster AS SELECT id, org FROM own.staff",
                "CREATE TABLE own.contacts (phone text)",
                "CREATE TABLE own.agents () INHERITS (own.staff, own.contacts)",
                "CREATE FUNCTION own.phone_of(int) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT max(phone) FROM own.staff WHERE id = $1'",
                "CREATE FUNCTION own.doubled(int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN $1 * 2; END'",
                "CREATE TABLE own.badges (id int, p text GENERATED ALWAYS AS (own.phone_of(id)) STORED,"
                        + " n int GENERATED ALWAYS AS (own.doubled(id)) STORED)",
                "INSERT INTO own.badges (id) VALUES (1)",
                "CREATE VIEW own.badge_phones AS SELECT p AS q FROM own.badges",
                "CREATE TABLE own.locked (id int)",
                "CREATE VIEW own.of_locked AS SELECT id FROM own.locked");
        DATABASE.grantSchema("own");
        DATABASE.execute(
                "GRANT USAGE ON SCHEMA own_hidden, own_extensions TO reader",
                "CREATE TABLE own.partly AS SELECT 1 AS id, 'x' AS withheld, 2 AS n",
                "GRANT SELECT (id, n) ON own.partly TO reader");
    }

    @AfterAll
    static void drop() {
        DATABASE.execute("DROP SCHEMA own, own_hidden, own_extensions CASCADE");
    }

    private static Served serve(UnaryOperator<Policy.Builder> rules) {
        return new Served(
                DATABASE,
                DATABASE.readerPool(2),
                builder -> builder.policy(
                        rules.apply(Policy.builder().schemas("own")).build()));
    }

    private static List<String> tables(UnaryOperator<Policy.Builder> rules) {
        try (Served served = serve(rules)) {
            return served.warehouse.catalog(Served.analyst().build()).tables().stream()
                    .map(table -> table.name().table())
                    .toList();
        }
    }

    @Test
    void aRuleOnAChildHidesItsParentButNotItsSibling() {
        Stream.<UnaryOperator<Policy.Builder>>of(
                        policy -> policy.deny("own.managers"),
                        policy -> policy.scope("own.managers", "hr:read"),
                        policy -> policy.mask("own.managers.phone", Mask.redact()),
                        policy -> policy.rowFilter("own.managers", RowFilter.where("id > 5")))
                .forEach(rules -> assertThat(tables(rules)).contains("interns").doesNotContain("staff"));
    }

    @Test
    void aColumnOfAParentIsThatColumnOfItsChildrenAndNoOther() {
        assertThat(tables(policy -> policy.mask("own.managers.bonus", Mask.hide())))
                .contains("staff", "roster");
        assertThat(tables(policy -> policy.mask("own.staff.phone", Mask.redact())))
                .contains("staff", "roster")
                .doesNotContain("managers");
        assertThat(tables(policy -> policy.mask("own.*.phone", Mask.redact()))).contains("staff", "roster", "managers");
    }

    @Test
    void anotherRuleOfARelativeDoesNotStandInForTheOneThatItLacks() {
        assertThat(tables(policy ->
                        policy.mask("own.staff.phone", Mask.redact()).mask("own.managers.bonus", Mask.redact())))
                .contains("staff")
                .doesNotContain("managers");
        assertThat(tables(policy ->
                        policy.mask("own.managers.phone", Mask.redact()).mask("own.staff.org", Mask.redact())))
                .doesNotContain("staff", "managers");
        assertThat(tables(policy -> policy.rowFilter("own.staff", RowFilter.where("org = 'acme'"))
                        .rowFilter("own.interns", RowFilter.where("org = 'acme'"))
                        .rowFilter("own.managers", RowFilter.where("bonus > 0"))))
                .contains("interns")
                .doesNotContain("managers", "staff");
    }

    @Test
    void aRuleOnOneParentHidesAChildsOtherParent() {
        assertThat(tables(policy -> policy.mask("own.staff.phone", Mask.redact())))
                .doesNotContain("contacts");
        assertThat(tables(policy -> policy.mask("own.staff.org", Mask.redact())))
                .contains("contacts");
    }

    @Test
    void aGeneratedColumnThatReadsAProtectedTableIsRedacted() {
        Stream.<UnaryOperator<Policy.Builder>>of(
                        policy -> policy.mask("own.staff.phone", Mask.nullify()),
                        policy -> policy.rowFilter("own.staff", RowFilter.where("id > 5")))
                .forEach(rules -> {
                    try (Served served = serve(rules)) {
                        assertThat(served.rows("SELECT * FROM badges")).containsExactly("1,***,2");
                        assertThat(served.run("SELECT * FROM badge_phones")).startsWith("UNKNOWN_TABLE");
                    }
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT * FROM partly                                                                     | 1,2
            SELECT id FROM staff WHERE mood = 'glad'::mood                                           | 1
            SELECT CAST(50 AS percent), '{sad}'::own_hidden.mood[], mood 'sad'                       | 50,{sad},sad
            SELECT 'fire'::verdict                                                                   | FUNCTION_NOT_ALLOWED
            SELECT 'own_hidden.x'::lookup                                                            | FUNCTION_NOT_ALLOWED
            SELECT NULL::staff                                                                       | FUNCTION_NOT_ALLOWED
            SELECT 'word' <% 'a word', '(1)'::cube <=> '(3)'::cube, 'a' OPERATOR(own_extensions.%) 'a' | true,2,true
            SELECT 2 <+++> 3                                                                         | 6
            SELECT count(postgres.own.staff.id) FROM postgres.own.staff                              | 2
            SELECT 1 FROM own.staff WHERE EXISTS (SELECT 1 FROM badges staff WHERE own.staff.phone > '') | UNSUPPORTED_SQL: Two tables
            SELECT count(*) FROM other.own.staff                                                     | SQL_ERROR
            SELECT s.id AS k, s.org FROM ONLY staff s GROUP BY k                                     | 1,acme
            SELECT id, org, count(*) FROM ONLY staff GROUP BY id, ROLLUP (phone) LIMIT 1             | 1,acme,1
            """)
    void theDatabasesOwnNamesWork(String sql, String answer) {
        try (Served served =
                serve(policy -> policy.operators("<+++>").rowFilter("own.staff", RowFilter.where("org = 'acme'")))) {
            String text = served.run(sql);
            assertThat(
                            text.lines().count() == 1
                                    ? text
                                    : text.lines().skip(1).findFirst().orElseThrow())
                    .startsWith(answer);
        }
    }

    @Test
    void aLockedTableHoldsUpNoCatalog() throws SQLException {
        try (Served served = serve(policy -> policy.mask("own.staff.phone", Mask.redact()))) {
            try (Connection other = DATABASE.admin();
                    Statement statement = other.createStatement()) {
                other.setAutoCommit(false);
                statement.execute("LOCK own.locked");
                assertThat(served.rows("SELECT count(*) FROM roster")).containsExactly("2");
                other.rollback();
            }
            assertThat(served.rows("SELECT count(*) FROM of_locked")).containsExactly("0");
        }
    }
}
