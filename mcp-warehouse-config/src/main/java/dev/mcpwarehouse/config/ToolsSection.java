package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.query.LongQueries;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import java.time.Duration;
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
        boolean cautions,
        Optional<LongQueries> longQueries,
        boolean apps) {
    static ToolsSection defaults() {
        return new ToolsSection(
                CatalogOptions.defaults(),
                List.of(),
                List.of(),
                "",
                false,
                Optional.empty(),
                false,
                true,
                Optional.empty(),
                false);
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
                file.get("cautions").map(Value::flag).orElse(true),
                file.get("long_queries").map(value -> longQueries(value, file)),
                file.get("apps").map(Value::flag).orElse(false));
    }

    private static LongQueries longQueries(Value value, Section file) {
        if (file.get("exports").isEmpty()) {
            throw value.error(
                    "Long queries need exports, whose store keeps their results. Add exports: {directory: exports}.");
        }
        return value.section(section -> {
            LongQueries queries = LongQueries.of(
                    section.get("after").map(Value::duration).orElse(Duration.ofSeconds(20)),
                    section.get("timeout").map(Value::duration).orElse(Duration.ofMinutes(30)));
            queries = section.get("max_running")
                    .map(Value::count)
                    .map(queries::withMaxRunning)
                    .orElse(queries);
            return section.get("max_per_caller")
                    .map(Value::count)
                    .map(queries::withMaxPerCaller)
                    .orElse(queries);
        });
    }

    void applyTo(Warehouse.Builder warehouse) {
        warehouse
                .catalog(catalog)
                .instructions(instructions)
                .structuredResults(structuredResults)
                .charts(charts)
                .apps(apps)
                .cautions(cautions);
        exports.ifPresent(warehouse::exports);
        longQueries.ifPresent(warehouse::longQueries);
        metrics.forEach(warehouse::metric);
        queries.forEach(warehouse::savedQuery);
    }
}
