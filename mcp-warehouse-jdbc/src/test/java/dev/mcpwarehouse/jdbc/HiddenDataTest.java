package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.testing.Scratchpad;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two warehouses that differ only in what is hidden from a caller tell that caller the same. */
class HiddenDataTest {
    private static final List<String> WORDS =
            List.of("Lisbon", "Lisboa", "lisbon", "Porto", "Oporto", "open", "Open", "opened", "closed", "Zagreb");

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void notesValuesHitsAndDescriptionsAreTheSame(int seed) {
        List<String> transcript = transcript(seed, 1);
        assertThat(transcript(seed, 2)).isEqualTo(transcript);
        assertThat(String.join("\n", transcript))
                .contains("has no value", "more than once", "Values: ", "(from ", "Example: ");
    }

    private static List<String> transcript(int seed, int hiddenSeed) {
        Policy policy = Scratchpad.policy()
                .deny("s.x_*")
                .rowFilter("s.orders", RowFilter.where("owner = 'me'"))
                .rowFilter("s.lines", RowFilter.where("owner = 'me'"))
                .mask("s.*.h_*", Mask.hide())
                .mask("s.orders.buyer", Mask.redact())
                .build();
        CatalogOptions catalog = Scratchpad.sampling()
                .example("Orders by town", "SELECT town, count(*) FROM orders GROUP BY town")
                .example("Orders in Porto by buyer", "SELECT * FROM x_porto")
                .build();
        try (Served served = Scratchpad.serve(
                script(new Random(seed), new Random(31L * seed + hiddenSeed)),
                builder -> builder.policy(policy).catalog(catalog))) {
            List<String> said = new ArrayList<>(
                    List.of(served.describe("orders"), served.describe("lines"), served.describe("x_porto")));
            for (String word : WORDS) {
                for (String column : List.of("town", "buyer")) {
                    said.add(served.call("find_values", Map.of("table", "orders", "column", column, "text", word)));
                    said.add(served.run("SELECT count(*) FROM orders WHERE " + column + " = '" + word + "'"));
                }
                said.add(served.call("search_tables", Map.of("question", "orders from " + word)));
            }
            said.add(served.call("find_values", Map.of("table", "orders", "column", "h_porto")));
            said.add(served.run("SELECT sum(o.total) FROM orders o JOIN lines l ON l.order_id = o.id"));
            said.add(served.run("SELECT sum(o.total) FROM orders o JOIN loose l ON l.order_id = o.id"));
            said.add(served.run("SELECT id FROM orders WHERE id NOT IN (SELECT order_id FROM loose)"));
            return said;
        }
    }

    private static String script(Random shown, Random hidden) {
        String column = "h_" + word(hidden).toLowerCase(Locale.ROOT);
        StringBuilder script = new StringBuilder(
                """
            CREATE TABLE orders (id int PRIMARY KEY, owner varchar(9), town varchar(9), buyer varchar(9), placed date, total int, %1$s varchar(9));
            CREATE TABLE lines (id int PRIMARY KEY, owner varchar(9), order_id int REFERENCES orders, %1$s varchar(9));
            CREATE TABLE loose (order_id int, h_number int%2$s);
            CREATE TABLE x_%3$s (id int PRIMARY KEY, orders_id int REFERENCES orders, town varchar(9));
            """.formatted(column, hidden.nextBoolean() ? ", UNIQUE (order_id, h_number)" : "", word(hidden)));
        if (hidden.nextBoolean()) {
            script.append(
                    "CREATE TABLE x_orders (id int PRIMARY KEY); ALTER TABLE loose ADD FOREIGN KEY (order_id) REFERENCES x_orders;");
        }
        int others = hidden.nextInt(40);
        for (int id = 1; id <= 5 + others; id++) {
            Random source = id <= 5 ? shown : hidden;
            String owner = id <= 5 ? "me" : "other";
            script.append("INSERT INTO orders VALUES (%d, '%s', '%s', '%s', DATE '%d-01-01', %d, '%s');"
                    .formatted(
                            id,
                            owner,
                            word(source),
                            word(hidden),
                            2000 + source.nextInt(25),
                            source.nextInt(99),
                            word(hidden)));
            script.append("INSERT INTO lines VALUES (%d, '%s', %d, '%s');"
                    .formatted(id, owner, 1 + source.nextInt(id), word(hidden)));
        }
        return script.toString();
    }

    private static String word(Random random) {
        return WORDS.get(random.nextInt(WORDS.size()));
    }
}
