package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import java.util.List;
import java.util.Optional;

/** The settings that decide what a model is offered beyond the tables themselves. */
record ToolsSection(
        CatalogOptions catalog,
        List<Metric> metrics,
        List<SavedQuery> queries,
        String instructions,
        boolean structuredResults,
        Optional<ExportOptions> exports,
        boolean charts,
        boolean cautions) {
    static ToolsSection defaults() {
        return new ToolsSection(
                CatalogOptions.defaults(), List.of(), List.of(), "", false, Optional.empty(), false, true);
    }

    /** Some settings are one warehouse's own, and some stand at the top of the file for all. With one warehouse the two sections are the same. */
    static ToolsSection read(
            Section own, Section file, String folder, CatalogOptions catalog, Policy policy, Dialect dialect) {
        return new ToolsSection(
                catalog,
                MetricsSection.read(own.entries("metrics")),
                QueriesSection.read(own.entries("queries"), policy, dialect),
                own.get("instructions").map(Value::text).orElse(""),
                file.get("structured_results").map(Value::flag).orElse(false),
                file.get("exports").map(value -> value.section(exports -> ExportsSection.read(exports, folder))),
                file.get("charts").map(Value::flag).orElse(false),
                file.get("cautions").map(Value::flag).orElse(true));
    }

    void applyTo(Warehouse.Builder warehouse) {
        warehouse
                .catalog(catalog)
                .instructions(instructions)
                .structuredResults(structuredResults)
                .charts(charts)
                .cautions(cautions);
        exports.ifPresent(warehouse::exports);
        metrics.forEach(warehouse::metric);
        queries.forEach(warehouse::savedQuery);
    }
}
