package dev.mcpwarehouse.jdbc.suite;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The engine is the oracle of lineage. There is a copy of two tables for each of their columns, in which only that column's data
 * differs. Where a query's result differs on a copy, the binder must have named that column, and a mask on the column must hide
 * a view of that query. Set {@code -Dlineages} and {@code -Dseed} for a longer run.
 */
abstract class LineageContract extends Contract {
    private static final List<String> COLUMNS = List.of("p.k", "p.a", "p.b", "p.c", "q.k", "q.a", "q.d", "q.e");

    LineageContract(Fixture fixture) {
        super(fixture);
    }

    @Test
    void aColumnThatChangesAResultIsNamedAndItsMaskHidesTheView() throws SQLException {
        createTables();
        int count = Integer.getInteger("lineages", fixture.randomQueries() / 8 * Math.min(3, fixture.effort()));
        LineageQueries queries =
                new LineageQueries(Long.getLong("seed", 1), fixture.engine().dialect());
        Map<String, String> views = new LinkedHashMap<>();
        Map<String, Set<String>> changing = new HashMap<>();
        int named = 0;
        Policy.Builder open = Policy.builder().schemas(fixture.name("traced"));
        try (Connection oracle = fixture.admin();
                Served plain = serve(open.build())) {
            for (int i = 0; i < count; i++) {
                String query = queries.next();
                Optional<List<String>> rows = rows(oracle, on(query, ""));
                if (rows.isEmpty()) {
                    continue;
                }
                Set<String> changes = COLUMNS.stream()
                        .filter(column -> !rows(oracle, on(query, column)).equals(rows))
                        .collect(toSet());
                Verdict verdict =
                        plain.warehouse.check(on(query, ""), Served.analyst().build());
                assertThat(verdict).as(query).isInstanceOf(Verdict.Admitted.class);
                List<String> read = ((Verdict.Admitted) verdict)
                        .account().columns().stream()
                                .map(column -> (column.name().table().table() + "."
                                                + column.name().column())
                                        .toLowerCase(Locale.ROOT))
                                .toList();
                assertThat(read).as(query).containsAll(changes);
                named += read.size();
                changing.put("v" + i, changes);
                if (views.size() < 2_000 && runs(oracle, "CREATE VIEW traced.v" + i + " AS " + on(query, ""))) {
                    views.put("v" + i, query);
                }
            }
        }
        fixture.grantSchema("traced");
        int served = 0;
        for (String column : COLUMNS) {
            try (Served masked = serve(Policy.builder()
                    .schemas(fixture.name("traced"))
                    .mask(fixture.name("traced." + column), Mask.nullify())
                    .build())) {
                for (Table table :
                        masked.warehouse.catalog(Served.analyst().build()).tables()) {
                    String view = table.name().table().toLowerCase(Locale.ROOT);
                    assertThat(changing.getOrDefault(view, Set.of()))
                            .as(views.get(view))
                            .doesNotContain(column);
                    served += views.containsKey(view) ? 1 : 0;
                }
            }
        }
        int changes = changing.values().stream().mapToInt(Set::size).sum();
        int harmless = views.keySet().stream()
                .mapToInt(view -> COLUMNS.size() - changing.get(view).size())
                .sum();
        System.out.println(fixture.engine() + ": " + changing.size() + " traced queries, " + changes
                + " columns changed a result and " + named + " were named; of " + harmless
                + " masks that changed nothing in " + views.size() + " views, " + served + " left the view served");
        assertThat(changing.size()).isGreaterThan(count / 2);
        assertThat(served).isGreaterThan(harmless / 2);
    }

    private Served serve(Policy policy) {
        return new Served(fixture, fixture.readerPool(1), builder -> builder.policy(policy));
    }

    /** The query on the copy in which a column differs, or on the tables themselves. */
    private static String on(String query, String column) {
        String changed =
                column.isEmpty() ? query : query.replace("@" + column.charAt(0), "traced." + column.replace('.', '_'));
        return changed.replace("@", "traced.");
    }

    private static boolean runs(Connection oracle, String sql) {
        try (Statement statement = oracle.createStatement()) {
            statement.execute(sql);
            return true;
        } catch (SQLException rejected) {
            return false;
        }
    }

    private static Optional<List<String>> rows(Connection oracle, String sql) {
        try (Statement statement = oracle.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringBuilder row = new StringBuilder();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.append(result.getString(i)).append(',');
                }
                rows.add(row.toString());
            }
            return Optional.of(rows.stream().sorted().toList());
        } catch (SQLException rejected) {
            return Optional.empty();
        }
    }

    private void createTables() {
        fixture.execute("CREATE SCHEMA traced");
        for (String copy : Stream.concat(Stream.of("p", "q"), COLUMNS.stream()).toList()) {
            List<String> own = COLUMNS.stream()
                    .filter(column -> column.charAt(0) == copy.charAt(0))
                    .toList();
            String rows = IntStream.range(0, 6)
                    .mapToObj(row -> own.stream()
                            .map(column -> new Random(31L * column.hashCode() * (row + 7)
                                                            + (column.equals(copy) ? 99_991L * (row + 1) : 0))
                                                    .ints(2, 0, 5)
                                                    .sum()
                                            / 2
                                    + "")
                            .collect(joining(", ", "(", ")")))
                    .collect(joining(", "));
            String table = "traced." + copy.replace('.', '_');
            fixture.execute(
                    own.stream()
                            .map(column -> column.substring(2) + " integer")
                            .collect(joining(", ", "CREATE TABLE " + table + " (", ")")),
                    "INSERT INTO " + table + " VALUES " + rows);
        }
        fixture.grantSchema("traced");
    }
}
