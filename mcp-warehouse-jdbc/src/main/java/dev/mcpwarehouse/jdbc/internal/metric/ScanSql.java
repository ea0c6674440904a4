package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes one part of a plan as a SELECT of its keys and its outputs. */
final class ScanSql {
    private final Scan scan;
    private final List<Plan.Output> outputs;
    private final TimeSql times;
    private final Joins joins;
    private final List<String> keys;

    private ScanSql(Plan.Part part, TimeSql times) {
        scan = part.scan();
        outputs = part.outputs();
        this.times = times;
        joins = new Joins(scan.rows(), times);
        keys = scan.keys().stream().map(joins::key).toList();
    }

    static Select of(Plan.Part part, TimeSql times) {
        ScanSql sql = new ScanSql(part, times);
        return sql.reduced(sql.filled(sql.aggregated()));
    }

    private Select aggregated() {
        Select rows = scan.choice() instanceof Scan.Edge edge
                ? atEdge(edge)
                : scan.choice() instanceof Scan.Attribution attribution
                        ? attributed(attribution)
                        : joins.select(keys, operands(joins), List.of());
        return rows.grouped(IntStream.range(0, outputs.size())
                .mapToObj(
                        i -> aggregate(outputs.get(i).aggregate(), rows.values().get(i)))
                .toList());
    }

    private List<String> operands(Joins table) {
        return outputs.stream()
                .map(output -> table.column(Attribute.of(output.aggregate().sql())))
                .toList();
    }

    private String aggregate(Measure.Aggregate aggregate, String value) {
        return switch (aggregate.kind()) {
            case WRITTEN -> value;
            case SUM, MIN, MAX -> aggregate.kind().name().toLowerCase(Locale.ROOT) + "(" + value + ")";
            case COUNT -> "sum(CASE WHEN " + value + " IS NULL THEN 0 ELSE 1 END)";
            case COUNT_DISTINCT -> "count(DISTINCT " + value + ")";
            case SUM_BOOLEAN -> "sum(CASE WHEN " + value + " THEN 1 ELSE 0 END)";
            case AVERAGE -> average(value);
            case PERCENTILE -> percentile(requireNonNull(aggregate.percentile()), value);
        };
    }

    private String average(String value) {
        return "avg(" + times.dialect().spell(Idiom.FRACTIONAL, value) + ")";
    }

    /** An exact percentile may stand in for an estimate, but not the reverse. */
    private String percentile(Measure.Percentile wanted, String value) {
        Idiom exact = wanted.isDiscrete() ? Idiom.DISCRETE_PERCENTILE : Idiom.PERCENTILE;
        List<Idiom> ways = !wanted.isApproximate()
                ? List.of(exact)
                : wanted.isDiscrete()
                        ? List.of(exact, Idiom.APPROXIMATE_PERCENTILE)
                        : List.of(Idiom.APPROXIMATE_PERCENTILE, exact);
        return ways.stream()
                .map(way -> times.dialect()
                        .spell(
                                way,
                                List.of(
                                        value,
                                        BigDecimal.valueOf(wanted.fraction()).toPlainString())))
                .filter(sql -> !sql.isEmpty())
                .findFirst()
                .orElseThrow(
                        () -> invalid(times.dialect().name() + " has no aggregate for this median or percentile."));
    }

    private Select atEdge(Scan.Edge edge) {
        String time = joins.key(edge.time());
        List<String> entities = edge.entities().stream().map(joins::column).toList();
        List<String> periods = IntStream.range(0, keys.size())
                .filter(i -> scan.keys().get(i).isClock()
                        || scan.keys().get(i).attribute().equals(edge.time().attribute()))
                .mapToObj(keys::get)
                .toList();
        String extreme = (edge.isLast() ? "max(" : "min(") + time + ") OVER ("
                + partition(Select.concat(entities, periods)).strip() + ")";
        Select rows = joins.select(
                        keys,
                        Select.concat(operands(joins), List.of(time, extreme)),
                        entities.stream().map(entity -> entity + " IS NOT NULL").toList())
                .wrapped("e");
        return rows.where(List.of(
                rows.values().get(outputs.size()) + " = " + rows.values().get(outputs.size() + 1)));
    }

