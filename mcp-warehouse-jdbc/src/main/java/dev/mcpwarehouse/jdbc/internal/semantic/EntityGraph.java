package dev.mcpwarehouse.jdbc.internal.semantic;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The names that dimensions have as seen from each semantic model, and the joins behind them. It is the same for every caller, so
 * that a name never changes its meaning when a table is hidden. Thread-safe.
 */
public final class EntityGraph {
    private static final int MOST_JOINS = 2;

    /** A join to the model that an entity identifies. */
    public record Link(String entity, SemanticModel to) {}

    /** An entity or a dimension at the end of some joins, and its full name there. */
    public record Target(String name, List<Link> links, SemanticModel model, String element) {}

    private final Map<String, List<SemanticModel>> identified = new HashMap<>();
    private final Map<SemanticModel, List<List<Link>>> paths = new ConcurrentHashMap<>();

    EntityGraph(List<SemanticModel> models) {
        for (SemanticModel model : models) {
            model.elements.keySet().stream()
                    .filter(model::isFoundBy)
                    .forEach(entity -> identified
                            .computeIfAbsent(entity, none -> new ArrayList<>())
                            .add(model));
        }
    }

    /** The elements of this bare name that a model reaches, by their full names. A name that two ways share equally is left out. */
    public Map<String, Target> targets(SemanticModel from, String element) {
        Map<String, Target> found = new LinkedHashMap<>();
        SemanticModel.Element own = from.elements.get(element);
        if (own != null) {
            Stream.concat(
                            Stream.of(element).filter(bare -> own.key() != null || from.prefixes.isEmpty()),
                            from.prefixes.stream()
                                    .filter(prefix -> !prefix.equals(element))
                                    .map(prefix -> prefix + "__" + element))
                    .forEach(name -> found.put(name, new Target(name, List.of(), from, element)));
        }
        Set<String> shared = new HashSet<>();
        for (List<Link> path : paths(from)) {
            Link last = path.get(path.size() - 1);
            if (last.to.elements.containsKey(element) && !last.entity.equals(element)) {
                String name = path.stream().map(Link::entity).collect(joining("__", "", "__" + element));
                Target earlier = found.putIfAbsent(name, new Target(name, path, last.to, element));
                if (earlier != null && !earlier.links.isEmpty()) {
                    shared.add(name);
                }
            }
        }
        found.keySet().removeAll(shared);
        return found;
    }

    /** The bare names of all that a model reaches, nearest first. */
    public Stream<String> elements(SemanticModel from) {
        return Stream.concat(Stream.of(from), paths(from).stream().map(path -> path.get(path.size() - 1).to))
                .distinct()
                .flatMap(model -> model.elements.keySet().stream())
                .distinct();
    }

    private List<List<Link>> paths(SemanticModel from) {
        return paths.computeIfAbsent(from, start -> {
            List<List<Link>> all = new ArrayList<>();
            List<List<Link>> reached = List.of(List.of());
            for (int joins = 0; joins < MOST_JOINS; joins++) {
                reached = reached.stream().flatMap(path -> longer(start, path)).toList();
                all.addAll(reached);
            }
            return all;
        });
    }

    /** A path meets no model and no entity twice, and has one validity window at most. */
    private Stream<List<Link>> longer(SemanticModel start, List<Link> path) {
        SemanticModel end = path.isEmpty() ? start : path.get(path.size() - 1).to;
        return end.elements.entrySet().stream()
                .filter(element -> element.getValue().key() != null)
                .flatMap(entity -> identified.getOrDefault(entity.getKey(), List.of()).stream()
                        .map(to -> new Link(entity.getKey(), to)))
                .filter(link -> !link.to.equals(start)
                        && (link.to.validity == null || end.validity == null)
                        && path.stream()
                                .noneMatch(earlier -> earlier.to.equals(link.to) || earlier.entity.equals(link.entity)))
                .map(link -> Stream.concat(path.stream(), Stream.of(link)).toList());
    }
}
