package dev.mcpwarehouse.jdbc.internal.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.Resolver;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import dev.mcpwarehouse.jdbc.internal.semantic.Template;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads metrics. Up to dbt 1.11 they are made from measures, and from 1.12 from other metrics. A file may hold both forms. */
final class MetricReader {
    final Resolver resolver = new Resolver(this::make);

    private final ModelReader models;
    private final Map<String, TimeCut.Custom> customGrains;
    private final Map<String, JsonNode> nodes = new LinkedHashMap<>();

    MetricReader(ModelReader models, Map<String, TimeCut.Custom> customGrains) {
        this.models = models;
        this.customGrains = customGrains;
    }

    void add(JsonNode node) {
        if (nodes.putIfAbsent(Fields.name(node, "name"), node) != null) {
            throw new IllegalArgumentException("Another metric has its name.");
        }
    }

    /** The metrics, and the measures that ask to be one. */
    List<String> names() {
        return Stream.concat(
                        nodes.keySet().stream(),
                        models.measures.keySet().stream()
                                .filter(name -> createdFrom(name).isPresent()))
                .distinct()
                .toList();
    }

    private Optional<JsonNode> createdFrom(String measure) {
        return Optional.ofNullable(models.measures.get(measure))
                .map(Map.Entry::getValue)
                .filter(node -> node.path("create_metric").asBoolean());
    }

    private Optional<Definition> make(String name) {
        JsonNode node = nodes.get(name);
        if (node == null) {
            return createdFrom(name)
                    .map(measure -> new Definition(
                            about(measure), new Formula.Simple(models.measure(name), false, null), List.of(), null));
        }
        JsonNode parameters = node.path("type_params");
        List<Template> filters = new ArrayList<>(filters(node));
        Formula formula = switch (Fields.name(node, "type")) {
            case "simple" -> simple(node, filters);
            case "ratio" ->
                new Formula.Ratio(input(parameters.path("numerator")), input(parameters.path("denominator")));
            case "derived" -> derived(parameters);
            case "cumulative" -> cumulative(parameters);
            case "conversion" -> conversion(parameters.path("conversion_type_params"));
            default -> throw Fields.unknown("type", Fields.name(node, "type"));
        };
        return Optional.of(new Definition(
                about(node),
                formula,
                filters.stream().distinct().toList(),
                Fields.grain(node, "time_granularity").orElse(null)));
    }

    private static Definition.About about(JsonNode node) {
        String name = Fields.name(node, "name");
        if (!name.matches("\\w{1,250}")) {
            throw new IllegalArgumentException("A name has only letters, digits and underscores.");
        }
        return new Definition.About(
                name,
                Fields.text(node, "label").orElse(""),
                Fields.text(node, "description").orElse(""),
                node.path("type_params").path("is_private").asBoolean());
    }

    private List<Template> filters(JsonNode node) {
        return Jinja.filters(node.path("filter"), resolver::get);
    }

    private Formula simple(JsonNode node, List<Template> filters) {
        JsonNode parameters = node.path("type_params");
        JsonNode use = parameters.path("measure");
        filters.addAll(filters(use));
        Optional<JsonNode> own =
                Fields.object(parameters, "metric_aggregation_params").filter(any -> !isMeasure(use));
        Measure measure = own.isPresent()
                ? models.measure(
                        Fields.name(own.get(), "semantic_model"),
                        own.get(),
                        Fields.text(parameters, "expr")
                                .or(() -> Fields.text(own.get(), "expr"))
                                .orElse(Fields.required(node, "name")))
                : models.measure(nameOf(use));
        return filled(measure, List.of(use, parameters));
    }

    private static Formula.Simple filled(Measure measure, List<JsonNode> settings) {
        return new Formula.Simple(
                measure,
                settings.stream()
                        .anyMatch(node -> node.path("join_to_timespine").asBoolean()),
                settings.stream()
                        .flatMap(node -> Fields.text(node, "fill_nulls_with").stream())
                        .findFirst()
                        .map(MetricReader::fill)
                        .orElse(null));
    }

