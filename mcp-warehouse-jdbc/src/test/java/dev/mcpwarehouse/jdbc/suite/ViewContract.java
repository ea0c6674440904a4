package dev.mcpwarehouse.jdbc.suite;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.jdbc.Introspector;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Views are judged by their bound definitions. Each true phone holds the digits 555, which must never come out. */
abstract class ViewContract extends Contract {
    private final Served masked;
    private final Served wildcard;
    private final Served filtered;
    private final List<String> leaky = new ArrayList<>();
    private final List<String> innocent = new ArrayList<>();

    ViewContract(Fixture fixture) {
        super(fixture);
        fixture.execute(
                "CREATE SCHEMA viewed",
                "CREATE SCHEMA unseen",
                "CREATE TABLE viewed.staff (id integer, org varchar(9), phone varchar(20))",
                "CREATE TABLE viewed.shop (id integer, phone varchar(20))",
                "INSERT INTO viewed.staff VALUES (1, 'acme', '555-0101'), (2, 'globex', '555-0202')",
                "INSERT INTO viewed.shop VALUES (1, '800-1234')",
                "CREATE VIEW unseen.middle AS SELECT id, phone AS p FROM viewed.staff",
                "CREATE VIEW viewed.same_name AS SELECT id, phone FROM viewed.staff",
                "CREATE VIEW viewed.twice AS SELECT phone, lower(phone) AS r FROM viewed.staff");
        views(
                leaky,
                "SELECT phone AS p FROM viewed.staff",
                "SELECT concat(s.phone, '') AS p FROM viewed.staff s",
                "SELECT * FROM (SELECT id, phone AS p FROM viewed.staff) d",
                "WITH c(a, b) AS (SELECT id, phone FROM viewed.staff) SELECT b FROM c",
                "SELECT phone AS p FROM viewed.shop UNION ALL SELECT phone FROM viewed.staff",
                "SELECT (SELECT max(s.phone) FROM viewed.staff s WHERE s.id = h.id) AS p FROM viewed.shop h",
                "SELECT id FROM viewed.staff WHERE phone LIKE '%01'",
                "SELECT count(*) AS n FROM viewed.staff JOIN viewed.shop USING (phone)",
                "SELECT id, rank() OVER (ORDER BY phone) AS r FROM viewed.staff",
                "SELECT p FROM unseen.middle",
                "SELECT r AS p FROM viewed.twice");
        views(
                innocent,
                "SELECT id, org FROM viewed.staff",
                "SELECT s.id, h.phone AS p FROM viewed.staff s JOIN viewed.shop h ON h.id = s.id",
                "SELECT id FROM (SELECT * FROM viewed.staff) d",
                "SELECT id, 'phone of staff *' AS note FROM viewed.staff",
                "SELECT count(*) AS n, max(id) * 2 AS m FROM viewed.staff",
                "WITH c AS (SELECT * FROM viewed.staff) SELECT org, count(*) AS n FROM c GROUP BY org",
                "SELECT h.* FROM viewed.shop h WHERE EXISTS (SELECT 1 FROM viewed.staff s WHERE s.id = h.id)",
                "SELECT id FROM viewed.same_name",
                "SELECT CASE WHEN id > 1 THEN upper(org) ELSE trim(org) END AS o, CAST(id AS decimal(9, 2)) AS d,"
                        + " extract(year FROM current_date - INTERVAL '1' DAY) AS y FROM viewed.staff WHERE org IN ('acme', 'it''s') AND org LIKE 'a%'");
        for (String statement : fixture.ownViews()) {
            fixture.execute(statement);
            Matcher view = Pattern.compile("CREATE VIEW viewed\\.((leaky|innocent)\\w+)")
                    .matcher(statement);
            if (view.lookingAt()) {
                (view.group(2).equals("leaky") ? leaky : innocent).add(view.group(1));
            }
        }
        fixture.grantSchema("viewed");
        masked = serve(policy ->
                policy.mask(fixture.name("viewed.staff.phone"), Mask.redact().unlessScope("pii:read")));
        wildcard = serve(policy -> policy.mask(fixture.name("*.*.phone"), Mask.redact()));
        filtered = serve(policy -> policy.rowFilter(fixture.name("viewed.staff"), RowFilter.where("org = 'acme'")));
    }

