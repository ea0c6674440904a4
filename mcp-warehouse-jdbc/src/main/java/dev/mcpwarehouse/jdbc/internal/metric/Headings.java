package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.echo;
import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Idiom;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns of a result, which are the period, the dimensions and then the metrics, and the order of its rows. */
final class Headings {
    private static final Pattern KEY = Pattern.compile("(?is)\\s*([-+]?)(.+?)(?:\\s+(?:asc|(desc)))?\\s*");

    private final List<String> labels = new ArrayList<>();

    /** The other names by which {@code order_by} may mean each group. */
    private final List<List<String>> synonyms = new ArrayList<>();

    private final List<String> metrics;

    Headings(List<String> metrics) {
        this.metrics = metrics;
    }

    boolean isTaken(String label) {
        return Stream.concat(labels.stream(), metrics.stream()).anyMatch(label::equalsIgnoreCase);
    }

    void add(String label, String... others) {
        labels.add(label);
        synonyms.add(List.of(others));
    }

    List<String> all() {
        return Select.concat(labels, metrics);
    }

    /** By position, which no column of a table can shadow. The groups that have an order break ties, so that a cut result is the same each time. */
    String order(String orderBy, IntPredicate hasOrder, Dialect dialect) {
        Map<Integer, String> order = new LinkedHashMap<>();
        for (String typed : orderBy.replaceAll("[\\[\\]\"]", "").split(",", -1)) {
            Matcher key = KEY.matcher(typed);
            if (!typed.isBlank() && key.matches()) {
                int position = position(key.group(2));
                boolean down = key.group(1).equals("-") || key.group(3) != null;
                order.putIfAbsent(
                        position,
                        down ? dialect.spell(Idiom.LARGEST_FIRST, String.valueOf(position)) : String.valueOf(position));
            }
        }
        IntStream.rangeClosed(1, labels.size())
                .filter(position -> hasOrder.test(position - 1))
                .forEach(position -> order.putIfAbsent(position, String.valueOf(position)));
        return labels.isEmpty() || order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order.values());
    }

    private int position(String name) {
        List<String> all = all();
        return 1
                + IntStream.concat(
                                IntStream.range(0, all.size())
                                        .filter(i -> all.get(i).equalsIgnoreCase(name)),
                                IntStream.range(0, labels.size())
                                        .filter(i -> synonyms.get(i).stream().anyMatch(name::equalsIgnoreCase)))
                        .findFirst()
                        .orElseThrow(() -> invalid(
                                "order_by: expected one of " + String.join(", ", all) + ", got " + echo(name) + "."));
    }
}
