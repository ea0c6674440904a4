package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.answer.ColumnValues;
import dev.mcpwarehouse.jdbc.internal.catalog.TypedName;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import dev.mcpwarehouse.jdbc.query.QueryErrors;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code find_values} tool. */
public final class FindValues {
    record Arguments(
            @Size(max = 1000) String table,
            @Size(max = 1000) String column,

            @JsonPropertyDescription("What the user calls the value. Leave out for the commonest.")
            @Size(max = 200)
            @Nullable
            String text) {}

    private FindValues() {}

    public static Tool tool(Desk desk) {
        return desk.now()
                .tool("find_values", "Find how a column really spells a value, before you filter by it.")
                .handle(Arguments.class, desk.serving((arguments, backend, call) -> {
                    if (!backend.options().sampleValues()) {
                        throw new CallException(
                                ErrorCode.FORBIDDEN, "This server no longer shows values. Use run_sql.");
                    }
                    Table table = backend.table(arguments.table(), call.caller());
                    View view = backend.view(call.caller());
                    Column column = column(table, arguments.column(), view);
                    String name = table.name().toSql(view.catalog().dialect());
                    call.audit("tables", List.of(name));
                    call.audit(
                            "columns",
                            List.of(name + "." + view.catalog().dialect().quote(column.name())));
                    ColumnValues.Found found = backend.knowledge()
                            .values()
                            .find(table, column, requireNonNullElse(arguments.text(), ""), call);
                    CsvText csv = new CsvText(backend.limits().maxResultChars());
                    csv.add(List.of("value", "rows"));
                    long shown = found.rows().entrySet().stream()
                            .takeWhile(each -> csv.add(List.of(
                                    Cells.cut(each.getKey(), backend.limits().maxCellChars()),
                                    each.getValue().toString())))
                            .count();
                    call.audit("rows", shown);
                    return ToolResult.text(csv.finish(found.rows().isEmpty() ? List.of("No values.") : found.notes()));
                }));
    }

    private static Column column(Table table, String typed, View view) {
        Column column = table.column(typed)
                .or(() -> table.column(TypedName.parse(typed).last()))
                .orElseThrow(() -> new CallException(
                        QueryErrors.SQL_ERROR,
                        "There is no column " + Cells.line(typed, 200) + " in that table."
                                + view.nearColumns(typed, List.of(table.name()))));
        if (!ColumnValues.mayShow(column)) {
            throw new CallException(
                    ErrorCode.INVALID_ARGUMENT,
                    "column: " + Cells.name(column.name())
                            + (column.mask().isPresent() ? " is masked for you" : " looks as if it held secrets")
                            + ", so its values are not listed.");
        }
        return column;
    }
}