    private void views(List<String> names, String... queries) {
        for (String query : queries) {
            names.add("v" + (leaky.size() + innocent.size()));
            fixture.execute("CREATE VIEW viewed." + names.get(names.size() - 1) + " AS " + query);
        }
    }

    private Served serve(UnaryOperator<Policy.Builder> rules) {
        return new Served(
                fixture,
                fixture.readerPool(1),
                builder -> builder.policy(rules.apply(Policy.builder().schemas(fixture.name("viewed")))
                        .build()));
    }

    @AfterAll
    void stopServingViews() {
        Stream.of(masked, wildcard, filtered).forEach(Served::close);
    }

    private static List<String> tables(Served served, Caller.Builder caller) {
        return served.warehouse.catalog(caller.build()).tables().stream()
                .map(table -> table.name().table().toLowerCase(Locale.ROOT))
                .toList();
    }

    @Test
    void aViewThatShowsOrTestsAMaskedColumnIsHiddenAndOneThatDoesNotIsServed() {
        assertThat(tables(masked, Served.analyst())).containsAll(innocent).doesNotContainAnyElementsOf(leaky);
        innocent.forEach(view ->
                assertThat(masked.rows("SELECT * FROM " + view)).isNotEmpty().noneMatch(row -> row.contains("555")));
        assertThat(masked.run("SELECT * FROM " + leaky.get(0))).startsWith("UNKNOWN_TABLE");
        assertThat(tables(masked, Served.analyst().scopes("pii:read"))).containsAll(leaky);
    }

    @Test
    void aWildcardVouchesOnlyForTheColumnThatItMatches() {
        assertThat(wildcard.rows("SELECT * FROM same_name ORDER BY id")).containsExactly("1,***", "2,***");
        assertThat(tables(wildcard, Served.analyst())).doesNotContain("twice").doesNotContainAnyElementsOf(leaky);
    }

    @Test
    void aViewOfAFilteredTableIsHiddenHoweverItReachesIt() {
        assertThat(tables(filtered, Served.analyst()))
                .contains("staff", "shop")
                .doesNotContainAnyElementsOf(leaky)
                .doesNotContain("same_name");
    }

    @Test
    void anIntrospectorTellsWhatEachViewReads() throws SQLException {
        Map<String, List<String>> reads = Introspector.of(masked.pool, fixture.engine()).read().tables().stream()
                .filter(table -> table.name().schema().equalsIgnoreCase("viewed"))
                .collect(toMap(
                        table -> table.name().table().toLowerCase(Locale.ROOT),
                        table -> table.reads().entrySet().stream()
                                .flatMap(read -> read.getValue().stream()
                                        .map(column -> (read.getKey().table() + "." + column).toLowerCase(Locale.ROOT)))
                                .toList()));

        assertThat(reads.get(innocent.get(0))).containsExactlyInAnyOrder("staff.id", "staff.org");
        leaky.forEach(view -> assertThat(reads.get(view)).as(view).contains("staff.phone"));
    }

    @Test
    void doctorSaysWhyEachViewIsHidden() {
        String report = masked.warehouse.doctor().stream()
                .map(Finding::message)
                .collect(joining("\n"))
                .toLowerCase(Locale.ROOT);

        leaky.forEach(view -> assertThat(report).contains("viewed." + view + " ("));
        assertThat(report).containsPattern("viewed.v0 \\(p comes from (\\w+\\.)?viewed.staff.phone\\)");
    }

    @Test
    void aGeneratedColumnTakesTheMaskOfItsSource() {
        assumeTrue(fixture.generated("").isPresent(), "has no generated columns");
        fixture.execute(
                "CREATE TABLE viewed.cards (id integer, phone varchar(20), tail varchar(20) "
                        + fixture.generated("right(phone, 8)").orElseThrow() + ", label varchar(20) "
                        + fixture.generated("replace(CAST(id AS char(1)), '1', 'it''s')")
                                .orElseThrow() + ")",
                "INSERT INTO viewed.cards (id, phone) VALUES (1, '555-0101')",
                "CREATE VIEW viewed.tails AS SELECT tail AS t FROM viewed.cards");
        fixture.grantSchema("viewed");

        assertThat(wildcard.rows("SELECT tail, label FROM cards")).containsExactly("***,it's");
        assertThat(wildcard.run("SELECT * FROM tails")).startsWith("UNKNOWN_TABLE");
    }
}
