package dev.mcpwarehouse.guard;

import static dev.mcpwarehouse.guard.Fixture.admitted;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.guard.verdict.Caution;
import dev.mcpwarehouse.guard.verdict.Doubts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CautionsTest {
    private static final List<TableShape> TABLES = List.of(
            table("customers", "id! int, code text, login text, city text", "id")
                    .uniqueKey(List.of("login"))
                    .build(),
            table(
                            "orders",
                            "id! int, customer_id int, status text, currency text, total bigint, day date, at timestamptz",
                            "id")
                    .join(to("customer_id", "customers"))
                    .build(),
            table("items", "order_id! int, line! int, product_id int, qty int", "order_id", "line")
                    .build(),
            table("products", "id! int, price numeric", "id").build(),
            table("payments", "pid! int, order_id int, amount numeric, state text", "pid")
                    .build(),
            table("rates", "currency! text, day! date, rate numeric", "currency", "day")
                    .build(),
            table("history", "id! int, customer_id int, is_current boolean, since date, until date", "id")
                    .build(),
            table("notes", "order_id int, body text")
                    .join(to("order_id", "orders"))
                    .build(),
            table("loose", "order_id int, body text").build());

    /** A name that ends in an exclamation mark is NOT NULL. */
    private static TableShape.Builder table(String name, String columns, String... key) {
        TableShape.Builder table = TableShape.builder(TableName.of("s", name)).primaryKey(List.of(key));
        Stream.of(columns.split(", ", -1))
                .map(column -> column.split(" ", 2))
                .forEach(column -> table.column(column[0].replace("!", ""), column[1], !column[0].endsWith("!")));
        return table;
    }

    private static TableShape.Join to(String column, String table) {
        return new TableShape.Join(List.of(column), TableName.of("s", table), List.of("id"));
    }

    private static Doubts doubts(String sql, Policy.Builder policy) {
        return admitted(Guard.of(Dialect.POSTGRESQL, policy.schemas("s").build(), Tables.of(TABLES))
                        .check(sql, Grants.of(Set.of(), Map.of("tenant", List.of("EUR")))))
                .doubts();
    }

    private static List<String> notes(String sql) {
        Doubts doubts = doubts(sql, Policy.builder());
        return Stream.concat(doubts.cautions().stream(), doubts.ifEmpty().stream())
                .map(Caution::note)
                .toList();
    }

    static Stream<String> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cautions.txt")).stream()
                .skip(1);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aQueryGetsItsCautionAndNoOther(String line) {
        String[] parts = line.split(" ", 2);
        Doubts doubts = doubts(parts[1], Policy.builder());
        assertThat(Stream.concat(doubts.cautions().stream(), doubts.ifEmpty().stream())
                        .map(caution -> caution.kind().name().toLowerCase(Locale.ROOT))
                        .distinct()
                        .toList())
                .isEqualTo(parts[0].equals("-") ? List.of() : List.of(parts[0]));
    }

    @Test
    void aNoteNamesTheColumnsAndTheRemedy() {
        assertThat(notes("SELECT sum(o.total), sum(qty) / count(*) FROM orders o JOIN items i ON i.order_id = o.id"
                        + " WHERE o.at <= '2026-01-31' AND o.id NOT IN (SELECT order_id FROM notes)"))
                .containsExactly(
                        "sum(o.total) counts a row of orders more than once if several rows of items join it; aggregate each side in a subquery of its own before the join, or filter with EXISTS.",
                        "o.at is a timestamp, so the bound '2026-01-31' is midnight and leaves out the rest of that day; write o.at < DATE '2026-02-01'.",
                        "sum(qty) / count(*) is integer division, which drops the remainder; cast one side to a decimal before dividing.",
                        "order_id can be NULL, and one NULL in the subquery makes NOT IN true of no row; use NOT EXISTS, or add order_id IS NOT NULL there.");
    }

    @Test
    void aKeyOrAJoinThatIsHiddenTellsNothing() {
        String byKey = "SELECT sum(o.total) FROM orders o JOIN items i ON i.order_id = o.id";
        assertThat(doubts(byKey, Policy.builder().mask("s.items.line", Mask.hide()))
                        .cautions())
                .isEmpty();
        String byJoin = "SELECT sum(p.amount) FROM payments p JOIN notes n USING (order_id)";
        assertThat(doubts(byJoin, Policy.builder()).cautions()).hasSize(1);
        assertThat(doubts(byJoin, Policy.builder().deny("s.orders")).cautions()).isEmpty();
    }

    @Test
    void constantsAreThoseOfUnmaskedColumns() {
        String sql =
                "SELECT 1 FROM (SELECT city AS c, login, code FROM customers) s WHERE c IN ('A', 'O''B') AND 'x' = login AND code <> 'y' AND lower(code) = 'z'";
        assertThat(doubts(sql, Policy.builder().mask("s.customers.login", Mask.redact()))
                        .constants())
                .map(constant -> constant.column().column() + "=" + constant.text())
                .containsExactly("city=A", "city=O'B");
    }

    @Test
    void aQueryThatUnfoldsWithoutBoundGetsNoCautionAndNoException() {
        String doubling = IntStream.range(1, 60)
                .mapToObj(i -> "c" + i + " AS (SELECT a.id, a.total + b.total AS total FROM c" + (i - 1) + " a JOIN c"
                        + (i - 1) + " b ON a.id = b.id)")
                .collect(joining(
                        ", ", "WITH c0 AS (SELECT id, total FROM orders), ", " SELECT sum(total) / count(*) FROM c59"));
        assertThat(notes(doubling)).isEmpty();
        String chain = IntStream.range(1, 3_000)
                .mapToObj(i -> "c" + i + " AS (SELECT total FROM c" + (i - 1) + ")")
                .collect(joining(", ", "WITH c0 AS (SELECT total FROM orders), ", " SELECT sum(total) / 2 FROM c2999"));
        assertThat(notes(chain)).isEmpty();
    }
}
