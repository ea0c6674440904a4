package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.echo;
import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticModel;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Plans a request without metrics, which lists the values that dimensions have together. */
final class ValuesPlanner {
    private static final String SUBJECT = "a list of values";

    private final Dimensions dimensions;
    private final Planner.Compilation compilation;

    ValuesPlanner(Planner.Compilation compilation) {
        this.compilation = compilation;
        dimensions = compilation.dimensions;
    }

    /** How well a source suits a list. Less is better. */
    private record Fit(Measure source, List<String> meanings, long joins, long foreign) {}

    /**
     * The source from which these names are reached with the fewest joins, as a list of one, or none if they are all {@code metric_time}.
     * The candidates are every table that this caller's metrics and dbt's models have.
     */
    List<Measure> source(List<String> names, List<Measure> declared) {
        List<String> wanted = names.stream()
                .filter(name -> dimensions.find(name, List.of(), Grain.DAY).isEmpty())
                .toList();
        if (wanted.isEmpty()) {
            return List.of();
        }
        List<Measure> candidates = Stream.concat(
                        declared.stream(),
                        dimensions.fitting.view.semantics().models().stream()
                                .filter(model ->
                                        dimensions.fitting.find(model.table()).isPresent())
                                .map(model -> new Measure(
                                        model, new Measure.Aggregate(Measure.Kind.SUM, "1", null), null, null, null)))
                .toList();
        Comparator<Fit> order = Comparator.comparingLong(Fit::joins).thenComparingLong(Fit::foreign);
        List<Fit> fits = candidates.stream()
                .flatMap(source -> fit(source, wanted).stream())
                .sorted(order)
                .toList();
        if (fits.isEmpty()) {
            throw missing(wanted, candidates);
        }
        List<String> rivals = fits.stream()
                .filter(fit -> order.compare(fit, fits.get(0)) == 0)
                .map(fit -> String.join(" with ", fit.meanings))
                .distinct()
                .toList();
        if (rivals.size() > 1) {
            throw invalid("group_by: this may mean " + rivals.stream().limit(5).collect(joining(" or "))
                    + ". Name each dimension in full.");
        }
        return List.of(fits.get(0).source);
    }

    private Optional<Fit> fit(Measure source, List<String> names) {
        List<Item> items = names.stream()
                .flatMap(name -> dimensions.find(name, List.of(source), Grain.DAY).stream())
                .toList();
        if (items.size() < names.size()) {
            return Optional.empty();
        }
        return Optional.of(new Fit(
                source,
                items.stream()
                        .map(item -> Dimensions.isDeclared(source)
                                ? fullName(dimensions.declared(source).dimension(item.name()))
                                : item.name())
                        .toList(),
                items.stream()
                        .flatMap(item -> dimensions
                                .key(item, source, SUBJECT)
                                .attribute()
                                .hops())
                        .distinct()
                        .count(),
                items.stream()
                        .filter(item -> source.source() instanceof SemanticModel model
                                && model.elements.containsKey(item.name())
                                && !model.prefixes.contains(item.name()))
                        .count()));
    }

    private static String fullName(DeclaredMeasure.Dimension dimension) {
        return dimension.table().table() + "." + dimension.column().name();
    }

    private CallException missing(List<String> names, List<Measure> candidates) {
        return invalid(names.stream()
                .filter(name -> candidates.stream()
                        .allMatch(source -> dimensions
                                .find(name, List.of(source), Grain.DAY)
                                .isEmpty()))
                .findFirst()
                .map(name -> "There is no dimension " + echo(name) + "."
                        + dimensions.near(name, candidates.stream().flatMap(source -> ownNames(source).stream()))
                        + " list_metrics with metric gives all that one metric has.")
                .orElse("No joins lead between " + Cells.line(String.join(" and ", names), 500)
                        + ". List them apart."));
    }

    private List<String> ownNames(Measure source) {
        return source.source() instanceof SemanticModel model
                ? model.elements.keySet().stream()
                        .flatMap(name -> dimensions.find(name, List.of(source), Grain.DAY).stream())
                        .map(Item::name)
                        .toList()
                : dimensions.names(List.of(source));
    }

    Plan plan(List<Measure> source, List<Item> groups, List<Condition> conditions, TimeRange range) {
        Optional<Calendar> calendar = Stream.concat(
                        groups.stream(), conditions.stream().flatMap(condition -> condition.items().stream()))
                .filter(Item::isMetricTime)
                .map(item -> requireNonNull(item.cut()).needs().orFiner(range.grain()))
                .reduce(Grain::orFiner)
                .map(dimensions.fitting::calendar);
        if (calendar.isEmpty() && !range.equals(TimeRange.ALWAYS)) {
            throw invalid(
                    "Without metrics, from and before need metric_time in group_by. To bound another time, use filters.");
        }
        Function<Item, Key> key = item -> item.isMetricTime()
                ? dimensions.timed(item, calendar.orElseThrow().time(), true, SUBJECT)
                : apart(dimensions.key(item, source.get(0), SUBJECT));
        List<Key> keys = groups.stream().map(key).toList();
        List<RowSet.Test> tests = new ArrayList<>(
                conditions.stream().map(condition -> condition.test(key)).toList());
        calendar.ifPresent(spine -> tests.addAll(range.tests(
                spine.time(),
                source.isEmpty() ? spine.time().kind() : TimeSql.kind(spine.grain()),
                compilation.filters)));
        RowSet rows = source.isEmpty()
                ? RowSet.of(calendar.orElseThrow(), tests)
                : joined(source.get(0), calendar, keys, tests);
        return new Plan(List.of(new Plan.Part(new Scan(rows, keys, null, null, null), List.of())), List.of());
    }

    private static Key apart(Key key) {
        return new Key(key.attribute(), false, key.cut(), key.calendar());
    }

    /** dbt lists the values of joined tables whole. A metric of our own lists those that its table refers to. */
    private RowSet joined(Measure source, Optional<Calendar> calendar, List<Key> keys, List<RowSet.Test> tests) {
        boolean isDeclared = Dimensions.isDeclared(source);
        boolean keepsUnmatched = !isDeclared
                && !dimensions.fitting.dialect.spell(Idiom.FULL_JOIN, "t").isEmpty();
        String table = dimensions.fitting.name(source.source().table());
        if (!keepsUnmatched && keys.stream().anyMatch(key -> key.attribute().hop() != null)) {
            compilation.notes.add("Values that no row of " + table + " refers to are left out.");
        }
        return new RowSet(
                table,
                isDeclared,
                null,
                null,
                calendar.stream().<RowSet.Step>map(RowSet.Everywhen::new).toList(),
                tests,
                keepsUnmatched);
    }
}
