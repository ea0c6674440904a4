package dev.mcpwarehouse.guard;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.second.SecondReader;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each tree here holds a word that our own parser would never make, and so stands for a misreading of ours. */
class SecondReaderTest {
    private static void read(String hidden) {
        Query.Select select =
                new Query.Select(List.of(), List.of(Query.Item.of(Word.of(hidden), null)), List.of(), List.of());
        new SecondReader().check(select, Dialect.POSTGRESQL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 FROM finance.salaries",
                "rank() OVER (ORDER BY (SELECT 1 FROM finance.salaries))",
                "substring('a' FROM (SELECT 1 FROM finance.salaries))",
                "json_object('a': (SELECT 1 FROM finance.salaries))",
                "1 LIMIT (SELECT 1 FROM finance.salaries)",
                "1 INTO finance.salaries"
            })
    void aTableThatTheTreeLacksIsVetoedWithACauseForTheLog(String text) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(Refusal.class)
                .cause()
                .hasMessageContaining("finance.salaries");
    }

    @Test
    void whatItCannotReadStands() {
        assertThatCode(() -> read("1 FROM t ORDER BY a USING <")).doesNotThrowAnyException();
    }
}
