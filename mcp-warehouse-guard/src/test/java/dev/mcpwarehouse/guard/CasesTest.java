package dev.mcpwarehouse.guard;

import static dev.mcpwarehouse.guard.Fixture.guard;
import static dev.mcpwarehouse.guard.Fixture.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CasesTest {
    static Stream<Fixture.Case> decidedCases() {
        return Fixture.cases().filter(row -> !row.mayBeAdmitted());
    }

    static Stream<Arguments> goodSql() {
        return Stream.concat(
                Fixture.DIALECTS.stream()
                        .flatMap(dialect ->
                                Fixture.lines(dialect + "-admitted.sql").map(sql -> Arguments.of(dialect, sql))),
                Fixture.lines("mysql-admitted.sql").map(sql -> Arguments.of("mariadb", sql)));
    }

    static Stream<String> disguises() {
        return Fixture.lines("refused.txt");
    }

    @ParameterizedTest
    @MethodSource("decidedCases")
    void eachCaseGetsItsVerdict(Fixture.Case row) {
        assertThat(guard(row.dialect()).check(row.sql(), Grants.none(), 5))
                .as(row.toString())
                .isInstanceOf(row.expect().equals("allow") ? Verdict.Admitted.class : Verdict.Refused.class);
    }

    @ParameterizedTest
    @MethodSource("goodSql")
    void goodSqlIsAdmitted(String dialect, String sql) {
        assertThat(guard(dialect).check(sql, Grants.none(), 5)).as(sql).isInstanceOf(Verdict.Admitted.class);
    }

    @ParameterizedTest
    @MethodSource("goodSql")
    void printingAndParsingAgainGivesTheSameTree(String dialect, String sql) {
        Fixture.assertSurvivesPrinting(sql, Fixture.dialect(dialect));
    }

    @ParameterizedTest
    @MethodSource("disguises")
    void disguisedReadsAndCallsAreRefusedForTheRightReason(String line) {
        String[] row = line.split(" ", 3);
        assertThat(refused(guard(row[0]).check(row[2])).code()).as(line).isEqualTo(RefusalCode.valueOf(row[1]));
    }
}
