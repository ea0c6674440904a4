package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.Limits;
import jakarta.validation.constraints.Min;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code list_tables} tool. */
public final class ListTables {
    private static final int MOST_TABLES = 200;
    private static final int MOST_SCHEMAS = 50;
    private static final int LONGEST_DESCRIPTION = 200;

    record Arguments(
            @JsonPropertyDescription("List only this schema.") @Nullable
            String schema,

            @JsonPropertyDescription("Tables to skip.") @Min(0) @Nullable
            Integer offset) {}

    private ListTables() {}

    public static Tool tool(Desk desk) {
        return desk.now()
                .tool(
                        "list_tables",
                        "List the tables and views that you can query, with their descriptions, at most " + MOST_TABLES
                                + ". For columns, use describe_table.")
                .handle(Arguments.class, desk.serving((arguments, backend, call) -> {
                    return ToolResult.text(list(
                            backend.catalog(call.caller()),
                            requireNonNullElse(arguments.schema(), "").strip(),
                            requireNonNullElse(arguments.offset(), 0),
                            backend.limits(),
                            backend.names()));
                }));
    }

    private static String list(Catalog catalog, String schema, int offset, Limits limits, ToolNames names) {
        List<Table> tables = catalog.withoutPartitions()
                .filter(table -> schema.isEmpty() || isIn(table, schema))
                .toList();
        if (tables.isEmpty() && !schema.isEmpty()) {
            throw new CallException(
                    ErrorCode.INVALID_ARGUMENT,
                    "schema: expected one that you can read (" + schemas(catalog, catalog.withoutPartitions())
                            + "), got '" + Cells.line(schema, 100) + "'.");
        }
        if (offset > 0 && offset >= tables.size()) {
            throw new CallException(
                    ErrorCode.INVALID_ARGUMENT,
                    "offset: expected less than " + tables.size() + ", the number of tables, got " + offset + ".");
        }
        CsvText csv = new CsvText(limits.maxResultChars());
        csv.add(List.of("table", "kind", "description"));
        int shown = offset;
        while (shown < Math.min(tables.size(), offset + MOST_TABLES) && csv.add(row(tables.get(shown), catalog))) {
            shown++;
        }
        if (shown == tables.size()) {
            return csv.finish(tables.isEmpty() ? List.of("There is no table that you can read.") : List.of());
        }
        Stream<Table> others = schema.isEmpty()
                ? tables.stream().skip(shown)
                : catalog.withoutPartitions().filter(table -> !isIn(table, schema));
        String otherSchemas = schemas(catalog, others);
        return csv.finish(List.of("Showing "
                + (offset == 0 ? "the first " + Words.count(shown, "table") : "tables " + (offset + 1) + " to " + shown)
                + "; " + (tables.size() - shown) + " more matched. Pass offset " + shown
                + names.hint(" for the next, or use search_tables.")
                + (otherSchemas.isEmpty() ? "" : " Pass schema to list one of: " + otherSchemas + ".")));
    }

    private static List<String> row(Table table, Catalog catalog) {
        return List.of(
                table.name().toSql(catalog.dialect()),
                table.kind().label(),
                Cells.line(table.description(), LONGEST_DESCRIPTION));
    }

    private static boolean isIn(Table table, String schema) {
        String bare = schema.replace("\"", "").replace("`", "");
        return table.name().schema().equalsIgnoreCase(bare)
                || SchemaResources.schemaOf(table.name()).equalsIgnoreCase(bare);
    }

    private static String schemas(Catalog catalog, Stream<Table> tables) {
        List<String> names = tables.map(
                        table -> Stream.of(table.name().catalog(), table.name().schema())
                                .filter(Objects::nonNull)
                                .toList())
                .distinct()
                .map(parts -> parts.stream().map(catalog.dialect()::quote).collect(joining(".")))
                .toList();
        return Cells.name(names.stream().limit(MOST_SCHEMAS).collect(joining(", ")))
                + (names.size() > MOST_SCHEMAS ? " and " + (names.size() - MOST_SCHEMAS) + " more" : "");
    }
}
