package dev.mcpwarehouse.jdbc.internal.tools;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.Limits;
import jakarta.validation.constraints.Min;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code run_sql} tool. */
public final class RunSql {
    record Arguments(
            @JsonPropertyDescription("One SELECT or WITH query.")
            String query,

            @JsonPropertyDescription("The most rows to return.") @Min(1) @Nullable
            Long rowLimit) {}

    private RunSql() {}

    public static Tool tool(Desk desk) {
        Backend backend = desk.now();
        Limits limits = backend.limits();
        return desk.rowsTool(
                        "run_sql",
                        "Run one read-only " + backend.engine().dialect().name() + " query and get CSV. Returns "
                                + limits.defaultRows() + " rows unless row_limit says otherwise (at most "
                                + limits.maxRows()
                                + "), cuts cells at " + limits.maxCellChars() + " characters, and stops after "
                                + Words.duration(backend.timeout())
                                + ". Aggregate in SQL instead of reading many rows. Get"
                                + " column names from describe_table first.")
                .handle(
                        Arguments.class,
                        desk.serving((arguments, current, call) ->
                                current.rows(arguments.query(), null, arguments.rowLimit(), List.of(), call)));
    }
}
