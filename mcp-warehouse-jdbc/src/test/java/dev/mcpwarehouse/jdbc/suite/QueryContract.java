package dev.mcpwarehouse.jdbc.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.jdbc.testing.Fixture;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary queries give exact, bounded results, and wrong ones give errors that teach. */
abstract class QueryContract extends Contract {
    QueryContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void columnsKeepTheirOrderAndRepeatedNames() {
        assertThat(served.run("SELECT 1 AS z, 2 AS a, 3 AS z")).isEqualToIgnoringCase("z,a,z\n1,2,3");
    }

    @Test
    void nullTheEmptyStringAndTheWordNullAreThreeCells() {
        assertThat(served.rows("SELECT NULL, '', 'NULL', ' x'")).containsExactly("NULL,\"\",\"NULL\",\" x\"");
    }

    @Test
    void numbersKeepEveryDigitAndUseNoExponent() {
        assertThat(served.rows("SELECT 9007199254740993, CAST('0.0000000001' AS decimal(38, 10)),"
                        + " CAST('1234567890123456789012345678.0123456789' AS decimal(38, 10))"))
                .containsExactly("9007199254740993,0.0000000001,1234567890123456789012345678.0123456789");
    }

    @Test
    void datesAndTimesDoNotPassThroughTheZoneOfTheJvm() {
        assertThat(served.rows("SELECT TIMESTAMP '2024-03-10 02:30:00.123456', DATE '1582-10-10'"))
                .containsExactly("2024-03-10 02:30:00.123456,1582-10-10");
    }

    @Test
    void textSurvivesAndInvisibleCharactersAreShown() {
        assertThat(served.rows("SELECT 'Zoë 東京', 'a\u200bb\u202e'")).containsExactly("Zoë 東京,a\\u200bb\\u202e");
    }

    @Test
    void aStrayQualifierDoesNotTellAHiddenTableFromAMissingOne() {
        for (String form : new String[] {"SELECT %s.salary", "SELECT %s.* FROM dim_region"}) {
            assertThat(served.run(form.formatted("finance.salaries")).replaceAll("(?i)finance|salaries", "x"))
                    .matches("(?s)(SQL_ERROR|UNKNOWN_TABLE): .*")
                    .isEqualTo(served.run(form.formatted("nowhere.nothings")).replaceAll("(?i)nowhere|nothings", "x"));
        }
    }

    @Test
    void noRowsIsASuccessWithTheHeaderAndANote() {
        assertThat(served.run("SELECT region FROM fct_orders WHERE order_id < 0"))
                .isEqualToIgnoringCase("region\n\nNo rows.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/* q */ WITH x AS (SELECT * FROM fct_orders) SELECT * FROM x",
                "SELECT * FROM fct_orders -- note",
                "SELECT * FROM fct_orders LIMIT 900"
            })
    void aCutResultSaysThatMoreMatched(String sql) {
        assertThat(served.rows(sql)).hasSize(5);
        assertThat(served.run(sql))
                .endsWith(
                        "\n\nShowing the first 5 rows; more matched. Aggregate, filter, or raise row_limit (at most 1000).");
    }

    @Test
    void exactlyAsManyRowsAsTheCapIsAWholeResult() {
        assertThat(served.run("SELECT order_id FROM fct_orders WHERE order_id <= 5 ORDER BY 1"))
                .isEqualToIgnoringCase("order_id\n1\n2\n3\n4\n5");
    }

    @Test
    void rowsSortInEitherDirection() {
        assertThat(served.rows("SELECT order_id FROM fct_orders WHERE order_id < 3 ORDER BY order_id DESC, region ASC"))
                .containsExactly("2", "1");
    }

    @Test
    void anInnerLimitIsLeftAlone() {
        assertThat(served.rows("SELECT count(*) FROM (SELECT 1 AS n FROM fct_orders LIMIT 50) s"))
                .containsExactly("50");
    }

