package dev.mcpwarehouse.jdbc.suite;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes queries over {@code @p(k, a, b, c)} and {@code @q(k, a, d, e)} in which few names mean many things. All values are whole numbers. */
final class LineageQueries {
    /** Aliases are often the names of other columns. */
    private static final List<String> NAMES = List.of("k", "a", "b", "c", "d", "e", "x", "y");

    private final Random random;
    private final Dialect dialect;
    private int labels;

    /** SQL, and the names of its columns. */
    private record Rows(String sql, List<String> columns) {}

    LineageQueries(long seed, Dialect dialect) {
        random = new Random(seed);
        this.dialect = dialect;
    }

    String next() {
        labels = 0;
        if (random.nextInt(4) > 0) {
            return query(2, List.of(), List.of()).sql;
        }
        Rows body = query(1, List.of(), List.of());
        List<String> columns =
                random.nextBoolean() || body.columns.size() > NAMES.size() ? body.columns : names(body.columns.size());
        return "WITH w(" + String.join(", ", columns) + ") AS (" + body.sql + ") "
                + query(1, List.of(new Rows("w", columns)), List.of()).sql;
    }

    private Rows query(int depth, List<Rows> ctes, List<String> outer) {
        Rows left = select(depth, ctes, outer, 0);
        return random.nextInt(7) > 0 || left.columns.size() > 4
                ? left
                : new Rows(
                        left.sql
                                + pick(List.of(" UNION ALL ", " UNION ALL ", " UNION ", " EXCEPT ", " INTERSECT "))
                                + select(depth - 1, ctes, outer, left.columns.size()).sql,
                        left.columns);
    }

    /** A width of 0 leaves the number of columns to chance. */
    private Rows select(int depth, List<Rows> ctes, List<String> outer, int width) {
        String first = "t" + labels++ % 3;
        Rows left = source(depth, ctes, first);
        String from = left.sql;
        List<String> all = new ArrayList<>(left.columns);
        List<String> visible = new ArrayList<>(outer);
        left.columns.forEach(column -> visible.add(first + "." + column));
        List<String> once = new ArrayList<>(left.columns);
        if (random.nextInt(3) == 0) {
            String second = "u" + labels++ % 3;
            Rows right = source(depth - 1, ctes, second);
            List<String> shared =
                    left.columns.stream().filter(right.columns::contains).toList();
            int kind = shared.isEmpty() ? 0 : random.nextInt(4);
            List<String> merged = kind == 2 ? List.of(pick(shared)) : kind == 3 ? shared : List.of();
            from += (kind == 3 ? " NATURAL JOIN " : pick(List.of(" JOIN ", " LEFT JOIN ")))
                    + right.sql
                    + (kind == 2
                            ? " USING (" + merged.get(0) + ")"
                            : kind == 3
                                    ? ""
                                    : " ON " + first + "." + pick(left.columns) + " = " + second + "."
                                            + pick(right.columns));
            right.columns.stream().filter(column -> !merged.contains(column)).forEach(all::add);
            right.columns.stream()
                    .filter(column -> !merged.contains(column))
                    .forEach(column -> visible.add(second + "." + column));
            once = all.stream()
                    .filter(column -> Collections.frequency(all, column) == 1)
                    .toList();
        }
        visible.addAll(once);
        visible.addAll(once);
        String where = random.nextInt(3) == 0 ? " WHERE " + condition(depth, ctes, visible) : "";
        int shape = random.nextInt(8);
        if (width == 0 && shape < 2 && once.size() == all.size()) {
            return new Rows("SELECT * FROM " + from + where, all);
        } else if (width == 0 && shape == 2) {
            String dropped = pick(left.columns);
            boolean excludes = dialect.has(Syntax.STAR_MODIFIERS) && left.columns.size() > 1;
            return new Rows(
                    "SELECT " + first + ".*" + (excludes ? " EXCLUDE (" + dropped + ")" : "") + " FROM " + from + where,
                    left.columns.stream()
                            .filter(column -> !excludes || !column.equals(dropped))
                            .toList());
        }
        List<String> names = names(width > 0 ? width : 1 + random.nextInt(3));
        boolean groups = shape == 3;
        String key = pick(visible.subList(outer.size(), visible.size()));
        String items = names.stream()
                .map(name -> (groups
                                ? name.equals(names.get(0)) ? key : "max(" + first + "." + pick(left.columns) + ")"
                                : value(depth, visible))
                        + " AS " + name)
                .collect(joining(", "));
        String grouping = !groups
                ? ""
                : " GROUP BY " + pick(List.of(key, "1", names.get(0)))
                        + (random.nextBoolean() ? "" : " HAVING min(" + pick(visible) + ") > 0");
        return new Rows(
                "SELECT " + (shape == 4 ? "DISTINCT " : "") + items + " FROM " + from + where + grouping, names);
    }

