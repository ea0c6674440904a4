package dev.mcpwarehouse.jdbc.internal.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads semantic models, and the measures that files up to dbt 1.11 keep in them. */
final class ModelReader {
    final Map<String, SemanticModel> models = new LinkedHashMap<>();

    /** Each measure's model and JSON, by its name. */
    final Map<String, Map.Entry<String, JsonNode>> measures = new LinkedHashMap<>();

    private final Map<String, String> defaultTimes = new HashMap<>();

    /** Throws {@link IllegalArgumentException} for a model that cannot be used. */
    void add(JsonNode node) {
        String name = Fields.name(node, "name");
        node.path("measures").forEach(measure -> measures.put(Fields.name(measure, "name"), Map.entry(name, measure)));
        Fields.text(node.path("defaults"), "agg_time_dimension").ifPresent(time -> defaultTimes.put(name, time));
        Map<String, SemanticModel.Element> elements = new LinkedHashMap<>();
        List<String> prefixes = new ArrayList<>();
        Fields.text(node, "primary_entity").ifPresent(entity -> prefixes.add(entity.toLowerCase(Locale.ROOT)));
        for (JsonNode entity : node.path("entities")) {
            SemanticModel.KeyType key = Fields.choice(entity, "type", SemanticModel.KeyType.class);
            elements.put(Fields.name(entity, "name"), new SemanticModel.Element(sql(entity), key, null, false));
            if (key != SemanticModel.KeyType.FOREIGN) {
                prefixes.add(key == SemanticModel.KeyType.PRIMARY ? 0 : prefixes.size(), Fields.name(entity, "name"));
            }
        }
        for (JsonNode dimension : node.path("dimensions")) {
            Grain grain = Fields.name(dimension, "type").equals("time")
                    ? Fields.grain(dimension.path("type_params"), "time_granularity")
                            .orElse(Grain.DAY)
                    : null;
            elements.putIfAbsent(
                    Fields.name(dimension, "name"),
                    new SemanticModel.Element(
                            sql(dimension),
                            null,
                            grain,
                            dimension.path("is_partition").asBoolean()));
        }
        Optional<String> start = bound(node, "is_start");
        Optional<String> end = bound(node, "is_end");
        if (start.isPresent() != end.isPresent()) {
            throw new IllegalArgumentException("Its validity window needs a start and an end.");
        }
        SemanticModel model = new SemanticModel(
                name,
                Fields.relation(node.path("node_relation"), "schema_name"),
                elements,
                prefixes.stream().distinct().toList(),
                start.map(first -> new SemanticModel.Validity(first, end.orElseThrow()))
                        .orElse(null));
        if (models.putIfAbsent(name, model) != null) {
            throw new IllegalArgumentException("Another semantic model has its name.");
        }
    }

    private static Optional<String> bound(JsonNode model, String which) {
        return model.path("dimensions")
                .valueStream()
                .filter(dimension -> dimension
                        .path("type_params")
                        .path("validity_params")
                        .path(which)
                        .asBoolean())
                .map(dimension -> Fields.name(dimension, "name"))
                .findFirst();
    }

    static String sql(JsonNode element) {
        return Fields.text(element, "expr").orElseGet(() -> Fields.required(element, "name"));
    }

    Measure measure(String name) {
        Map.Entry<String, JsonNode> found = measures.get(name);
        if (found == null) {
            throw new IllegalArgumentException("There is no measure " + name + ".");
        }
        return measure(found.getKey(), found.getValue(), sql(found.getValue()));
    }

    /** The node is a measure, or from dbt 1.12 a metric's {@code metric_aggregation_params}, which has the same fields. */
    Measure measure(String modelName, JsonNode node, String sql) {
        SemanticModel model = models.get(modelName);
        if (model == null) {
            throw new IllegalArgumentException("Its semantic model " + modelName + " is missing or left out.");
        }
        return new Measure(
                model,
                aggregate(node, sql),
                Fields.text(node, "agg_time_dimension")
                        .or(() -> Optional.ofNullable(defaultTimes.get(modelName)))
                        .map(name -> time(model, name))
                        .orElse(null),
                null,
                Fields.object(node, "non_additive_dimension")
                        .map(rule -> nonAdditive(model, rule))
                        .orElse(null));
    }

    private static String time(SemanticModel model, String typed) {
        String name = typed.toLowerCase(Locale.ROOT);
        SemanticModel.Element element = model.elements.get(name);
        if (element == null || element.grain() == null) {
            throw new IllegalArgumentException(model.name + " has no time dimension " + name + ".");
        }
        return name;
    }

    private static Measure.NonAdditive nonAdditive(SemanticModel model, JsonNode rule) {
        String choice = Fields.text(rule, "window_choice").orElse("min");
        if (!choice.matches("(?i)min|max")) {
            throw Fields.unknown("window_choice", choice);
        }
        return new Measure.NonAdditive(
                time(model, Fields.required(rule, "name")),
                choice.equalsIgnoreCase("max"),
                Fields.texts(rule.path("window_groupings")).stream()
                        .map(entity -> entity.toLowerCase(Locale.ROOT))
                        .toList());
    }

    private static Measure.Aggregate aggregate(JsonNode node, String sql) {
        boolean isMedian = Fields.name(node, "agg").equals("median");
        Measure.Kind kind = isMedian ? Measure.Kind.PERCENTILE : Fields.choice(node, "agg", Measure.Kind.class);
        if (kind == Measure.Kind.WRITTEN) {
            throw Fields.unknown("agg", "written");
        }
        if (kind != Measure.Kind.PERCENTILE) {
            return new Measure.Aggregate(kind, sql, null);
        }
        JsonNode options = node.path("agg_params");
        double fraction = isMedian ? 0.5 : options.path("percentile").asDouble(-1);
        if (!(fraction >= 0 && fraction <= 1)) {
            throw Fields.unknown("percentile", options.path("percentile").toString());
        }
        return new Measure.Aggregate(
                kind,
                sql,
                new Measure.Percentile(
                        fraction,
                        options.path("use_discrete_percentile").asBoolean(),
                        options.path("use_approximate_percentile").asBoolean()));
    }
}
