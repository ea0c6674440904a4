package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.core.resource.ResourceTemplate;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.metric.Measure;
import dev.mcpwarehouse.jdbc.internal.metric.MetricQuery;
import dev.mcpwarehouse.jdbc.internal.metric.MetricSql;
import dev.mcpwarehouse.jdbc.internal.metric.Metrics;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.metric.Metric;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;

/** {@code list_metrics}, {@code query_metrics} and the {@code metric://} resources. */
public final class MetricTools {
    private static final int LONGEST_TEXT = 500;

    private MetricTools() {}

    public static Tool list(Live live) {
        return live.now()
                .tool("list_metrics")
                .description(
                        "List the agreed metrics with their definitions and dimensions, and today's date. Prefer them to your own SQL.")
                .handle(call -> {
                    Backend backend = live.of(call);
                    Metrics metrics = backend.metrics(call.caller());
                    CsvText csv = new CsvText(backend.limits().maxResultChars());
                    csv.add(List.of("metric", "description", "definition", "time", "dimensions"));
                    long left = metrics.all().stream()
                            .dropWhile(metric -> csv.add(row(metric, metrics)))
                            .count();
                    return ToolResult.text(
                            csv.finish(List.of((left == 0 ? "" : left + " more matched; find them with search_tables. ")
                                    + "Today is " + LocalDate.now(backend.timeZone()) + ".")));
                });
    }

    public static Tool query(Live live) {
        return live.now()
                .rowsTool("query_metrics")
                .description(
                        "Compute metrics from list_metrics by their agreed definitions, grouped, filtered and ordered. Returns CSV and the SQL.")
                .handle(MetricQuery.class, (query, call) -> {
                    Backend backend = live.of(call);
                    View view = backend.view(call.caller());
                    MetricSql compiled = new MetricSql(
                            query, backend.metrics(view), view.catalog().dialect());
                    return backend.rows(
                            compiled.sql(), compiled.parameters(), query.rowLimit(), "SQL: " + compiled.shown(), call);
                });
    }

    public static ResourceTemplate resources(Live live) {
        Function<Caller, Metrics> visible = caller -> live.now().metrics(caller);
        return ResourceTemplate.of("metric://{name}")
                .name("metric")
                .description("One metric's definition and dimensions.")
                .mimeType("text/plain")
                .scope(Backend.READ_SCOPE)
                .list(caller -> visible.apply(caller).all().stream()
                        .map(metric -> ResourceLink.of("metric://" + metric.name(), metric.name())
                                .withDescription(Cells.line(metric.description(), LONGEST_TEXT))))
                .complete(
                        "name",
                        (caller, typed, others) -> Words.startingWith(
                                typed, visible.apply(caller).all().stream().map(Metric::name)))
                .read((variables, call) -> {
                    Metrics metrics = live.of(call).metrics(call.caller());
                    List<String> row = row(
                            metrics.find(variables.getOrDefault("name", ""))
                                    .orElseThrow(() -> new CallException(
                                            ErrorCode.NOT_FOUND,
                                            "There is no such metric. Call list_metrics to see them.")),
                            metrics);
                    return ResourceContents.text(Cells.visible("METRIC " + row.get(0) + "\n-- " + row.get(1)
                            + "\nDefinition: " + row.get(2) + "\nTime: " + row.get(3) + "\nDimensions: " + row.get(4)));
                });
    }

    /** One line for each metric over a table. */
    static List<String> beside(Table table, Metrics metrics) {
        return metrics.all().stream()
                .filter(metric -> metrics.measures(metric).stream()
                        .anyMatch(measure -> measure.table().name().equals(table.name())))
                .map(metric -> Cells.line(
                        metric.name() + " = " + definition(metric, "") + " -- " + metric.description(), LONGEST_TEXT))
                .toList();
    }

    private static List<String> row(Metric metric, Metrics metrics) {
        List<Measure> measures = metrics.measures(metric);
        boolean timed = measures.stream().allMatch(measure -> measure.time().isPresent());
        return List.of(
                metric.name(),
                Cells.line(metric.description(), LONGEST_TEXT),
                Cells.line(definition(metric, " FROM " + metric.table()), LONGEST_TEXT),
                timed
                        ? measures.stream()
                                .flatMap(measure -> measure.metric().time().stream())
                                .distinct()
                                .collect(joining(" "))
                        : "none",
                String.join(" ", metrics.dimensions(metric)));
    }

    private static String definition(Metric metric, String from) {
        return metric.sides().isEmpty()
                ? metric.expression()
                        + from
                        + metric.where().map(where -> " WHERE " + where).orElse("")
                : String.join(" / ", metric.sides());
    }
}