    private Rows source(int depth, List<Rows> ctes, String label) {
        Rows source = depth > 0 && random.nextBoolean()
                ? derived(query(depth - 1, ctes, List.of()))
                : pick(Stream.concat(
                                Stream.of(
                                        new Rows("@p", List.of("k", "a", "b", "c")),
                                        new Rows("@q", List.of("k", "a", "d", "e"))),
                                ctes.stream())
                        .toList());
        // MySQL's grammar has no list of columns here, and the shape of its derived tables is in their own text.
        if (random.nextInt(5) > 0 || dialect.has(Syntax.MYSQL_COMMENTS) || source.columns.size() > NAMES.size()) {
            return new Rows(source.sql + " " + label, source.columns);
        }
        List<String> renamed = names(source.columns.size());
        return new Rows(source.sql + " " + label + "(" + String.join(", ", renamed) + ")", renamed);
    }

    /** An order by every column keeps a limit from choosing among equals. */
    private Rows derived(Rows query) {
        List<String> keys = IntStream.range(0, query.columns.size())
                .mapToObj(i -> random.nextBoolean() ? query.columns.get(i) : String.valueOf(i + 1))
                .toList();
        boolean limits = random.nextInt(6) == 0 && !query.sql.contains("*");
        return new Rows(
                "(" + query.sql + (limits ? " ORDER BY " + String.join(", ", keys) + " LIMIT 3" : "") + ")",
                query.columns);
    }

    private String value(int depth, List<String> visible) {
        return switch (random.nextInt(depth > 0 ? 12 : 11)) {
            case 0 -> pick(visible) + " + " + pick(visible);
            case 1 -> "CASE WHEN " + pick(visible) + " > 1 THEN " + pick(visible) + " ELSE 0 END";
            case 2 -> "coalesce(" + pick(visible) + ", 7)";
            case 3 -> "count(*) OVER (PARTITION BY " + pick(visible) + ")";
            case 4 -> "7";
            case 11 ->
                "(SELECT max(" + pick(NAMES.subList(0, 2)) + ") FROM " + pick(List.of("@p", "@q")) + " s WHERE "
                        + pick(visible) + " = s.k)";
            default -> pick(visible);
        };
    }

    private String condition(int depth, List<Rows> ctes, List<String> visible) {
        return switch (random.nextInt(depth > 0 ? 4 : 2)) {
            case 0 -> pick(visible) + " > 1";
            case 1 -> pick(visible) + " <> " + pick(visible);
            case 2 -> pick(visible) + " IN (" + select(depth - 1, ctes, visible, 1).sql + ")";
            default -> "EXISTS (SELECT * FROM " + pick(List.of("@p", "@q")) + " s WHERE s.a = " + pick(visible) + ")";
        };
    }

    private List<String> names(int count) {
        List<String> names = new ArrayList<>(NAMES);
        Collections.shuffle(names, random);
        return List.copyOf(names.subList(0, count));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
