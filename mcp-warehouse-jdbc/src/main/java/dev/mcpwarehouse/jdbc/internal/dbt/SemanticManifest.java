package dev.mcpwarehouse.jdbc.internal.dbt;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Resolver;
import dev.mcpwarehouse.jdbc.internal.semantic.SavedRequest;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticLayer;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a file's semantic layer. What cannot be imported is left out alone, with its name and the reason. */
public final class SemanticManifest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<String> WANTED =
            Set.of("semantic_models", "metrics", "saved_queries", "project_configuration");

    private final Map<String, JsonNode> parts = new HashMap<>();
    private final List<JsonNode> spineModels = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    private SemanticManifest() {}

    /** Throws {@link IOException} for a file that is broken, cut short, or not dbt's. */
    public static SemanticLayer read(Path file) throws IOException {
        SemanticManifest manifest = new SemanticManifest();
        try (JsonParser parser = JSON.createParser(file.toFile())) {
            parser.nextToken();
            for (String part = parser.nextFieldName(); part != null; part = parser.nextFieldName()) {
                JsonToken first = parser.nextToken();
                if (WANTED.contains(part)) {
                    manifest.parts.put(part, JSON.readTree(parser));
                } else if (part.equals("nodes") && first == JsonToken.START_OBJECT) {
                    manifest.readNodes(parser);
                } else {
                    parser.skipChildren();
                }
            }
        }
        if (!manifest.part("semantic_models").isContainerNode()
                || !manifest.part("metrics").isContainerNode()) {
            throw new IOException("It has no semantic_models and metrics, which dbt writes since version 1.6.");
        }
        return manifest.layer();
    }

    private void readNodes(JsonParser parser) throws IOException {
        while (parser.nextFieldName() != null) {
            parser.nextToken();
            SpineReader.Node node = parser.readValueAs(SpineReader.Node.class);
            if (node != null && node.isSpine()) {
                spineModels.add(JSON.valueToTree(node));
            }
        }
    }

    private JsonNode part(String name) {
        return requireNonNullElse(parts.get(name), JSON.missingNode());
    }

    private SemanticLayer layer() {
        SpineReader spines = new SpineReader();
        JsonNode project = part("project_configuration");
        each("time spine", project.path("time_spines"), spines::addConfigured);
        each("time spine", project.path("time_spine_table_configurations"), spines::addConfigured);
        each("time spine", spineModels, spines::addModel);
        ModelReader models = new ModelReader();
        each("semantic model", part("semantic_models"), models::add);
        MetricReader reader = new MetricReader(models, spines.customGrains);
        each("metric", part("metrics"), reader::add);
        List<Definition> metrics = new ArrayList<>();
        reader.names().forEach(name -> attempt("metric", name, () -> metrics.add(reader.resolver.get(name))));
        List<SavedRequest> saved = new ArrayList<>();
        each("saved query", part("saved_queries"), node -> saved.add(saved(node, reader.resolver)));
        return SemanticLayer.of(
                List.copyOf(models.models.values()), metrics, spines.spines, spines.customGrains, saved, faults);
    }

    private static SavedRequest saved(JsonNode node, Resolver metrics) {
        JsonNode request = node.path("query_params");
        return new SavedRequest(
                Fields.name(node, "name"),
                Fields.text(node, "description")
                        .or(() -> Fields.text(node, "label"))
                        .orElse(""),
                Fields.texts(request.path("metrics")),
                Fields.texts(request.path("group_by")).stream()
                        .map(item -> item(item).name())
                        .toList(),
                Jinja.filters(request.path("where"), metrics::get),
                Fields.texts(request.path("order_by")).stream()
                        .map(SemanticManifest::item)
                        .map(key -> (key.isDescending() ? "-" : "") + key.name())
                        .collect(joining(",")),
                request.path("limit").asLong() > 0 ? request.path("limit").asLong() : null);
    }

    private static Jinja.Call item(String text) {
        return text.contains("(") ? Jinja.call(text) : new Jinja.Call(text, false, List.of(), false);
    }

    private void each(String kind, Iterable<JsonNode> nodes, Consumer<JsonNode> reader) {
        nodes.forEach(
                node -> attempt(kind, Fields.text(node, "name").orElse("without a name"), () -> reader.accept(node)));
    }

    private void attempt(String kind, String name, Runnable reading) {
        try {
            reading.run();
        } catch (IllegalArgumentException e) {
            faults.add("dbt's " + kind + " " + Cells.line(name, 250) + " is left out. " + e.getMessage());
        }
    }
}
