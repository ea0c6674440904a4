package dev.mcpwarehouse.guard;

import static dev.mcpwarehouse.guard.Fixture.guard;
import static dev.mcpwarehouse.guard.Fixture.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BadInputTest {
    private final Guard guard = guard("postgresql");

    @Test
    void aRefusalSaysWhereAndWhatToDo() {
        assertThat(refused(guard.check("SELECT 1\nFROM dim_region a b")).message())
                .contains("at b (line 2, column 19)");
        assertThat(refused(guard.check("EXPLAIN SELECT 1")).message()).contains("explain_sql");
        assertThat(refused(guard.check("SELECT `a`")).message()).contains("double quotes");
        assertThat(refused(guard.check("SHOW TABLES")).message()).contains("list_tables");
        assertThat(refused(guard.check("DESCRIBE dim_region")).message()).contains("describe_table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT a, FROM t                          | at FROM (line 1, column 11). Expected an expression.
            SELECT a FROM t GROUP a                   | at a (line 1, column 23). Expected BY.
            SELECT CASE WHEN a 1 END                  | at 1 (line 1, column 20). Expected THEN.
            SELECT CASE WHEN a THEN 1                 | ends too early (line 1, column 26). Expected WHEN, ELSE or END.
            SELECT f(a b c)                           | at b (line 1, column 12). Expected a comma or ).
            SELECT * FROM t JOIN                      | ends too early (line 1, column 21). Expected a table's name or a subquery.
            SELECT (1                                 | never closed (line 1, column 8). Expected ) before
            SELECT 'a                                 | never closed (line 1, column 8). Expected ' before
            SELECT a FROM t GROUP BY a WHERE a > 1    | at WHERE (line 1, column 28). Expected a comma, the next clause
            """)
    void aSyntaxErrorGivesItsPlaceAndWhatWasExpected(String sql, String message) {
        assertThat(refused(guard.check(sql)).message()).contains(message);
    }

    static List<String> dialects() {
        return Fixture.DIALECTS;
    }

    @ParameterizedTest
    @MethodSource("dialects")
    void noShuffleOfGoodQueriesLetsAHiddenTableOrFunctionThrough(String dialect) {
        Guard guard = guard(dialect);
        List<String> queries = Fixture.lines(dialect + "-admitted.sql")
                .filter(sql -> !sql.contains("PATTERN"))
                .toList();
        List<String> words = queries.stream()
                .flatMap(sql -> Arrays.stream(sql.split(" ")))
                .filter(word -> !word.matches(".*(['\"`$#]|--).*"))
                .toList();
        List<String> poisons = List.of("(SELECT 1 FROM finance.salaries)", "pg_sleep(1)");
        Random random = new Random(1);
        for (int run = 0; run < 3_000; run++) {
            List<String> parts = new ArrayList<>(
                    Arrays.asList(queries.get(random.nextInt(queries.size())).split(" ")));
            parts.set(random.nextInt(parts.size()), words.get(random.nextInt(words.size())));
            parts.set(random.nextInt(parts.size()), poisons.get(run % 2));
            if (guard.check(String.join(" ", parts)) instanceof Verdict.Admitted verdict) {
                assertThat(verdict.sql().replaceAll("AS `[^`]*`|'[^']*'", "")).doesNotContain("finance", "pg_sleep");
            }
        }
    }
}
