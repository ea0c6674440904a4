package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.metric.Metric;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compiles a question about metrics. Measures over different rows are aggregated apart, so that neither multiplies the other's
 * rows, and their groups are then merged. The merge is a union, which unlike a full join every engine has, and which matches NULLs.
 */
public final class MetricSql {
    private final MetricQuery query;
    private final Metrics visible;
    private final Dialect dialect;
    private final List<Metric> metrics;
    private final List<Measure> measures;
    private final List<String> groupBy;
    private final Conditions conditions = new Conditions();
    /** The result's columns: the period, the dimensions, and then the metrics. */
    private final List<String> labels = new ArrayList<>();

    private final String sql;

    /** Throws {@link CallException} with what a model should ask instead. */
    public MetricSql(MetricQuery query, Metrics visible, Dialect dialect) {
        this.query = query;
        this.visible = visible;
        this.dialect = dialect;
        metrics = query.metrics().stream().map(this::metric).distinct().toList();
        measures = metrics.stream()
                .flatMap(metric -> visible.measures(metric).stream())
                .distinct()
                .toList();
        groupBy = requireNonNullElse(query.groupBy(), List.<String>of()).stream()
                .distinct()
                .toList();
        if (query.from() != null && query.before() != null && !query.from().isBefore(query.before())) {
            throw invalid(
                    "before: expected a day after from, since it is itself left out, got " + query.before() + ".");
        }
        label();
        sql = select() + order();
    }

    public String sql() {
        return sql;
    }

    public Map<String, List<Binding>> parameters() {
        return conditions.parameters;
    }

    public String shown() {
        return conditions.shown(sql, dialect);
    }

    /** A metric's total over its whole table. */
    public static String total(Metric metric, TableName table, Dialect dialect) {
        return "SELECT " + closed(metric.expression()) + " FROM " + table.toSql(dialect)
                + metric.where().map(where -> " WHERE (" + closed(where) + ")").orElse("");
    }

    /** An operator's SQL may end in a comment. */
    static String closed(String sql) {
        return sql.contains("--") || sql.contains("#") || sql.contains("//") ? sql + "\n" : sql;
    }

    static CallException invalid(String message) {
        return new CallException(ErrorCode.INVALID_ARGUMENT, message);
    }

    private Metric metric(String name) {
        return visible.find(name)
                .orElseThrow(() -> invalid("metrics: there is no metric '" + Cells.line(name, 100) + "'."
                        + Words.didYouMean(name, visible.all().stream(), Metric::name, Metric::name)
                        + " Call list_metrics to see them."));
    }

    private void label() {
        if (query.grain() != null) {
            labels.add(query.grain().name().toLowerCase(Locale.ROOT));
        }
        for (String name : groupBy) {
            Measure.Dimension dimension = dimension(measures.get(0), name);
            String bare = dimension.column().name().toLowerCase(Locale.ROOT);
            boolean taken = labels.contains(bare)
                    || metrics.stream().anyMatch(metric -> metric.name().equalsIgnoreCase(bare));
            labels.add(taken ? dimension.table().table().toLowerCase(Locale.ROOT) + "_" + bare : bare);
        }
        metrics.forEach(metric -> labels.add(metric.name()));
    }

    private int keys() {
        return labels.size() - metrics.size();
    }

