package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.List;
import java.util.Map;

/**
 * All that a dbt project says of its metrics.
 *
 * @param faults what could not be imported, and why
 */
public record SemanticLayer(
        List<SemanticModel> models,
        EntityGraph graph,
        List<Definition> metrics,
        List<Spine> spines,
        Map<String, TimeCut.Custom> customGrains,
        List<SavedRequest> saved,
        List<String> faults) {
    public static final SemanticLayer EMPTY = of(List.of(), List.of(), List.of(), Map.of(), List.of(), List.of());

    public static SemanticLayer of(
            List<SemanticModel> models,
            List<Definition> metrics,
            List<Spine> spines,
            Map<String, TimeCut.Custom> customGrains,
            List<SavedRequest> saved,
            List<String> faults) {
        return new SemanticLayer(
                List.copyOf(models),
                new EntityGraph(models),
                List.copyOf(metrics),
                List.copyOf(spines),
                Map.copyOf(customGrains),
                List.copyOf(saved),
                List.copyOf(faults));
    }
}