    private static long fill(String typed) {
        if (!typed.matches("-?\\d{1,18}")) {
            throw Fields.unknown("fill_nulls_with", typed);
        }
        return Long.parseLong(typed);
    }

    private boolean isMeasure(JsonNode use) {
        return (use.isObject() || use.isTextual()) && models.measures.containsKey(nameOf(use));
    }

    private static String nameOf(JsonNode use) {
        return use.isTextual() ? use.asText().toLowerCase(Locale.ROOT) : Fields.name(use, "name");
    }

    /** An input that the older form gives as a measure, and the newer as a metric. */
    private Formula.Input measureOrMetric(JsonNode measure, JsonNode metric) {
        if (metric.isObject() && !isMeasure(measure)) {
            return input(metric);
        }
        return Formula.Input.of(new Definition(
                new Definition.About(nameOf(measure), "", "", true),
                filled(models.measure(nameOf(measure)), List.of(measure)),
                filters(measure),
                null));
    }

    private Formula.Input input(JsonNode node) {
        Optional<Formula.Offset> toStart = Fields.grain(node, "offset_to_grain").map(Formula.Offset.ToStart::new);
        Optional<Formula.Offset> by = Fields.object(node, "offset_window").map(window -> {
            TimeCut.Custom period = customGrains.get(Fields.name(window, "granularity"));
            return period == null
                    ? new Formula.Offset.By(Fields.span(node, "offset_window").orElseThrow())
                    : new Formula.Offset.ByCustom(Fields.count(window), period);
        });
        if (toStart.isPresent() && by.isPresent()) {
            throw new IllegalArgumentException("An input has both offset_window and offset_to_grain.");
        }
        return new Formula.Input(
                resolver.get(nameOf(node)),
                Fields.text(node, "alias").orElse(nameOf(node)),
                filters(node),
                by.or(() -> toStart).orElse(null));
    }

    private Formula derived(JsonNode parameters) {
        if (parameters.path("metrics").isEmpty()) {
            throw new IllegalArgumentException("It has no metrics to be derived from.");
        }
        return new Formula.Derived(
                Fields.required(parameters, "expr"),
                parameters.path("metrics").valueStream().map(this::input).toList());
    }

    private Formula cumulative(JsonNode parameters) {
        JsonNode own = parameters.path("cumulative_type_params");
        Optional<Span> window = Fields.span(own, "window").or(() -> Fields.span(parameters, "window"));
        Optional<Grain> toDate = Fields.grain(own, "grain_to_date").or(() -> Fields.grain(parameters, "grain_to_date"));
        if (window.isPresent() && toDate.isPresent()) {
            throw new IllegalArgumentException("It has both a window and grain_to_date.");
        }
        return new Formula.Cumulative(
                measureOrMetric(parameters.path("measure"), own.path("metric")),
                window.orElse(null),
                toDate.orElse(null),
                Fields.text(own, "period_agg").isEmpty()
                        ? Formula.Reduction.FIRST
                        : Fields.choice(own, "period_agg", Formula.Reduction.class));
    }

    private Formula conversion(JsonNode parameters) {
        Map<String, String> same = new LinkedHashMap<>();
        parameters
                .path("constant_properties")
                .forEach(
                        pair -> same.put(Fields.name(pair, "base_property"), Fields.name(pair, "conversion_property")));
        String calculation = Fields.text(parameters, "calculation").orElse("conversion_rate");
        if (!calculation.matches("(?i)conversion_rate|conversions")) {
            throw Fields.unknown("calculation", calculation);
        }
        return new Formula.Conversion(
                measureOrMetric(parameters.path("base_measure"), parameters.path("base_metric")),
                measureOrMetric(parameters.path("conversion_measure"), parameters.path("conversion_metric")),
                Fields.name(parameters, "entity"),
                Fields.span(parameters, "window").orElse(null),
                same,
                calculation.equalsIgnoreCase("conversion_rate"));
    }
}