    @Test
    void aRowLimitAboveTheMaximumIsLoweredAndTheNoteSaysSo() {
        String text = served.call(
                "run_sql", Map.of("query", "SELECT order_id FROM fct_orders", "row_limit", 99_999_999_999L));
        assertThat(text)
                .contains("Showing the first 1000 rows; more matched.")
                .endsWith("row_limit was lowered to the maximum, 1000.");
        assertThat(text.lines().takeWhile(line -> !line.isEmpty())).hasSize(1001);
    }

    @Test
    void aRowLimitIsTakenAsClientsSendIt() {
        for (Object three : List.of("3", 3.0, 3)) {
            assertThat(served.call("run_sql", Map.of("query", "SELECT 1 FROM fct_orders", "row_limit", three)))
                    .contains("first 3 rows");
        }
        for (Object wrong : List.of("3.5", 0, -1)) {
            assertThat(served.call("run_sql", Map.of("query", "SELECT 1", "row_limit", wrong)))
                    .startsWith("INVALID_ARGUMENT: row_limit");
        }
    }

    @Test
    void aLongCellIsCutAndSaysHowMuchIsMissing() {
        assertThat(served.rows("SELECT rpad('x', 5000, 'x')"))
                .containsExactly("x".repeat(1000) + "…[cut: 4000 more characters]");
    }

    @Test
    void aResultStopsAtItsSizeCap() {
        String text = served.call(
                "run_sql", Map.of("query", "SELECT rpad('x', 999, 'x') AS x FROM fct_orders", "row_limit", 1000));
        assertThat(text)
                .hasSizeLessThanOrEqualTo(50_000)
                .contains("Showing the first 49 rows; more matched. A result holds 50000");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "SELECT 'a;b';|a;b",
                "SELECT 1; -- done|1",
                "SELECT replace(region, 'NA', 'drop') AS \"update\" FROM dim_region WHERE region = 'NA'|drop",
                "~WITH a AS (SELECT 1 AS n),\n\n\nb AS (SELECT n + 1 AS n FROM a)\n\n\nSELECT n FROM b~|2",
                "WITH salaries AS (SELECT 3 AS n) SELECT n FROM salaries|3",
                "SELECT 'why?'|why?"
            })
    void goodSqlThatLooksSuspiciousRuns(String sql, String row) {
        assertThat(served.rows(sql)).singleElement().asString().matches(Pattern.quote(row) + "(\\.0+)?");
    }

    @Test
    void aDivisionWhoseSlashStandsAloneKeepsItsDenominator() {
        assertThat(served.rows("SELECT CAST(800\n/\n100 AS decimal(9, 0)) AS n"))
                .containsExactly("8");
    }

    @Test
    void aMisspeltColumnIsNamedWithTheRightOne() {
        assertThat(served.run("SELECT total_cent FROM fct_orders"))
                .startsWith("SQL_ERROR: ")
                .containsPattern("(?is)total_cent\\b.*total_cents");
    }

    @Test
    void aMisspeltTableIsNamedWithTheRightOne() {
        assertThat(served.run("SELECT * FROM fct_order"))
                .startsWith("UNKNOWN_TABLE: ")
                .containsPattern("fct_order\\b.*Did you mean .*analytics.fct_orders");
    }

    @Test
    void anErrorDoesNotShowTheRewrittenText() {
        assertThat(served.run("WITH mine AS (SELECT 1 AS n) SELECT mine.nope FROM mine"))
                .startsWith("SQL_ERROR: ")
                .containsIgnoringCase("nope")
                .doesNotContain("LIMIT", "FETCH", "WITH");
    }

    @Test
    void theAuditRecordHoldsTheQueryItsTablesAndNoRows() {
        served.audit.clear();
        served.rows("SELECT email FROM dim_customer WHERE customer_id = 1");
        Map<String, Object> record = served.audit.get(0);
        assertThat(record)
                .containsEntry("query", "SELECT email FROM dim_customer WHERE customer_id = 1")
                .containsEntry("ok", true)
                .containsKey("executed");
        assertThat(record.get("rows")).hasToString("1");
        assertThat(record.toString()).contains("analytics.dim_customer]").doesNotContain("customer1@");
    }
}
