package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.echo;
import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.Source;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Reads the name of a dimension as one caller may use it. One that they cannot read answers as a missing one does. Thread-safe. */
final class Dimensions {
    private static final int MOST_OFFERED = 12;

    final Fitting fitting;
    final EntityJoins entities;
    private final Map<Measure, DeclaredMeasure> declared = new ConcurrentHashMap<>();

    Dimensions(Fitting fitting) {
        this.fitting = fitting;
        entities = new EntityJoins(fitting);
    }

    static boolean isDeclared(Measure measure) {
        return measure.source() instanceof Source.Declared;
    }

    DeclaredMeasure declared(Measure measure) {
        return declared.computeIfAbsent(
                measure, same -> new DeclaredMeasure(measure, (Source.Declared) measure.source(), fitting));
    }

    Optional<Attribute> clock(Measure measure) {
        return isDeclared(measure) ? Optional.ofNullable(declared(measure).clock) : entities.clock(measure);
    }

    /** The period of {@code metric_time} where a request for this metric names none. */
    Grain usualGrain(Definition metric) {
        return metric.measures.stream()
                .flatMap(measure -> clock(measure).map(Attribute::grain).stream())
                .reduce(requireNonNullElse(metric.grain, Grain.DAY), Grain::orCoarser);
    }

    /** The names of the dimensions that all of some measures have, without {@code metric_time}. */
    List<String> names(List<Measure> measures) {
        if (measures.stream().noneMatch(Dimensions::isDeclared)) {
            return entities.names(measures).toList();
        }
        return measures.stream()
                .filter(Dimensions::isDeclared)
                .flatMap(measure -> declared(measure).dimensions.stream().map(DeclaredMeasure.Dimension::name))
                .distinct()
                .filter(name -> measures.stream()
                        .allMatch(measure ->
                                isDeclared(measure) && declared(measure).has(name)))
                .toList();
    }

    /** Throws {@link CallException} with what a model should ask instead. The subject names the metrics in such a message. */
    Item item(String typed, List<Measure> measures, Grain usual, String subject) {
        return find(typed, measures, usual).orElseThrow(() -> missing(typed, measures, subject));
    }

    /** What a name means for all of some measures. Without any, only {@code metric_time} has a meaning. */
    Optional<Item> find(String typed, List<Measure> measures, Grain usual) {
        if (!measures.isEmpty()
                && measures.stream()
                        .allMatch(measure ->
                                isDeclared(measure) && declared(measure).has(typed))) {
            requireOneColumn(typed, measures);
            return Optional.of(new Item(typed, null, null));
        }
        String whole = typed.strip().toLowerCase(Locale.ROOT);
        Optional<TimeCut> cut = cut(whole);
        String name = cut.isPresent() ? whole.substring(0, whole.lastIndexOf("__")) : whole;
        if (name.equals(Item.METRIC_TIME)) {
            return Optional.of(new Item(name, cut.orElse(usual), null));
        }
        if (measures.isEmpty() || measures.stream().anyMatch(Dimensions::isDeclared)) {
            return Optional.empty();
        }
        return entity(name, cut, measures).or(() -> cut.flatMap(any -> entity(whole, Optional.empty(), measures)));
    }

    private Optional<Item> entity(String name, Optional<TimeCut> cut, List<Measure> measures) {
        List<String> meanings = entities.meanings(name, measures);
        if (meanings.size() != 1) {
            return Optional.empty();
        }
        List<Attribute> attributes = measures.stream()
                .flatMap(measure -> entities.attribute(meanings.get(0), measure).stream())
                .toList();
        Optional<Grain> finest = attributes.stream()
                .map(Attribute::grain)
                .filter(Objects::nonNull)
                .reduce(Grain::orCoarser);
        return attributes.size() < measures.size() || (finest.isEmpty() && cut.isPresent())
                ? Optional.empty()
                : Optional.of(new Item(meanings.get(0), cut.or(() -> finest).orElse(null), null));
    }

    private Optional<TimeCut> cut(String name) {
        String suffix = name.contains("__") ? EntityJoins.bare(name) : "";
        return Stream.<TimeCut>concat(Stream.of(Grain.values()), Stream.of(TimeCut.DatePart.values()))
                .filter(cut -> cut.suffix().equals(suffix))
                .findFirst()
                .or(() -> Optional.ofNullable(
                                fitting.view.semantics().customGrains().get(suffix))
                        .filter(custom -> fitting.calendar(custom).isPresent()));
    }

