package dev.mcpwarehouse.jdbc.internal.dbt;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Relation;
import dev.mcpwarehouse.jdbc.internal.semantic.Spine;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads time spines and their custom grains, from a semantic manifest's configuration or from a manifest's nodes. */
final class SpineReader {
    /** Before dbt 1.9, the spine was the model of this name, with a column {@code date_day}. */
    private static final String USUAL_NAME = "metricflow_time_spine";

    /** What is kept of a manifest's node. Its SQL is skipped unread. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Node(
            @Nullable String name,
            @Nullable String database,
            @Nullable String schema,
            @Nullable String alias,
            @JsonProperty("time_spine") @Nullable JsonNode timeSpine,
            @Nullable Map<String, Timed> columns) {
        boolean isSpine() {
            return USUAL_NAME.equals(name) || (timeSpine != null && timeSpine.isObject());
        }
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Timed(@Nullable String granularity) {}

    final List<Spine> spines = new ArrayList<>();
    final Map<String, TimeCut.Custom> customGrains = new HashMap<>();

    void addConfigured(JsonNode node) {
        JsonNode column = node.path("primary_column");
        add(
                node.has("location")
                        ? new Spine(
                                location(Fields.required(node, "location")),
                                Fields.required(node, "column_name"),
                                Fields.grain(node, "grain").orElse(Grain.DAY))
                        : new Spine(
                                Fields.relation(node.path("node_relation"), "schema_name"),
                                Fields.required(column, "name"),
                                Fields.grain(column, "time_granularity").orElse(Grain.DAY)),
                node);
    }

    /** dbt writes a location as its database does, often with three parts. */
    private static Relation location(String typed) {
        Matcher parts = Pattern.compile("([^.]+)\\.([^.]+\\.[^.]+)").matcher(typed);
        return parts.matches() ? new Relation(parts.group(1), parts.group(2)) : new Relation("", typed);
    }

    void addModel(JsonNode node) {
        JsonNode settings = node.path("time_spine");
        String column = Fields.text(settings, "standard_granularity_column").orElse("date_day");
        add(
                new Spine(
                        Fields.relation(node, "schema"),
                        column,
                        Fields.grain(node.path("columns").path(column), "granularity")
                                .orElse(Grain.DAY)),
                settings);
    }

    private void add(Spine spine, JsonNode settings) {
        spines.add(spine);
        for (JsonNode custom : settings.path("custom_granularities")) {
            String name = Fields.name(custom, "name");
            customGrains.put(
                    name,
                    new TimeCut.Custom(
                            name, spine, Fields.text(custom, "column_name").orElse(name)));
        }
    }
}
