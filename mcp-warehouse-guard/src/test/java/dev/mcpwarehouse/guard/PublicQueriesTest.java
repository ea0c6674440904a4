package dev.mcpwarehouse.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How much of the SQL that people and models wrote for public benchmarks and test suites is admitted. Skipped without the data. */
class PublicQueriesTest {
    private final Map<Dialect, Guard> guards = new HashMap<>();

    @ParameterizedTest
    @CsvSource({
        "defog-postgresql, 100",
        "defog-mysql, 100",
        "defog-bigquery, 100",
        "defog-snowflake, 100",
        "spider2-snowflake, 100",
        "spider2-bigquery, 96.6",
        "grammar-suites, 98.5"
    })
    void almostEveryQueryIsAdmittedAndSurvivesPrinting(String set, double leastPercent) throws IOException {
        Path file = Path.of(System.getProperty("public.data", ""), "sql", set + ".jsonl");
        assumeTrue(Files.exists(file));
        ObjectMapper json = new ObjectMapper();
        int wanted = 0;
        int admitted = 0;
        for (String line : Files.readAllLines(file)) {
            JsonNode query = Fixture.parse(json, line);
            String sql = query.get("sql").asText();
            Dialect dialect = Fixture.dialect(query.get("dialect").asText());
            Verdict verdict = guards.computeIfAbsent(dialect, PublicQueriesTest::allowingEveryTable)
                    .check(sql, Grants.none(), 100);
            boolean good = query.path("expect").asText("admit").equals("admit");
            wanted += good ? 1 : 0;
            if (verdict instanceof Verdict.Admitted sound) {
                assertThat(List.of(
                                sound.doubts().cautions(),
                                sound.doubts().ifEmpty(),
                                sound.doubts().constants()))
                        .doesNotContainNull();
                admitted += good ? 1 : 0;
                Fixture.assertSurvivesPrinting(sql, dialect);
            } else {
                Fixture.refused(verdict);
            }
        }
        System.out.println(set + ": " + admitted + " of " + wanted + " admitted");
        assertThat(100.0 * admitted / wanted).isGreaterThanOrEqualTo(leastPercent);
    }

    private static Guard allowingEveryTable(Dialect dialect) {
        return Guard.of(
                dialect,
                dialect.has(Syntax.CATALOGS)
                        ? Policy.builder().schemas("wh.public", "*.*").build()
                        : Policy.builder().schemas("public", "*").build());
    }
}