    /** The custom grains that this caller can use. */
    List<String> customGrains() {
        return fitting.view.semantics().customGrains().keySet().stream()
                .filter(name -> cut("__" + name).isPresent())
                .sorted()
                .toList();
    }

    /** Columns of one name in the metrics' own tables are taken to mean the same. */
    private void requireOneColumn(String name, List<Measure> measures) {
        List<DeclaredMeasure.Dimension> all = measures.stream()
                .map(measure -> declared(measure).dimension(name))
                .toList();
        if (all.stream().anyMatch(each -> each.attribute().hop() != null)
                && all.stream()
                                .map(each -> List.of(each.table(), each.column()))
                                .distinct()
                                .count()
                        > 1) {
            throw invalid(echo(name) + " is not the same column in all of these metrics. Name it with its table.");
        }
    }

    private CallException missing(String typed, List<Measure> measures, String subject) {
        if (measures.stream().allMatch(Dimensions::isDeclared)) {
            measures.forEach(measure -> declared(measure).dimension(typed));
        }
        List<String> names = names(measures);
        String near = near(typed, names.stream());
        return invalid("There is no dimension " + echo(typed) + " for " + subject + "."
                + (near.isEmpty()
                        ? Stream.concat(Stream.of(Item.METRIC_TIME), names.stream())
                                .limit(MOST_OFFERED)
                                .collect(joining(", ", " Use one such as ", "."))
                        : near)
                + " list_metrics with metric gives all that one metric has.");
    }

    /** A sentence that offers near names, or the empty string. A name is near by its last word or as a whole. */
    String near(String typed, Stream<String> known) {
        String whole = typed.strip().toLowerCase(Locale.ROOT);
        String name = (cut(whole).isPresent() ? whole.substring(0, whole.lastIndexOf("__")) : whole).replace(".", "__");
        List<String> names = Stream.concat(Stream.of(Item.METRIC_TIME), known).toList();
        if (cut("__" + whole).isPresent()) {
            return " Did you mean " + Item.METRIC_TIME + "__" + whole + "?";
        }
        String byLast = Words.didYouMean(EntityJoins.bare(name), names.stream(), EntityJoins::bare, each -> each);
        return byLast.isEmpty() ? Words.didYouMean(name, names.stream(), each -> each, each -> each) : byLast;
    }

    /** An item for one of the measures that it was found for. The metric is named in errors. */
    Key key(Item item, Measure measure, String metric) {
        if (item.isMetricTime()) {
            return timed(item, requireClock(measure, metric), true, metric);
        }
        if (isDeclared(measure)) {
            return Key.plain(declared(measure).dimension(item.name()).attribute());
        }
        Attribute attribute = entities.attribute(item.name(), measure).orElseThrow();
        if (item.lookup() != null) {
            return Key.plain(Attribute.of("m1")
                    .behind(new Attribute.Hop(
                            "(" + item.lookup() + ") m", List.of(Attribute.Match.equal(attribute, "k1")))));
        }
        return item.cut() == null
                ? Key.plain(attribute)
                : timed(item, attribute, entities.isClock(item.name(), measure, attribute), metric);
    }

    Attribute requireClock(Measure measure, String metric) {
        return clock(measure)
                .orElseThrow(() -> invalid(
                        measure.time() == null
                                ? "The metric " + metric
                                        + " has no time. Leave out metric_time, grain, from and before."
                                : "The time dimension " + measure.time() + " of " + metric
                                        + " reads a column that is missing or masked."));
    }

    Key timed(Item item, Attribute time, boolean isClock, String metric) {
        TimeCut cut = requireNonNull(item.cut());
        Grain finest = requireNonNullElse(time.grain(), Grain.YEAR);
        if (time.grain() == null || cut.needs().isFinerThan(finest)) {
            throw invalid(item.label() + " is too fine for " + metric + ", which has " + item.name() + " by "
                    + finest.suffix() + ".");
        }
        return new Key(
                time,
                isClock,
                cut,
                cut instanceof TimeCut.Custom custom ? fitting.calendar(custom).orElseThrow() : null);
    }
}
