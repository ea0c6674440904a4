package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code describe_table} tool. */
public final class DescribeTable {
    record Arguments(
            @JsonPropertyDescription("Such as schema.table; the schema may be left out.") @Size(max = 1000)
            String table,

            @JsonPropertyDescription("Columns to skip, in a wide table.") @Min(0) @Nullable
            Integer offset) {}

    private DescribeTable() {}

    public static Tool tool(Desk desk) {
        return desk.now()
                .tool("describe_table", "Get one table's columns, types, comments, keys, joins and metrics.")
                .handle(Arguments.class, desk.serving((arguments, backend, call) -> {
                    return ToolResult.text(describe(
                            backend,
                            backend.table(arguments.table(), call.caller()),
                            requireNonNullElse(arguments.offset(), 0),
                            call));
                }));
    }

    static String describe(Backend backend, Table table, int offset, Call call) {
        View view = backend.view(call.caller());
        call.audit("tables", List.of(table.name().toSql(view.catalog().dialect())));
        boolean samples = backend.options().sampleValues();
        return new TableText(
                        table,
                        view.catalog(),
                        backend.limits(),
                        samples ? backend.knowledge().samples().categories(table, offset, call) : Map.of(),
                        samples ? backend.knowledge().ranges().of(table, offset, call) : Map.of(),
                        new MetricText(backend.metrics(view)).beside(table))
                .from(offset, backend.names());
    }
}