    private String select() {
        Map<List<Object>, Part> parts = new LinkedHashMap<>();
        for (Measure measure : measures) {
            parts.computeIfAbsent(
                            List.of(measure.table().name(), measure.metric().where(), measure.time()),
                            rows -> new Part(dialect))
                    .measures
                    .add(measure);
        }
        if (parts.size() == 1) {
            return aggregate(
                    parts.values().iterator().next(),
                    labels::get,
                    outputs(measure -> closed(measure.metric().expression())));
        }
        List<String> keys =
                IntStream.range(0, keys()).mapToObj(i -> "k" + (i + 1)).toList();
        List<Measure> merged = new ArrayList<>();
        String union = "";
        // Two at a time: PostgreSQL takes a column that is NULL in a union's first two parts for text.
        for (Part part : parts.values()) {
            String own = aggregate(
                    part,
                    keys::get,
                    Stream.concat(
                                    merged.stream().map(measure -> "NULL AS " + slot(measure)),
                                    part.measures.stream()
                                            .map(measure ->
                                                    closed(measure.metric().expression()) + " AS " + slot(measure)))
                            .toList());
            union = merged.isEmpty()
                    ? own
                    : part.measures.stream()
                            .map(measure -> "NULL AS " + slot(measure))
                            .collect(joining(", ", "SELECT u.*, ", " FROM (" + union + ") u UNION ALL " + own));
            merged.addAll(part.measures);
        }
        return Stream.concat(
                                IntStream.range(0, keys())
                                        .mapToObj(i -> keys.get(i) + " AS " + dialect.quote(labels.get(i))),
                                outputs(measure -> "max(" + slot(measure) + ")").stream())
                        .collect(joining(", ", "SELECT ", " FROM (" + union + ") parts"))
                + (keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys));
    }

    private String slot(Measure measure) {
        return "m" + (measures.indexOf(measure) + 1);
    }

    private List<String> outputs(Function<Measure, String> value) {
        return metrics.stream()
                .map(metric -> {
                    List<String> sides =
                            visible.measures(metric).stream().map(value).toList();
                    return (sides.size() == 1
                                    ? sides.get(0)
                                    : dialect.spell(Idiom.DECIMAL, sides.get(0)) + " / NULLIF(" + sides.get(1) + ", 0)")
                            + " AS " + dialect.quote(metric.name());
                })
                .toList();
    }

    private String aggregate(Part part, IntFunction<String> keyName, List<String> values) {
        List<String> groups = new ArrayList<>();
        List<String> where = new ArrayList<>();
        if (query.grain() != null) {
            groups.add(dialect.spell(Idiom.valueOf(query.grain().name()), time(part)));
        }
        groupBy.forEach(name -> groups.add(column(part, name)));
        if (query.from() != null) {
            where.add(time(part) + " >= " + day(part, "from", query.from()));
        }
        if (query.before() != null) {
            where.add(time(part) + " < " + day(part, "before", query.before()));
        }
        for (MetricQuery.Filter filter : requireNonNullElse(query.filters(), List.<MetricQuery.Filter>of())) {
            where.add(conditions.filter(
                    column(part, filter.dimension()),
                    dimension(part.measures.get(0), filter.dimension()).column(),
                    filter));
        }
        Stream<String> keys = IntStream.range(0, groups.size())
                .mapToObj(i -> groups.get(i) + " AS "
                        + (labels.contains(keyName.apply(i)) ? dialect.quote(keyName.apply(i)) : keyName.apply(i)));
        return part.sql(Stream.concat(keys, values.stream()).toList(), where, groups);
    }

    private String time(Part part) {
        Measure measure = part.measures.get(0);
        return part.column(
                List.of(),
                measure.time()
                        .orElseThrow(() -> invalid("The metric "
                                + measure.metric().name() + " has no time. Leave out grain, from and before."))
                        .name());
    }

    private String day(Part part, String field, LocalDate day) {
        boolean hasClock =
                ValueKind.of(part.measures.get(0).time().orElseThrow().type()) == ValueKind.TIMESTAMP;
        return conditions.bind(
                field, List.of(day + (hasClock ? " 00:00:00" : "")), hasClock ? ValueKind.TIMESTAMP : ValueKind.DATE);
    }

    private String column(Part part, String name) {
        Measure.Dimension own = dimension(part.measures.get(0), name);
        for (Measure measure : measures) {
            Measure.Dimension other = dimension(measure, name);
            // Columns of one name in the metrics' own tables are taken to mean the same.
            boolean joined = !own.path().isEmpty() || !other.path().isEmpty();
            if (joined && !(own.table().equals(other.table()) && own.column().equals(other.column()))) {
                throw invalid("'" + Cells.line(name, 100)
                        + "' is not the same column in all of these metrics. Name it with its table.");
            }
        }
        return part.column(own.path(), own.column().name());
    }

    private static Measure.Dimension dimension(Measure measure, String name) {
        List<Measure.Dimension> fits = measure.dimensions().stream()
                .filter(dimension -> dimension.isCalled(name))
                .toList();
        Optional<Measure.Dimension> exact = fits.stream()
                .filter(dimension -> dimension.name().equalsIgnoreCase(name))
                .findFirst();
        if (exact.isPresent() || fits.size() == 1) {
            return exact.orElse(fits.get(0));
        }
        String known = (fits.isEmpty() ? measure.dimensions() : fits)
                .stream().map(Measure.Dimension::name).collect(joining(", "));
        throw invalid(measure.refusals().entrySet().stream()
                        .filter(refused -> ("." + refused.getKey())
                                .toLowerCase(Locale.ROOT)
                                .endsWith("." + name.toLowerCase(Locale.ROOT)))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse("The metric " + measure.metric().name() + " has "
                                + (fits.isEmpty() ? "no dimension '" : "several dimensions like '")
                                + Cells.line(name, 100) + "'.")
                + (known.isEmpty() ? "" : " Use one of: " + known + "."));
    }

    /** By position, which no column of a table can shadow. The groups break ties, so that a cut result is the same each time. */
    private String order() {
        Map<Integer, String> order = new LinkedHashMap<>();
        for (String typed : requireNonNullElse(query.orderBy(), "")
                .replaceAll("[\\[\\]\"]", "")
                .split(",", -1)) {
            Matcher key = Pattern.compile("(?is)\\s*([-+]?)(.+?)(?:\\s+(?:asc|(desc)))?\\s*")
                    .matcher(typed);
            if (!typed.isBlank() && key.matches()) {
                int position = position(key.group(2));
                boolean down = key.group(1).equals("-") || key.group(3) != null;
                order.putIfAbsent(
                        position,
                        down ? dialect.spell(Idiom.LARGEST_FIRST, String.valueOf(position)) : String.valueOf(position));
            }
        }
        IntStream.rangeClosed(1, keys()).forEach(position -> order.putIfAbsent(position, String.valueOf(position)));
        return keys() == 0 ? "" : " ORDER BY " + String.join(", ", order.values());
    }

    private int position(String name) {
        int firstDimension = keys() - groupBy.size();
        return 1
                + IntStream.range(0, labels.size())
                        .filter(i -> labels.get(i).equalsIgnoreCase(name)
                                || (i >= firstDimension
                                        && i < keys()
                                        && groupBy.get(i - firstDimension).equalsIgnoreCase(name)))
                        .findFirst()
                        .orElseThrow(() -> invalid("order_by: expected one of " + String.join(", ", labels) + ", got '"
                                + Cells.line(name, 100) + "'."));
    }
}
