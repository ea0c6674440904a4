package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticModel;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the scan of one measure. */
final class ScanPlanner {
    /**
     * What a request and the metrics around a measure ask of it.
     *
     * @param metric the one that was asked for, for messages
     * @param offsets from the outermost
     */
    record Demand(
            String metric,
            List<Item> groups,
            List<Condition> conditions,
            List<Formula.Offset> offsets,
            TimeRange range) {
        Demand and(List<Condition> more) {
            return new Demand(
                    metric,
                    groups,
                    Stream.concat(conditions.stream(), more.stream()).toList(),
                    offsets,
                    range);
        }

        Demand moved(Formula.@Nullable Offset offset) {
            return new Demand(
                    metric,
                    groups,
                    conditions,
                    Stream.concat(offsets.stream(), Stream.ofNullable(offset)).toList(),
                    range);
        }
    }

    private final Dimensions dimensions;
    private final Filters filters;
    private final Set<String> notes;
    private final Formula.Simple simple;
    private final Measure measure;
    private final Demand demand;
    private final List<Key> keys;
    private final List<RowSet.Test> outer;
    private final List<RowSet.Test> own;

    /** The last argument holds the conditions of the simple metric itself. */
    ScanPlanner(
            Dimensions dimensions,
            Filters filters,
            Set<String> notes,
            Formula.Simple simple,
            Demand demand,
            List<Condition> conditions) {
        this.dimensions = dimensions;
        this.filters = filters;
        this.notes = notes;
        this.simple = simple;
        this.demand = demand;
        measure = simple.measure();
        keys = new ArrayList<>(demand.groups.stream().map(this::key).toList());
        outer = demand.conditions.stream()
                .map(condition -> condition.test(this::key))
                .toList();
        own = conditions.stream().map(condition -> condition.test(this::key)).toList();
    }

    private Key key(Item item) {
        return dimensions.key(item, measure, demand.metric);
    }

    private Stream<RowSet.Test> tests() {
        return Stream.concat(own.stream(), outer.stream()).distinct();
    }

    private static List<TimeCut> cuts(Stream<Key> keys) {
        return keys.filter(Key::isClock).map(key -> requireNonNull(key.cut())).toList();
    }

    /** The scan of a measure that is cumulative if the first argument is given. */
    Scan scan(Formula.@Nullable Cumulative running, Scan.@Nullable Attribution attribution) {
        List<TimeCut> groups = cuts(keys.stream());
        Scan.Choice choice = attribution != null ? attribution : edge();
        if (groups.isEmpty()) {
            return new Scan(rows(List.of(), rangeWithoutPeriods(running)), keys, choice, null, null);
        }
        Attribute clock = dimensions.requireClock(measure, demand.metric);
        Grain grain = requireNonNull(clock.grain());
        if (running != null
                && demand.range.from() != null
                && demand.offsets.stream().anyMatch(Formula.Offset.By.class::isInstance)) {
            throw invalid(demand.metric
                    + " shifts a cumulative metric, for which dbt applies from before the shift and loses the first rows."
                    + " Leave out from, and filter metric_time__" + grain.suffix() + " with >= instead.");
        }
        boolean reduces = running != null && !groups.contains(grain);
        if (running != null && reduces) {
            keys.add(new Key(clock, true, grain, null));
            notes.add(demand.metric + " is cumulative, and each period shows its "
                    + running.reduction().name().toLowerCase(Locale.ROOT) + " value"
                    + (isAtEdge(running) ? "." : " among the " + grain.suffix() + "s that have one."));
        }
        Grain seen = cuts(Stream.concat(keys.stream(), tests().flatMap(test -> test.keys().stream()))).stream()
                .map(TimeCut::needs)
                .reduce(demand.range.grain(), Grain::orFiner);
        List<RowSet.Step> steps = new Timing(dimensions.fitting, demand.metric, grain, groups, running != null, notes)
                .steps(running, demand.offsets, seen);
        return new Scan(
                rows(steps, demand.range),
                keys,
                choice,
                simple.hasEveryPeriod() || (running != null && reduces && isAtEdge(running))
                        ? filler(seen.orCoarser(grain))
                        : null,
                running != null && reduces ? running.reduction() : null);
    }

