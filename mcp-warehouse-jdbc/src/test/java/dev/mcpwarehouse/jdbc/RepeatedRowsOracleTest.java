package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.jdbc.testing.Scratchpad;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On generated schemas and joins, the engine says which sums count a row twice. */
class RepeatedRowsOracleTest {
    private static final int TABLES = 6;

    /** A table's parent, and how its key, if any, shows that several rows may share one parent. */
    private enum Tie {
        FOREIGN_KEY,
        OWN_KEY_ALONE,
        PART_OF_KEY,
        UNIQUE
    }

    private record Shape(int parent, Tie tie) {}

    @Test
    void almostEveryWrongSumIsDoubtedAndNoSumOverJoinsToKeys() {
        int wrong = 0;
        int caught = 0;
        int safe = 0;
        for (int seed = 0; seed < 10 * Integer.getInteger("effort", 1); seed++) {
            Random random = new Random(seed);
            List<Shape> shapes = IntStream.range(0, TABLES)
                    .mapToObj(i -> new Shape(i == 0 ? 0 : random.nextInt(i), Tie.values()[random.nextInt(4)]))
                    .toList();
            try (Served served = Scratchpad.serve(script(shapes, random), builder -> builder)) {
                for (int i = 0; i < 40; i++) {
                    Join join = join(shapes, random);
                    String rows = "SELECT a0.id AS k, a0.amount AS v, a0.kind AS g FROM " + join.from;
                    String sql = switch (random.nextInt(4)) {
                        case 0 -> "SELECT sum(a0.amount) FROM " + join.from;
                        case 1 -> "SELECT sum(v) FROM (" + rows + ") j";
                        case 2 -> "WITH j AS (" + rows + ") SELECT sum(coalesce(v, 0)) FROM j";
                        default ->
                            "SELECT sum(t) FROM (SELECT a0.kind, sum(a0.amount) AS t FROM " + join.from
                                    + " GROUP BY a0.kind) j";
                    };
                    boolean doubted = served.run(sql).contains("more than once");
                    boolean differs = !served.rows(sql)
                            .equals(served.rows("SELECT sum(v) FROM (SELECT DISTINCT k, v FROM (" + rows + ") j) d"));
                    wrong += differs ? 1 : 0;
                    caught += differs && doubted ? 1 : 0;
                    if (join.toKeysAlone) {
                        safe++;
                        assertThat(doubted || differs)
                                .as("seed %s: %s", seed, sql)
                                .isFalse();
                    }
                }
            }
        }
        System.out.printf("%d of %d wrong sums were doubted, and none of %d over joins to keys%n", caught, wrong, safe);
        assertThat(List.of(wrong, safe)).allMatch(count -> count > 50);
        assertThat(caught).isGreaterThanOrEqualTo((int) Math.ceil(0.95 * wrong));
    }

    private static String script(List<Shape> shapes, Random random) {
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < TABLES; i++) {
            Shape shape = shapes.get(i);
            script.append(
                    "CREATE TABLE t%d (id int NOT NULL, up int NOT NULL, line int NOT NULL, kind int, amount int, %s);"
                            .formatted(
                                    i,
                                    switch (shape.tie) {
                                        case FOREIGN_KEY ->
                                            "PRIMARY KEY (id)"
                                                    + (i == 0
                                                            ? ""
                                                            : ", FOREIGN KEY (up) REFERENCES t" + shape.parent
                                                                    + " (id)");
                                        case OWN_KEY_ALONE -> "PRIMARY KEY (id)";
                                        case PART_OF_KEY -> "PRIMARY KEY (up, line), UNIQUE (id)";
                                        case UNIQUE -> "PRIMARY KEY (id), UNIQUE (up)";
                                    }));
            for (int id = 1; id <= 12; id++) {
                script.append("INSERT INTO t%d VALUES (%d, %d, %d, %d, %d);"
                        .formatted(
                                i,
                                id,
                                shape.tie == Tie.UNIQUE ? 13 - id : 1 + random.nextInt(12),
                                id,
                                random.nextInt(3),
                                1 + random.nextInt(999)));
            }
        }
        return script.toString();
    }

    private record Join(String from, boolean toKeysAlone) {}

    private static Join join(List<Shape> shapes, Random random) {
        List<Integer> tables = new ArrayList<>(List.of(random.nextInt(TABLES)));
        StringBuilder from = new StringBuilder("t" + tables.get(0) + " a0");
        boolean toKeys = true;
        for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
            int left = random.nextInt(tables.size());
            int table = tables.get(left);
            List<Integer> children = IntStream.range(1, TABLES)
                    .filter(i -> shapes.get(i).parent == table)
                    .boxed()
                    .toList();
            int way = random.nextInt(5);
            boolean down = way < 3 && !children.isEmpty();
            boolean across = !down && way == 3;
            int next = down ? children.get(random.nextInt(children.size())) : across ? table : shapes.get(table).parent;
            String key = down || across ? "up" : "id";
            int form = random.nextInt(6);
            String right = switch (form) {
                case 0 ->
                    "(SELECT %s, max(id) AS other, max(kind) AS kind FROM t%d GROUP BY %1$s)".formatted(key, next);
                case 1 -> "(SELECT %s, kind FROM t%d GROUP BY %1$s, kind)".formatted(key, next);
                case 2 -> "(SELECT * FROM t" + next + " WHERE amount > 100)";
                default -> "t" + next;
            };
            String alias = form < 2 ? "g" + steps : "a" + tables.size();
            from.append(" %sJOIN %s %s ON %3$s.%s = a%d.%s"
                    .formatted(random.nextBoolean() ? "LEFT " : "", right, alias, key, left, down ? "id" : "up"));
            toKeys &= form == 0 || key.equals("id") || shapes.get(next).tie == Tie.UNIQUE;
            if (form >= 2) {
                tables.add(next);
            }
        }
        return new Join(from.toString(), toKeys);
    }
}
