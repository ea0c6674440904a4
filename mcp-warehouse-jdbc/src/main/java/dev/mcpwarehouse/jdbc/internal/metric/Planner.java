package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.SqlText;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes metrics apart into scans, and into the figures that are computed from those. Filters and offsets are handed down to the measures. */
final class Planner {
    /** dbt writes a reference as a name with two underscores in it, and a filter may hold such names itself. */
    private static final String REFERENCE = "reference__";

    private static final String GAP = "\0";

    private final Compilation compilation;
    private final Dimensions dimensions;
    private final Map<List<Object>, Integer> positions = new HashMap<>();
    private final List<Plan.Part> parts = new ArrayList<>();

    /** What all the plans of one request share. */
    static final class Compilation {
        final Dimensions dimensions;
        final Filters filters = new Filters();
        final Set<String> notes = new LinkedHashSet<>();
        private int scans;

        Compilation(Dimensions dimensions) {
            this.dimensions = dimensions;
        }
    }

    Planner(Compilation compilation) {
        this.compilation = compilation;
        dimensions = compilation.dimensions;
    }

    Plan plan(List<Definition> metrics, List<Item> groups, List<Condition> conditions, TimeRange range) {
        return new Plan(
                parts,
                metrics.stream()
                        .map(metric -> figure(
                                metric, new ScanPlanner.Demand(metric.name, groups, conditions, List.of(), range)))
                        .toList());
    }

    private Plan.Figure figure(Definition metric, ScanPlanner.Demand demand) {
        List<Condition> own = conditions(metric.filters, metric, demand);
        Formula formula = metric.formula;
        if (formula instanceof Formula.Simple simple) {
            return slot(scanner(simple, demand, own).scan(null, null), simple);
        }
        ScanPlanner.Demand filtered = demand.and(own);
        if (formula instanceof Formula.Ratio ratio) {
            return new Plan.Quotient(input(ratio.numerator(), filtered), input(ratio.denominator(), filtered));
        }
        if (formula instanceof Formula.Cumulative running) {
            return slot(
                    scanner(running.input(), filtered).scan(running, null),
                    running.input().requireSimple());
        }
        if (formula instanceof Formula.Conversion conversion) {
            return conversion(conversion, filtered);
        }
        Formula.Derived derived = (Formula.Derived) formula;
        Map<String, Plan.Figure> inputs = new LinkedHashMap<>();
        for (Formula.Input input : derived.inputs()) {
            if (inputs.put(input.alias().toLowerCase(Locale.ROOT), input(input, filtered)) != null) {
                throw invalid("Two inputs of " + metric.name + " are called " + input.alias() + ". Give one an alias.");
            }
        }
        return new Plan.Expression(derived.sql(), inputs);
    }

    private Plan.Figure input(Formula.Input input, ScanPlanner.Demand demand) {
        return figure(
                input.metric(),
                demand.and(conditions(input.filters(), input.metric(), demand)).moved(input.offset()));
    }

    /** Conditions and groups belong to the base events. The base is planned also for a count, since it gives the groups without any. */
    private Plan.Figure conversion(Formula.Conversion conversion, ScanPlanner.Demand demand) {
        if (!demand.offsets().isEmpty()) {
            throw invalid(demand.metric() + " has an offset on a conversion metric, which is not supported.");
        }
        ScanPlanner base = scanner(conversion.base(), demand);
        ScanPlanner events = scanner(
                conversion.conversion(),
                new ScanPlanner.Demand(demand.metric(), List.of(), List.of(), List.of(), TimeRange.ALWAYS));
        Grain grain = conversion.inputs().stream()
                .map(input -> requireNonNull(dimensions
                        .requireClock(input.requireSimple().measure(), demand.metric())
                        .grain()))
                .reduce(Grain.NANOSECOND, Grain::orCoarser);
        Scan.Attribution attribution = new Scan.Attribution(
                events.rows(List.of(), TimeRange.ALWAYS),
                Stream.concat(Stream.of(conversion.entity()), conversion.same().keySet().stream())
                        .map(base::element)
                        .toList(),
                Stream.concat(Stream.of(conversion.entity()), conversion.same().values().stream())
                        .map(events::element)
                        .toList(),
                grain,
                conversion.window());
        Plan.Figure converted =
                slot(base.scan(null, attribution), conversion.conversion().requireSimple());
        Plan.Figure all = slot(base.scan(null, null), conversion.base().requireSimple());
        return conversion.isRate() ? new Plan.Quotient(converted, all) : converted;
    }