    /** dbt passes over the days whose window is empty. Our own metrics take the period's very first or last day, so that groups add up. */
    private boolean isAtEdge(Formula.Cumulative running) {
        return Dimensions.isDeclared(measure) && running.reduction() != Formula.Reduction.AVERAGE;
    }

    private TimeRange rangeWithoutPeriods(Formula.@Nullable Cumulative running) {
        if (!demand.offsets.isEmpty() || (running != null && (running.window() != null || running.toDate() != null))) {
            throw invalid(demand.metric
                    + " has a value only for a point in time. Add metric_time__day or metric_time__month to group_by.");
        }
        if (running == null || demand.range.from() == null) {
            return demand.range;
        }
        notes.add(demand.metric + " is cumulative, so it includes the rows before from.");
        return new TimeRange(null, demand.range.before());
    }

    RowSet rows(List<RowSet.Step> steps, TimeRange range) {
        List<RowSet.Test> tests = new ArrayList<>(tests().toList());
        if (!range.equals(TimeRange.ALWAYS)) {
            Attribute clock = dimensions.requireClock(measure, demand.metric);
            Grain grain = requireNonNull(clock.grain());
            if (!range.holdsWhole(grain)) {
                throw invalid(demand.metric + " is kept by " + grain.suffix()
                        + ", so from and before must each be the start of a " + grain.suffix() + ".");
            }
            tests.addAll(range.tests(
                    clock,
                    steps.isEmpty()
                            ? clock.kind()
                            : TimeSql.kind(
                                    steps.get(steps.size() - 1).calendar().grain()),
                    filters));
        }
        return new RowSet(
                dimensions.fitting.name(measure.source().table()),
                Dimensions.isDeclared(measure),
                measure.where(),
                dimensions.clock(measure).orElse(null),
                steps,
                tests,
                false);
    }

    private Scan.@Nullable Edge edge() {
        Measure.NonAdditive rule = measure.nonAdditive();
        if (rule == null) {
            return null;
        }
        Attribute time = element(rule.time());
        return new Scan.Edge(
                new Key(time, false, time.grain(), null),
                rule.isLast(),
                rule.entities().stream().map(this::element).toList());
    }

    /** An entity or a dimension of the measure's own model. */
    Attribute element(String name) {
        SemanticModel model = (SemanticModel) measure.source();
        return dimensions
                .entities
                .own(model, name)
                .orElseThrow(() -> invalid(model.name + " has no entity or dimension " + name + " that can be read."));
    }

    /**
     * An added row has NULL in its other keys, and is dropped by a condition that can be judged on its keys. The metric's own conditions are
     * judged together or not at all.
     */
    private Scan.Filler filler(Grain grain) {
        Calendar calendar = dimensions.fitting.calendar(grain);
        List<RowSet.Test> onTime = new ArrayList<>(tests().filter(test -> test.depth() == 0 && test.isOnClockAlone())
                .toList());
        onTime.addAll(demand.range.tests(calendar.time(), calendar.time().kind(), filters));
        Predicate<RowSet.Test> judged = test -> keys.containsAll(test.keys())
                && (test.depth() == 0 || test.keys().stream().noneMatch(Key::isClock));
        List<RowSet.Test> ownOthers =
                own.stream().filter(test -> !test.isOnClockAlone()).toList();
        return new Scan.Filler(
                RowSet.of(calendar, onTime),
                Stream.concat(
                                outer.stream()
                                        .filter(test -> !test.isOnClockAlone())
                                        .filter(judged),
                                ownOthers.stream().allMatch(judged) ? ownOthers.stream() : Stream.empty())
                        .toList());
    }
}
