package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Example;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.search.Finder;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import dev.mcpwarehouse.jdbc.query.Limits;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The {@code search_tables} tool. */
public final class SearchTables {
    private static final int MOST_COLUMNS = 12;
    private static final int MOST_JOINS = 8;
    private static final int LONGEST_DESCRIPTION = 160;
    private static final int LONGEST_DEFINITION = 400;

    record Arguments(
            @JsonPropertyDescription("The user's question, or key words.") @Size(min = 1, max = 2000)
            String question,

            @JsonProperty(defaultValue = "10") @Min(1) @Max(100)
            int limit) {}

    private SearchTables() {}

    public static Tool tool(Desk desk) {
        return desk.now()
                .tool(
                        "search_tables",
                        "Find the tables that a question needs, best first, by their names, columns and descriptions. Start here.")
                .handle(Arguments.class, desk.serving((arguments, backend, call) -> {
                    View view = backend.view(call.caller());
                    Finder.Found found = backend.find(arguments.question(), arguments.limit(), view, call);
                    return ToolResult.text(text(found, view.catalog().dialect(), backend.limits(), backend.names()));
                }));
    }

    private static String text(Finder.Found found, Dialect dialect, Limits limits, ToolNames names) {
        List<String> notes = new ArrayList<>();
        if (!found.joins().isEmpty()) {
            notes.add(Cells.line(
                    found.joins().stream()
                            .limit(MOST_JOINS)
                            .map(key -> join(key, dialect))
                            .collect(joining("; ", "Joins, many to one: ", "")),
                    limits.maxResultChars() / 8));
        }
        if (!found.values().isEmpty()) {
            notes.add(Cells.name(found.values().stream()
                    .map(match -> column(match.table(), match.column(), dialect) + " = " + Cells.quoted(match.value()))
                    .collect(joining("; ", "Values: ", ""))));
        }
        found.definitions()
                .forEach(entry -> notes.add("Glossary: "
                        + Cells.line(
                                entry.text().replaceFirst("^[-*+#|]+ ", "").replace("**", ""), LONGEST_DEFINITION)));
        found.metrics()
                .forEach(metric -> notes.add(names.hint("Metric for query_metrics: ") + metric.name + ". "
                        + Cells.line(MetricText.about(metric), LONGEST_DESCRIPTION)));
        for (Example example : found.examples()) {
            // The lines stay apart, since one may end in a comment.
            String note = "Example: " + Cells.line(example.question(), LONGEST_DEFINITION) + "\n"
                    + example.sql()
                            .lines()
                            .filter(line -> !line.isBlank())
                            .map(Cells::visible)
                            .collect(joining("\n"));
            if (String.join("\n", notes).length() + note.length() < limits.maxResultChars() / 2) {
                notes.add(note);
            }
        }
        CsvText csv = new CsvText(limits.maxResultChars());
        csv.add(List.of("table", "description", "columns"));
        for (Finder.Hit hit : found.hits()) {
            if (!csv.add(List.of(hit.table().name().toSql(dialect), description(hit), columns(hit, dialect)))) {
                break;
            }
        }
        if (found.hits().isEmpty()) {
            notes.add(names.hint("No table matched. Try other words, or call list_tables."));
        }
        return csv.finish(notes);
    }

    private static String join(ForeignKey key, Dialect dialect) {
        return IntStream.range(0, key.columns().size())
                .mapToObj(i -> column(key.table(), key.columns().get(i), dialect) + " = "
                        + column(key.target(), key.targetColumns().get(i), dialect))
                .collect(joining(" AND "));
    }

    private static String column(TableName table, String column, Dialect dialect) {
        return dialect.quote(table.table()) + "." + dialect.quote(column);
    }

    private static String description(Finder.Hit hit) {
        List<Table> shards = hit.shards();
        String own = Cells.line(hit.table().description(), LONGEST_DESCRIPTION);
        return shards.size() == 1
                ? own
                : (own + " (one of " + shards.size() + " tables from "
                                + shards.get(0).name().table() + " to "
                                + shards.get(shards.size() - 1).name().table() + ")")
                        .strip();
    }

    private static String columns(Finder.Hit hit, Dialect dialect) {
        int more = hit.columns().size() - MOST_COLUMNS;
        return hit.columns().stream()
                        .limit(MOST_COLUMNS)
                        .map(column -> dialect.quote(column.name()))
                        .collect(joining(" "))
                + (more > 0 ? " +" + more + " more" : "");
    }
}
