package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.SavedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request for metrics as SQL. Its names are read here, {@link Planner} makes the plan, and {@link PlanSql} writes it. */
public final class CompiledQuery {
    private static final SavedRequest UNSAVED = new SavedRequest("", "", List.of(), List.of(), List.of(), "", null);

    private final Planner.Compilation compilation;
    private final Dimensions dimensions;
    private final Dialect dialect;
    private final List<Measure> measures;
    private final Grain usual;
    private final String subject;
    private final Headings headings;
    private final List<Item> groups = new ArrayList<>();
    private final @Nullable Long rowLimit;
    private final Select select;
    private final String sql;

    /** Throws {@link CallException} with what a model should ask instead. */
    public static CompiledQuery of(MetricQuery query, Metrics visible) {
        SavedRequest saved = query.savedQuery() == null ? UNSAVED : visible.saved(query.savedQuery());
        boolean hasPeriod = query.grain() != null
                || both(List.of(), query.groupBy()).stream().anyMatch(SavedRequest::isPeriod);
        return of(query, hasPeriod ? saved.withoutPeriod() : saved, visible);
    }

    static CompiledQuery of(MetricQuery query, SavedRequest saved, Metrics visible) {
        List<Definition> metrics = both(saved.metrics(), query.metrics()).stream()
                .map(visible::metric)
                .distinct()
                .toList();
        return new CompiledQuery(query, saved, metrics, visible);
    }

    /** The plainest request for a metric that reads all that it needs. */
    static CompiledQuery trial(Definition metric, Metrics visible) {
        boolean isTimed = metric.measures.stream().allMatch(measure -> measure.time() != null);
        return new CompiledQuery(
                MetricQuery.by(isTimed ? List.of(Item.METRIC_TIME) : List.of()), UNSAVED, List.of(metric), visible);
    }

    private CompiledQuery(MetricQuery query, SavedRequest saved, List<Definition> metrics, Metrics visible) {
        dimensions = visible.dimensions;
        dialect = dimensions.fitting.dialect;
        compilation = new Planner.Compilation(dimensions);
        rowLimit = query.rowLimit() != null ? query.rowLimit() : saved.limit();
        TimeRange range = TimeRange.of(query.from(), query.before());
        List<String> groupBy = both(saved.groupBy(), query.groupBy());
        List<MetricQuery.Filter> filters = requireNonNullElse(query.filters(), List.of());
        if (metrics.isEmpty() && groupBy.isEmpty() && query.grain() == null) {
            throw invalid(
                    "metrics: expected at least one metric, or a dimension in group_by whose values to list. Call list_metrics to see them.");
        }
        ValuesPlanner values = new ValuesPlanner(compilation);
        measures = metrics.isEmpty()
                ? values.source(
                        Stream.of(
                                        groupBy.stream(),
                                        filters.stream().map(MetricQuery.Filter::dimension),
                                        referenced(saved))
                                .flatMap(names -> names)
                                .distinct()
                                .toList(),
                        visible.declaredMeasures())
                : metrics.stream()
                        .flatMap(metric -> metric.measures.stream())
                        .distinct()
                        .toList();
        usual = metrics.stream()
                .map(dimensions::usualGrain)
                .reduce(Grain::orCoarser)
                .orElse(Grain.DAY);
        List<String> names = metrics.stream().map(metric -> metric.name).toList();
        subject = names.isEmpty()
                ? "a list of values"
                : names.size() == 1 ? names.get(0) : "all of " + String.join(", ", names);
        headings = new Headings(names);
        group(query.grain(), groupBy);
        Planner planner = new Planner(compilation);
        List<Condition> conditions = Stream.concat(
                        saved.filters().stream()
                                .map(template -> planner.condition(template, measures, usual, subject, 0)),
                        filters.stream()
                                .map(filter -> compilation.filters.condition(
                                        dimensions.item(filter.dimension(), measures, finest(), subject), filter)))
                .toList();
        Plan plan = metrics.isEmpty()
                ? values.plan(measures, groups, conditions, range)
                : planner.plan(metrics, groups, conditions, range);
        select = PlanSql.of(plan, dialect);
        List<Key> keys = plan.parts().get(0).scan().keys();
        sql = select.sql(headings.all().stream().map(dialect::quote).toList())
                + headings.order(
                        requireNonNullElse(query.orderBy(), saved.orderBy()),
                        key -> keys.get(key).attribute().mask() != Mask.Kind.HASH,
                        dialect);
    }

    private static List<String> both(List<String> saved, @Nullable List<String> asked) {
        return Select.concat(saved, requireNonNullElse(asked, List.of()));
    }

    private static Stream<String> referenced(SavedRequest saved) {
        return saved.filters().stream()
                .flatMap(template -> template.references().stream())
                .map(reference -> reference.metric() == null ? reference.name() : EntityJoins.bare(reference.name()));
    }

    /** A filter on a bare {@code metric_time} compares days, whatever period the metrics prefer to be shown by. */
    private Grain finest() {
        return measures.stream()
                .flatMap(measure -> dimensions.clock(measure).map(Attribute::grain).stream())
                .reduce(Grain.DAY, Grain::orCoarser);
    }

    private void group(MetricQuery.@Nullable Grain period, List<String> groupBy) {
        if (period != null) {
            Item item = new Item(Item.METRIC_TIME, Grain.valueOf(period.name()), null);
            groups.add(item);
            headings.add(period.name().toLowerCase(Locale.ROOT), item.label(), item.name());
        }
        for (String typed : groupBy) {
            Item item = dimensions.item(typed, measures, usual, subject);
            boolean repeatsPeriod = period != null && typed.strip().equalsIgnoreCase(Item.METRIC_TIME);
            if (!groups.contains(item) && !repeatsPeriod) {
                groups.add(item);
                headings.add(label(item), typed, item.name());
            }
        }
    }

    private String label(Item item) {
        if (item.cut() != null || !Dimensions.isDeclared(measures.get(0))) {
            return item.label();
        }
        DeclaredMeasure.Dimension dimension =
                dimensions.declared(measures.get(0)).dimension(item.name());
        String bare = dimension.column().name().toLowerCase(Locale.ROOT);
        return headings.isTaken(bare) ? dimension.table().table().toLowerCase(Locale.ROOT) + "_" + bare : bare;
    }

    /** The SQL without its headings, since the guard lets a missing column pass where the name might be an alias. */
    String bareSql() {
        return select.sql();
    }

    public String sql() {
        return sql;
    }

    public Map<String, List<Binding>> parameters() {
        return compilation.filters.parameters();
    }

    public @Nullable Long rowLimit() {
        return rowLimit;
    }

    /** What a reader of the result should know, and last the SQL with its values written in. */
    public List<String> notes() {
        return Select.concat(
                List.copyOf(compilation.notes), List.of("SQL: " + compilation.filters.shown(sql, dialect)));
    }
}
