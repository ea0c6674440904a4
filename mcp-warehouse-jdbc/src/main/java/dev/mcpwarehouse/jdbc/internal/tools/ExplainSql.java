package dev.mcpwarehouse.jdbc.internal.tools;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;

/** The {@code explain_sql} tool. */
public final class ExplainSql {
    record Arguments(
            @JsonPropertyDescription("One SELECT or WITH query.")
            String query) {}

    private ExplainSql() {}

    public static Tool tool(Desk desk) {
        return desk.now()
                .tool(
                        "explain_sql",
                        "Check a query's estimated scan and cost against the limits, without running it. Returns no rows and no plan.")
                .handle(
                        Arguments.class,
                        desk.serving((arguments, backend, call) ->
                                ToolResult.text(backend.door().explain(arguments.query(), call))));
    }
}
