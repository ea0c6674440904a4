package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.List;

/** The rows that a measure aggregates, and what they can be grouped by. */
public sealed interface Source permits Source.Declared, SemanticModel {
    Relation table();

    /** The table of a metric from YAML or Java, with the columns that the metric lists. */
    record Declared(Relation table, String metric, List<String> dimensions) implements Source {}
}
