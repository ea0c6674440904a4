package dev.mcpwarehouse.server.internal.config;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import dev.mcpwarehouse.server.internal.yaml.Section;
import dev.mcpwarehouse.server.internal.yaml.Value;
import java.util.List;
import java.util.Optional;

/** The settings that decide what a model is offered beyond the tables themselves. */
public record ToolsSection(
        CatalogOptions catalog,
        List<Metric> metrics,
        List<SavedQuery> queries,
        String instructions,
        boolean structuredResults,
        Optional<ExportOptions> exports,
        boolean charts,
        boolean cautions) {
    /** Only the first four tools, with this catalog and these metrics. */
    public static ToolsSection of(CatalogOptions catalog, List<Metric> metrics) {
        return new ToolsSection(catalog, metrics, List.of(), "", false, Optional.empty(), false, true);
    }

    static ToolsSection read(Section file, CatalogOptions catalog, Policy policy, Dialect dialect) {
        return new ToolsSection(
                catalog,
                MetricsSection.read(file.entries("metrics")),
                QueriesSection.read(file.entries("queries"), policy, dialect),
                file.get("instructions").map(Value::text).orElse(""),
                file.get("structured_results").map(Value::flag).orElse(false),
                file.get("exports").map(value -> value.section(ExportsSection::read)),
                file.get("charts").map(Value::flag).orElse(false),
                file.get("cautions").map(Value::flag).orElse(true));
    }

    public void applyTo(Warehouse.Builder warehouse) {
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
