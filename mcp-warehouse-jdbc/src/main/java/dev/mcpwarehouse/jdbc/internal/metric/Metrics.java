package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.guard.SqlText;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.TypedName;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.metric.Metric;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The metrics that one caller may use. One that reads a table or a column which they do not see whole is absent. Immutable. */
public final class Metrics {
    private final View view;
    private final Map<String, Metric> visible = new LinkedHashMap<>();
    private final Map<String, Measure> measures = new HashMap<>();
    private final List<String> faults = new ArrayList<>();

    private Metrics(List<Metric> defined, View view) {
        this.view = view;
        for (Metric metric : defined) {
            try {
                if (metric.sides().isEmpty()) {
                    measures.put(metric.name(), fit(metric));
                }
            } catch (IllegalArgumentException | CallException e) {
                faults.add("The metric " + metric.name() + " cannot be used. " + e.getMessage());
            }
        }
        defined.stream()
                .filter(metric -> measures.keySet().containsAll(parts(metric)))
                .forEach(metric -> visible.put(metric.name().toLowerCase(Locale.ROOT), metric));
    }

    public static Metrics of(List<Metric> defined, View view) {
        return view.derived(Metrics.class, () -> new Metrics(defined, view));
    }

    /** Throws {@link IllegalArgumentException} for what is wrong whatever the catalog holds. */
    public static void check(List<Metric> defined) {
        Set<String> names = new HashSet<>();
        for (Metric metric : defined) {
            if (!names.add(metric.name().toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException("Two metrics are named " + metric.name() + ".");
            }
            for (String side : metric.sides()) {
                if (defined.stream()
                        .noneMatch(other ->
                                other.name().equals(side) && other.sides().isEmpty())) {
                    throw new IllegalArgumentException("The ratio " + metric.name() + " needs " + side
                            + " to be a metric with a table and an expression.");
                }
            }
        }
    }

    public Collection<Metric> all() {
        return visible.values();
    }

    public Optional<Metric> find(String name) {
        return Optional.ofNullable(visible.get(name.strip().toLowerCase(Locale.ROOT)));
    }

    /** A visible metric's own measure, or the two of a ratio. */
    public List<Measure> measures(Metric metric) {
        return parts(metric).stream()
                .map(name -> requireNonNull(measures.get(name)))
                .toList();
    }

    /** The names of the dimensions that all of a metric's measures have. */
    public List<String> dimensions(Metric metric) {
        List<Measure> all = measures(metric);
        return all.stream()
                .flatMap(measure -> measure.dimensions().stream())
                .map(Measure.Dimension::name)
                .distinct()
                .filter(name -> all.stream()
                        .allMatch(measure -> measure.dimensions().stream().anyMatch(each -> each.isCalled(name))))
                .toList();
    }

    /** What does not fit, for the operator. It may name hidden tables. */
    public List<String> faults() {
        return faults;
    }

    private static List<String> parts(Metric metric) {
        return metric.sides().isEmpty() ? List.of(metric.name()) : metric.sides();
    }

    private Measure fit(Metric metric) {
        Table table = table(metric.table());
        Dialect dialect = view.catalog().dialect();
        String sql = MetricSql.total(metric, table.name(), dialect);
        Stream.concat(
                        view.account(sql).stream()
                                .flatMap(account -> account.columns().stream())
                                .filter(read -> read.mask().isPresent())
                                .map(read -> read.name().column()),
                        metric
                                .time()
                                .map(time -> TypedName.parse(time).last())
                                .filter(time -> view.masks(table.name(), time))
                                .stream())
                .findFirst()
                .ifPresent(column -> {
                    throw new IllegalArgumentException("It reads the masked column " + column + ".");
                });
        view.refusal(sql).ifPresent(why -> {
            throw new IllegalArgumentException(why);
        });
        if (!SqlText.isOneFigure(sql, dialect)) {
            throw new IllegalArgumentException("Its expression must be one aggregate with no alias, like sum(amount).");
        }
        List<Measure.Dimension> dimensions = new ArrayList<>();
        Map<String, String> refusals = new LinkedHashMap<>();
        metric.dimensions()
                .forEach(name -> dimension(metric, name, table, refusals).ifPresent(dimensions::add));
        return new Measure(
                metric,
                table,
                metric.time().map(name -> column(table, TypedName.parse(name).last())),
                dimensions,
                refusals);
    }

    /** A caller hears why a dimension is refused only if they can see its column. */
    private Optional<Measure.Dimension> dimension(
            Metric metric, String name, Table from, Map<String, String> refusals) {
        TypedName typed = TypedName.parse(name);
        boolean seen = false;
        try {
            Table table = typed.isQualified() ? table(typed.withoutLast().toString()) : from;
            Column column = column(table, typed.last());
            seen = true;
            List<ForeignKey> path = JoinPaths.between(from.name(), table.name(), view.widest());
            return Optional.of(new Measure.Dimension(name, table.name(), column, path))
                    .filter(dimension -> path.stream()
                            .allMatch(key -> view.catalog().keysTo(key.target()).contains(key)));
        } catch (IllegalArgumentException | CallException e) {
            String fault = "The metric " + metric.name() + " cannot be split by " + name + ": " + e.getMessage();
            faults.add(fault);
            if (seen) {
                refusals.put(name, fault);
            }
            return Optional.empty();
        }
    }

    private Table table(String name) {
        return view.widest()
                .find(name)
                .flatMap(table -> view.catalog().find(table.name()))
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no table " + name + " that the policy allows."));
    }

    private static Column column(Table table, String name) {
        return table.column(name)
                .filter(column -> column.mask().isEmpty()
                        || column.mask().get() == Mask.Kind.EXPRESSION
                        || column.mask().get() == Mask.Kind.HASH)
                .orElseThrow(
                        () -> new IllegalArgumentException(table.name() + " has no readable column " + name + "."));
    }
}
