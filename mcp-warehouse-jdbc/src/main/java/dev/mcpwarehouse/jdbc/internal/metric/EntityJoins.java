package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.jdbc.internal.semantic.EntityGraph;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits the dimensions of dbt's models, and the joins that lead to them, to what one caller can read. */
final class EntityJoins {
    private final Fitting fitting;
    private final EntityGraph graph;

    /** A model on a path, and the join that brought it. */
    private record Visit(SemanticModel model, Attribute.@Nullable Hop hop) {}

    EntityJoins(Fitting fitting) {
        this.fitting = fitting;
        graph = fitting.view.semantics().graph();
    }

    private static SemanticModel model(Measure measure) {
        return (SemanticModel) measure.source();
    }

    /** A full name without the entities before it. */
    static String bare(String name) {
        return name.substring(name.contains("__") ? name.lastIndexOf("__") + 2 : 0);
    }

    /** The full names that a name may mean for all of some measures: itself, or else those with the fewest joins that end in it. */
    List<String> meanings(String name, List<Measure> measures) {
        List<Map<String, EntityGraph.Target>> reached = measures.stream()
                .map(EntityJoins::model)
                .distinct()
                .map(model -> graph.targets(model, bare(name)))
                .toList();
        if (reached.stream().allMatch(targets -> targets.containsKey(name))) {
            return List.of(name);
        }
        Map<Integer, Map<List<EntityGraph.Link>, String>> byJoins = new TreeMap<>();
        for (EntityGraph.Target target : reached.get(0).values()) {
            if (target.name().endsWith("__" + name)
                    && reached.stream().allMatch(targets -> targets.containsKey(target.name()))) {
                int joins = reached.stream()
                        .mapToInt(targets -> requireNonNull(targets.get(target.name()))
                                .links()
                                .size())
                        .sum();
                byJoins.computeIfAbsent(joins, none -> new LinkedHashMap<>())
                        .putIfAbsent(target.links(), target.name());
            }
        }
        return byJoins.isEmpty() && reached.size() > 1
                ? apart(name, measures)
                : byJoins.values().stream()
                        .limit(1)
                        .flatMap(names -> names.values().stream())
                        .toList();
    }

    /** Measures that reach one dimension by paths of different lengths share it, under the name that both paths end in. */
    private List<String> apart(String name, List<Measure> measures) {
        List<Optional<String>> ends = measures.stream()
                .map(measure -> target(name, measure)
                        .map(target -> target.model().name + " " + target.name().replaceFirst(".*__(?=.+__)", "")))
                .distinct()
                .toList();
        return ends.size() > 1
                ? List.of()
                : ends.get(0).map(end -> name.contains("__") ? name : end.substring(end.indexOf(' ') + 1)).stream()
                        .toList();
    }

    private Optional<EntityGraph.Target> target(String name, Measure measure) {
        Map<String, EntityGraph.Target> targets = graph.targets(model(measure), bare(name));
        return Optional.ofNullable(targets.get(name))
                .or(() -> Optional.of(meanings(name, List.of(measure)))
                        .filter(names -> names.size() == 1)
                        .map(names -> targets.get(names.get(0))));
    }

    /** The full names that this caller can use with all of some measures, nearest first. What has several names is given once. */
    Stream<String> names(List<Measure> measures) {
        List<SemanticModel> models =
                measures.stream().map(EntityJoins::model).distinct().toList();
        return graph.elements(models.get(0))
                .flatMap(element -> {
                    Set<List<Object>> ways = new HashSet<>();
                    return models.stream()
                            .flatMap(model -> graph.targets(model, element).values().stream())
                            .filter(target -> meanings(target.name(), measures).equals(List.of(target.name()))
                                    && measures.stream()
                                            .allMatch(measure -> attribute(target.name(), measure)
                                                    .isPresent())
                                    && ways.add(List.copyOf(target(target.name(), measures.get(0))
                                            .orElseThrow()
                                            .links())));
                })
                .sorted(Comparator.comparingInt(target -> target.links().size()))
                .map(EntityGraph.Target::name);
    }

    Optional<Attribute> clock(Measure measure) {
        return Optional.ofNullable(measure.time()).flatMap(time -> own(model(measure), time));
    }

    Optional<Attribute> own(SemanticModel model, String name) {
        return Optional.ofNullable(model.elements.get(name))
                .flatMap(element -> fitting.attribute(model.table(), element.sql(), element.grain()));
    }

    /** Whether a full name is that of the dimension which places a measure's rows in time. */
    boolean isClock(String name, Measure measure, Attribute attribute) {
        return attribute.hop() == null && bare(name).equals(measure.time());
    }

    /** Nothing, unless the caller can read the dimension and all that its joins compare. */
    Optional<Attribute> attribute(String name, Measure measure) {
        EntityGraph.Target target = target(name, measure).orElse(null);
        if (target == null) {
            return Optional.empty();
        }
        List<Visit> path = new ArrayList<>(List.of(new Visit(model(measure), null)));
        for (EntityGraph.Link link : target.links()) {
            List<Optional<Attribute.Match>> matches = matches(path, link, measure);
            if (matches.contains(Optional.<Attribute.Match>empty())) {
                return Optional.empty();
            }
            path.add(new Visit(
                    link.to(),
                    new Attribute.Hop(
                            fitting.name(link.to().table()),
                            matches.stream().map(Optional::orElseThrow).toList())));
        }
        return at(path.get(path.size() - 1), target.element());
    }

    private Optional<Attribute> at(Visit visit, String element) {
        return own(visit.model, element).map(attribute -> attribute.behind(visit.hop));
    }

    private List<Optional<Attribute.Match>> matches(List<Visit> path, EntityGraph.Link link, Measure measure) {
        SemanticModel to = link.to();
        List<Optional<Attribute.Match>> matches = new ArrayList<>();
        matches.add(equal(at(path.get(path.size() - 1), link.entity()), own(to, link.entity())));
        to.elements.forEach((name, element) -> path.stream()
                .filter(visit -> element.isPartition()
                        && Optional.ofNullable(visit.model.elements.get(name))
                                .filter(SemanticModel.Element::isPartition)
                                .isPresent())
                .reduce((earlier, later) -> later)
                .ifPresent(visit -> matches.add(equal(at(visit, name), own(to, name)))));
        SemanticModel.Validity validity = to.validity;
        if (validity != null) {
            matches.add(bound(measure, ">=", own(to, validity.start()), false));
            matches.add(bound(measure, "<", own(to, validity.end()), true));
        }
        return matches;
    }

    /** Masked keys match the right rows only where both are hashed. */
    private Optional<Attribute.Match> equal(Optional<Attribute> left, Optional<Attribute> right) {
        return left.flatMap(
                own -> right.filter(other -> own.mask() == other.mask() && own.mask() != Mask.Kind.EXPRESSION)
                        .map(other -> Attribute.Match.equal(cut(own), cut(other).sql())));
    }

    private Optional<Attribute.Match> bound(
            Measure measure, String operator, Optional<Attribute> bound, boolean mayBeOpen) {
        return clock(measure)
                .flatMap(time -> bound.map(limit ->
                        new Attribute.Match(cut(time), operator, cut(limit).sql(), mayBeOpen)));
    }

    private Attribute cut(Attribute attribute) {
        Grain grain = attribute.grain();
        return grain == null ? attribute : fitting.times.start(grain, attribute);
    }
}
