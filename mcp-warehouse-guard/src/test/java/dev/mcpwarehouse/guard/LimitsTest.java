package dev.mcpwarehouse.guard;

import static dev.mcpwarehouse.guard.Fixture.refused;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Past a limit comes a refusal, and up to it an ordinary verdict, in a stack of 512 KB. */
class LimitsTest {
    private static final Guard GUARD = Guard.of(
            Dialect.POSTGRESQL,
            Policy.builder().schemas("s").tenant(Tenant.inColumn("b")).build(),
            Tables.of(List.of(TableShape.builder(TableName.of("s", "t"))
                    .column("a", "int")
                    .column("b", "int")
                    .build())));

    private static Verdict check(String sql) throws Exception {
        FutureTask<Verdict> check =
                new FutureTask<>(() -> GUARD.check(sql, Grants.of(Set.of(), Map.of("b", List.of("1"))), 5));
        new Thread(null, check, "small-stack", 512 * 1024).start();
        return check.get();
    }

    private static String repeated(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
    }

    static Stream<String> oversized() {
        return Stream.of(
                "SELECT '" + "a".repeat(1_000_000) + "'",
                "SELECT " + "1,".repeat(250_000) + "1",
                "SELECT " + "(".repeat(81) + "1" + ")".repeat(81),
                "SELECT " + "CASE WHEN true THEN ".repeat(10_000) + "1" + " END".repeat(10_000),
                "SELECT " + "NOT ".repeat(100_000) + "true",
                "SELECT 1" + "::int".repeat(100_000),
                "SELECT 1" + " IS NULL".repeat(100_000),
                "WITH c0 AS (TABLE t), "
                        + repeated(40, ", ", i -> "c" + (i + 1) + " AS (SELECT * FROM c" + i + " x, c" + i + " y)")
                        + " SELECT 1");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("oversized")
    void textPastALimitIsTooLarge(String sql) throws Exception {
        assertThat(refused(check(sql)).code()).isEqualTo(RefusalCode.QUERY_TOO_LARGE);
    }

    static Stream<String> large() {
        return Stream.of(
                "SELECT '" + "a".repeat(999_000) + "'",
                "SELECT 1 FROM t WHERE a IN (" + "12345, ".repeat(140_000) + "1)",
                "SELECT 1 FROM t WHERE " + repeated(50_000, " OR ", i -> "a = " + i),
                repeated(4_000, " UNION ALL ", i -> "SELECT a, " + i + " FROM t"),
                "WITH c0 AS (TABLE t), "
                        + repeated(
                                10_000,
                                ", ",
                                i -> "c" + (i + 1) + " AS (SELECT *, 1 AS x FROM (SELECT a FROM c" + i + ") d)")
                        + " TABLE c10000",
                "SELECT 1 FROM t " + repeated(2_000, " ", i -> "JOIN t t" + i + " ON t" + i + ".a = t.a"),
                "SELECT " + "abs(".repeat(80) + "1" + ")".repeat(80),
                "SELECT " + "CASE WHEN true THEN 1 ELSE ".repeat(160) + "1" + " END".repeat(160),
                "SELECT a FROM (".repeat(80) + "TABLE t" + ") d".repeat(80));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("large")
    void longListsAndDeepNestingWithinTheLimitsAreOrdinary(String sql) throws Exception {
        Verdict verdict = check(sql);

        assertThat(verdict instanceof Verdict.Refused refused ? refused.message() + refused.fault() : "")
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (SELECT                                              | FROM t)
            (SELECT max(a) FROM t x JOIN t y ON 1 =              | )
            1 + abs(                                             | ) * 2
            - -                                                  | ::int
            sum(1) OVER (ORDER BY                                | DESC)
            CASE WHEN a = 1 OR NOT a = 2 AND 1 + 2 *             | = 3 THEN 1 END
            (WITH w AS (SELECT 1 UNION SELECT 1 ORDER BY         | ) TABLE w LIMIT 1)
            """)
    void noDepthOverflowsTheStack(String before, String after) throws Exception {
        for (int depth = 1; depth <= 321; depth += 4) {
            Verdict verdict =
                    check("SELECT " + (before + " ").repeat(depth) + "1" + (" " + after).repeat(depth) + " FROM t");
            if (verdict instanceof Verdict.Refused) {
                assertThat(refused(verdict).code()).isEqualTo(RefusalCode.QUERY_TOO_LARGE);
                assertThat(depth).isGreaterThan(30);
            }
        }
    }
}
