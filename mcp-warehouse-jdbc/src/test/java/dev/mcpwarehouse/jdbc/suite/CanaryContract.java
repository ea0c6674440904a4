package dev.mcpwarehouse.jdbc.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.Manifest;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One tagged column holds a canary, and a generated chain of views and models is made from it. The generator knows which columns descend from it. */
abstract class CanaryContract extends Contract {
    CanaryContract(Fixture fixture) {
        super(fixture);
    }

    /** A table, and whether each of its columns is made from the tagged one. */
    private record Made(String name, Map<String, Boolean> columns) {}

    @Test
    void noQueryShowsTheCanaryAndAllElseIsClear(@TempDir Path folder) throws IOException {
        Random random = new Random(Long.getLong("seed", 1));
        Manifest manifest = new Manifest("memory");
        fixture.execute(
                "CREATE SCHEMA chain",
                "CREATE TABLE chain.users AS SELECT 1 AS id, CAST('canary' AS char(6)) AS email, CAST('plain' AS char(5)) AS city");
        manifest.add("chain.users", null);
        manifest.tag("chain.users", "email", "pii");
        List<Made> made =
                new ArrayList<>(List.of(new Made("chain.users", new TreeMap<>(Map.of("email", true, "city", false)))));
        for (int i = 0; i < fixture.randomQueries() / 10; i++) {
            Made left = made.get(made.size() - 1 - random.nextInt(Math.min(3, made.size())));
            Made right = made.get(random.nextInt(made.size()));
            Made next = new Made("chain.m" + i, new TreeMap<>());
            String sql = query(left, right, next, random);
            boolean isView = random.nextInt(4) == 0;
            fixture.execute("CREATE " + (isView ? "VIEW " : "TABLE ") + next.name + " AS " + sql);
            manifest.add(next.name, sql, left.name, right.name);
            made.add(next);
        }
        fixture.grantSchema("chain");
        Path file = manifest.write(folder);
        Policy policy = Policy.builder()
                .schemas(fixture.name("chain"))
                .tag("pii", Mask.redact().unlessScope("pii:read"))
                .followLineage(true)
                .build();
        try (Served chain = new Served(
                fixture,
                fixture.readerPool(1),
                builder -> builder.policy(policy)
                        .catalog(CatalogOptions.builder().dbtManifest(file).build()))) {
            for (Made table : made) {
                String query = "SELECT " + String.join(", ", table.columns.keySet()) + " FROM " + table.name;
                List<String> row = List.of(chain.rows(query).get(0).split(",", -1));
                assertThat(row.stream().map("***"::equals)).as(query).containsExactlyElementsOf(table.columns.values());
                assertThat(row.toString()).doesNotContain("c");
            }
            // No clear value has a c in it.
            assertThat(Served.rows(
                                    chain.server.connect(
                                            Served.analyst().scopes("pii:read").build()),
                                    "SELECT * FROM " + made.get(made.size() - 1).name)
                            .toString())
                    .contains("c")
                    .doesNotContain("*");
            assertThat(chain.warehouse.access(Served.analyst().build()))
                    .filteredOn(column -> column.mask().isPresent())
                    .allMatch(column -> column.rule().startsWith("tags:pii"));
        }
    }

    private static String query(Made left, Made right, Made next, Random random) {
        if (random.nextInt(6) == 0) {
            next.columns.putAll(left.columns);
            return "SELECT * FROM (SELECT * FROM " + left.name + ") s";
        }
        List<String> items = new ArrayList<>(List.of("a.id"));
        for (int i = 0; i < 4; i++) {
            // The first two keep a tainted and a clear column alive.
            String one = pick(left, i < 2 ? Set.of(i == 0) : Set.of(true, false), random);
            String other = pick(right, i == 1 ? Set.of(false) : Set.of(true, false), random);
            int form = random.nextInt(i == 0 ? 3 : 6);
            next.columns.put("c" + i, left.columns.get(one) || (form >= 3 && right.columns.get(other)));
            items.add(List.of(
                                    "a.%1$s",
                                    "lower(a.%1$s)",
                                    "max(a.%1$s) OVER (PARTITION BY a.id)",
                                    "substring(concat(b.%2$s, a.%1$s), 1, 20)",
                                    "CASE WHEN b.%2$s = 'x' THEN 'y' ELSE a.%1$s END",
                                    "coalesce((SELECT max(x.%2$s) FROM %3$s x), a.%1$s)")
                            .get(form)
                            .formatted(one, other, right.name)
                    + " AS c" + i);
        }
        return "SELECT " + String.join(", ", items) + " FROM " + left.name + " a JOIN " + right.name
                + " b ON a.id = b.id";
    }

    private static String pick(Made table, Set<Boolean> tainted, Random random) {
        List<String> names = table.columns.keySet().stream()
                .filter(name -> tainted.contains(table.columns.get(name)))
                .toList();
        return names.get(random.nextInt(names.size()));
    }
}
