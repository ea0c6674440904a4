package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.core.resource.ResourceTemplate;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.metric.CompiledQuery;
import dev.mcpwarehouse.jdbc.internal.metric.MetricQuery;
import dev.mcpwarehouse.jdbc.internal.metric.Metrics;
import dev.mcpwarehouse.jdbc.internal.search.MetricIndex;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import jakarta.validation.constraints.Size;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code list_metrics}, {@code query_metrics} and the {@code metric://} resources. */
public final class MetricTools {
    private static final int LONGEST_DESCRIPTION = 500;

    record Listing(
            @JsonPropertyDescription("Words that the metric is about.") @Size(max = 2000) @Nullable
            String search,

            @JsonPropertyDescription("One metric, for its definition and dimensions.") @Size(max = 250) @Nullable
            String metric) {}

    private MetricTools() {}

    public static Tool list(Desk desk) {
        return desk.now()
                .tool(
                        "list_metrics",
                        "List the agreed metrics with their definitions and dimensions, and today's date. Prefer them to your own SQL.")
                .handle(
                        Listing.class,
                        desk.serving(
                                (listing, backend, call) -> ToolResult.text(list(listing, backend, call.caller()))));
    }

    private static String list(Listing listing, Backend backend, Caller caller) {
        View view = backend.view(caller);
        Metrics metrics = backend.metrics(view);
        MetricText text = new MetricText(metrics);
        String search = requireNonNullElse(listing.search(), "").strip();
        String metric = requireNonNullElse(listing.metric(), "");
        String today = "Today is " + LocalDate.now(backend.timeZone()) + ".";
        int room = backend.limits().maxResultChars();
        if (!metric.isBlank()) {
            return text.describe(metrics.metric(metric), search) + "\n\n" + today;
        }
        if (search.isEmpty()) {
            return text.list(metrics.all(), metrics.saved(), room, today);
        }
        MetricIndex index = MetricIndex.of(view, metrics);
        List<Definition> found = index.metrics(search);
        return text.list(
                found,
                index.saved(search),
                room,
                (found.isEmpty() ? "No metric matched. Try other words, or none. " : "") + today);
    }

    public static Tool query(Desk desk) {
        return desk.rowsTool(
                        "query_metrics",
                        "Compute metrics from list_metrics by their agreed definitions, grouped, filtered and ordered. Returns CSV and the SQL.")
                .handle(MetricQuery.class, desk.serving((query, backend, call) -> {
                    CompiledQuery compiled = CompiledQuery.of(query, backend.metrics(call.caller()));
                    return backend.rows(
                            compiled.sql(), compiled.parameters(), compiled.rowLimit(), compiled.notes(), call);
                }));
    }

    public static ResourceTemplate resources(Desk desk) {
        Function<Caller, Stream<Definition>> visible =
                caller -> desk.listing(backend -> backend.metrics(caller).all().stream());
        return ResourceTemplate.of(desk.names().address("metric") + "{name}")
                .name(desk.names().of("metric"))
                .description("One metric's definition and dimensions.")
                .mimeType("text/plain")
                .scope(Backend.READ_SCOPE)
                .list(caller -> visible.apply(caller)
                        .map(metric -> ResourceLink.of(desk.names().address("metric") + metric.name, metric.name)
                                .withDescription(Cells.line(MetricText.about(metric), LONGEST_DESCRIPTION))))
                .complete(
                        "name",
                        (caller, typed, others) ->
                                Words.startingWith(typed, visible.apply(caller).map(metric -> metric.name)))
                .read(desk.serving((variables, backend, call) -> {
                    Metrics metrics = backend.metrics(call.caller());
                    Definition metric = metrics.find(variables.getOrDefault("name", ""))
                            .orElseThrow(() -> new CallException(
                                    ErrorCode.NOT_FOUND, "There is no such metric. Call list_metrics to see them."));
                    return ResourceContents.text(new MetricText(metrics).describe(metric, ""));
                }));
    }
}
