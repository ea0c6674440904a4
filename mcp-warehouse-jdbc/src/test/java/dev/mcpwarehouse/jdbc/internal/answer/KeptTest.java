package dev.mcpwarehouse.jdbc.internal.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.TableName;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeptTest {
    private static Kept.Key key(String table) {
        return new Kept.Key(List.of("rights"), String.class, TableName.of("s", table), List.of());
    }

    @Test
    void theLeastRecentlyUsedGoesOnceTheBoundIsPassed() {
        Kept kept = new Kept(7_000);
        for (String table : List.of("a", "b", "a", "c")) {
            if (kept.get(key(table), String.class).isEmpty()) {
                kept.put(key(table), table, Stream.of("x".repeat(1_000)));
            }
        }
        assertThat(kept.all(List.of("rights"), String.class)).containsExactly("a", "c");
        assertThat(kept.all(List.of("others"), String.class)).isEmpty();
    }
}