    /** Events have no key, so each gets a number among those of its entity. Of several rows in one period, the latest wins. */
    private Select attributed(Scan.Attribution attribution) {
        Attribute clock = requireNonNull(scan.rows().clock());
        Select base = joins.select(
                        keys,
                        Select.concat(
                                List.of(joins.column(times.start(attribution.grain(), clock)), joins.column(clock)),
                                attribution.own().stream().map(joins::column).toList()),
                        List.of())
                .wrapped("b");
        Joins table = new Joins(attribution.events(), times);
        String time = table.column(times.start(
                attribution.grain(), requireNonNull(attribution.events().clock())));
        List<String> shared = attribution.theirs().stream().map(table::column).toList();
        Select events = table.select(
                        Select.concat(List.of(time, rank(shared, List.of(time))), shared), operands(table), List.of())
                .wrapped("c");
        Span window = attribution.window();
        String on = IntStream.range(2, 2 + shared.size())
                        .mapToObj(i ->
                                base.values().get(i) + " = " + events.keys().get(i) + " AND ")
                        .collect(joining())
                + "b.m1 <= c.k1" + (window == null ? "" : " AND b.m1 > " + times.earlier("c.k1", window));
        String nearness =
                rank(events.keys().subList(1, events.keys().size()), Select.concat(List.of("b.m2 DESC"), base.keys()));
        return firsts(
                new Select(
                        base.keys(),
                        events.values(),
                        base.rest() + events.rest().replaceFirst("FROM", "JOIN") + " ON " + on),
                nearness);
    }

    private static Select firsts(Select rows, String rank) {
        int count = rows.values().size();
        Select ranked =
                rows.withValues(Select.concat(rows.values(), List.of(rank))).wrapped("r");
        return ranked.withValues(ranked.values().subList(0, count))
                .where(List.of(ranked.values().get(count) + " = 1"));
    }

    private static String rank(List<String> within, List<String> order) {
        return "row_number() OVER (" + partition(within) + "ORDER BY " + String.join(", ", order) + ")";
    }

    private static String partition(List<String> keys) {
        return keys.isEmpty() ? "" : keys.stream().distinct().collect(joining(", ", "PARTITION BY ", " "));
    }

    private Select filled(Select groups) {
        Scan.Filler filler = scan.filler();
        if (filler == null) {
            return groups;
        }
        Joins spine = new Joins(filler.periods(), times);
        List<Key> clocks = scan.keys().stream().filter(Key::isClock).toList();
        Select periods = spine.select(clocks.stream().map(spine::key).toList(), List.of(), List.of())
                .grouped(List.of())
                .wrapped("p");
        Select found = groups.wrapped("g");
        Function<Key, String> own = key -> found.keys().get(scan.keys().indexOf(key));
        Function<Key, String> merged = key -> key.isClock() ? periods.keys().get(clocks.indexOf(key)) : own.apply(key);
        return new Select(
                        scan.keys().stream().map(merged).toList(),
                        found.values(),
                        periods.rest()
                                + found.rest().replaceFirst("FROM", "LEFT JOIN")
                                + clocks.stream()
                                        .map(key -> own.apply(key) + " = " + merged.apply(key))
                                        .collect(joining(" AND ", " ON ", "")))
                .where(filler.tests().stream().map(test -> test.sql(merged)).toList());
    }

    private Select reduced(Select daily) {
        Formula.Reduction reduction = scan.reduction();
        if (reduction == null) {
            return daily;
        }
        Select days = daily.wrapped("d");
        String day = days.keys().get(keys.size() - 1);
        Select periods = days.withKeys(days.keys().subList(0, keys.size() - 1));
        if (reduction == Formula.Reduction.AVERAGE) {
            return periods.grouped(IntStream.range(0, outputs.size())
                    .mapToObj(i -> average(orFill(days.values().get(i), outputs.get(i))))
                    .toList());
        }
        String order = reduction == Formula.Reduction.LAST ? day + " DESC" : day;
        if (!scan.rows().isBare()) {
            return firsts(periods, rank(periods.keys(), List.of(order)));
        }
        List<String> times = IntStream.range(0, keys.size() - 1)
                .filter(i -> scan.keys().get(i).isClock())
                .mapToObj(days.keys()::get)
                .toList();
        Select edge = firsts(periods, "rank() OVER (" + partition(times) + "ORDER BY " + order + ")")
                .wrapped("v");
        return edge.where(List.of(
                edge.values().stream().map(value -> value + " IS NOT NULL").collect(joining(" OR "))));
    }

    static String orFill(String value, Plan.Output output) {
        return output.fill() == null ? value : "coalesce(" + value + ", " + output.fill() + ")";
    }
}