    private ScanPlanner scanner(Formula.Input input, ScanPlanner.Demand demand) {
        return scanner(
                input.requireSimple(),
                demand.and(conditions(input.filters(), input.metric(), demand)),
                conditions(input.metric().filters, input.metric(), demand));
    }

    private ScanPlanner scanner(Formula.Simple simple, ScanPlanner.Demand demand, List<Condition> own) {
        if (++compilation.scans > 2 * Definition.MOST_PARTS) {
            throw invalid("These metrics take more than " + 2 * Definition.MOST_PARTS
                    + " aggregates. Ask for fewer at once.");
        }
        return new ScanPlanner(dimensions, compilation.filters, compilation.notes, simple, demand, own);
    }

    /** A percentile has a part of its own, since Redshift takes no other ordered or distinct aggregate beside it. */
    private Plan.Figure slot(Scan scan, Formula.Simple simple) {
        Measure measure = simple.measure();
        Measure.Aggregate aggregate = measure.aggregate();
        String sql = Dimensions.isDeclared(measure)
                ? Fitting.closed(aggregate.sql())
                : dimensions.fitting.sql(measure.source().table(), aggregate.sql());
        Plan.Output output =
                new Plan.Output(new Measure.Aggregate(aggregate.kind(), sql, aggregate.percentile()), simple.fill());
        int part = positions.computeIfAbsent(List.of(scan, aggregate.percentile() == null ? "" : output), none -> {
            parts.add(new Plan.Part(scan, new ArrayList<>()));
            return parts.size() - 1;
        });
        List<Plan.Output> outputs = parts.get(part).outputs();
        if (!outputs.contains(output)) {
            outputs.add(output);
        }
        return new Plan.Slot(part, outputs.indexOf(output));
    }

    private List<Condition> conditions(List<Template> templates, Definition metric, ScanPlanner.Demand demand) {
        return templates.stream()
                .map(template -> condition(
                        template,
                        metric.measures,
                        dimensions.usualGrain(metric),
                        metric.name,
                        demand.offsets().size()))
                .toList();
    }

    /** A template's references, as all of some measures have them. */
    Condition condition(Template template, List<Measure> measures, Grain usual, String subject, int depth) {
        List<Item> items = new ArrayList<>();
        String sql =
                SqlText.replace(template.with(i -> " " + REFERENCE + i + " "), dimensions.fitting.dialect, word -> {
                    Optional<Item> item = IntStream.range(
                                    0, template.references().size())
                            .filter(i -> word.equals(REFERENCE + i))
                            .mapToObj(i -> item(template.references().get(i), measures, usual, subject))
                            .findFirst()
                            .or(() -> word.contains("__") ? dimensions.find(word, measures, usual) : Optional.empty());
                    item.ifPresent(items::add);
                    return item.map(any -> GAP);
                });
        List<String> pieces = List.of(("(" + sql + ")").split(GAP, -1));
        return new Condition(items, keys -> pieces, depth);
    }

    private Item item(Template.Reference reference, List<Measure> measures, Grain usual, String subject) {
        Definition metric = reference.metric();
        if (metric == null) {
            return dimensions.item(reference.name(), measures, usual, subject);
        }
        Item inner = dimensions.item(reference.name(), metric.measures, usual, metric.name);
        Item outer = dimensions.item(EntityJoins.bare(reference.name()), measures, usual, subject);
        if (inner.cut() != null || outer.cut() != null) {
            throw invalid("A filter groups " + metric.name + " by " + reference.name() + ", which is not an entity.");
        }
        Plan plan = new Planner(compilation).plan(List.of(metric), List.of(inner), List.of(), TimeRange.ALWAYS);
        return new Item(
                outer.name(), null, PlanSql.of(plan, dimensions.fitting.dialect).sql());
    }
}
