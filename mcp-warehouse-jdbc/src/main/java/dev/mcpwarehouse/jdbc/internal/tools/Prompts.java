package dev.mcpwarehouse.jdbc.internal.tools;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.Content;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.prompt.Prompt;
import dev.mcpwarehouse.core.prompt.PromptMessage;
import dev.mcpwarehouse.core.resource.Completer;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.TypedName;
import dev.mcpwarehouse.jdbc.internal.metric.MetricQuery;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The ready-made prompts. Each embeds its table's description, as the caller may see it. */
public final class Prompts {
    record Explain(
            @JsonPropertyDescription("Such as schema.table.") @Size(max = 1000)
            String table) {}

    record Cohort(
            @JsonPropertyDescription("A table with a row for each thing that a user did.") @Size(max = 1000)
            String table,

            @JsonPropertyDescription("The column that tells users apart.")
            String userColumn,

            @JsonPropertyDescription("The column that says when.")
            String dateColumn,

            @JsonPropertyDescription("The length of a cohort.") @JsonProperty(defaultValue = "month")
            MetricQuery.Grain period) {}

    private Prompts() {}

    public static Prompt explain(Desk desk) {
        return start("explain-this-table", desk)
                .description(desk.names().describe("Explain what a table holds, how it joins, and what to watch for."))
                .handle(Explain.class, desk.serving((arguments, backend, call) -> {
                    Table table = backend.table(arguments.table(), call.caller());
                    return messages(
                            backend,
                            table,
                            call,
                            "Explain the table "
                                    + table.name()
                                            .toSql(backend.catalog(call.caller())
                                                    .dialect())
                                    + ", which is described above, to an analyst who is new to it: what one row stands for, what its main columns"
                                    + " mean, how it joins to other tables, and what could lead to a wrong figure. Check your guesses with a few"
                                    + " small " + backend.names().of("run_sql")
                                    + " queries, and end with three questions that it can answer.");
                }));
    }

    public static Prompt cohort(Desk desk) {
        Completer columns = (caller, typed, others) -> Words.startingWith(typed, columns(desk.now(), caller, others));
        return start("cohort-analysis", desk)
                .description(desk.names()
                        .describe("Group users by when they were first active, and see how many come back."))
                .complete("user_column", columns)
                .complete("date_column", columns)
                .complete(
                        "period",
                        (caller, typed, others) -> Words.startingWith(
                                typed, Stream.of(MetricQuery.Grain.values()).map(Prompts::word)))
                .handle(Cohort.class, desk.serving((arguments, backend, call) -> {
                    Table table = backend.table(arguments.table(), call.caller());
                    Dialect dialect = backend.catalog(call.caller()).dialect();
                    String user = dialect.quote(column(table, "user_column", arguments.userColumn()));
                    String when = dialect.spell(
                            Idiom.valueOf(arguments.period().name()),
                            dialect.quote(column(table, "date_column", arguments.dateColumn())));
                    String period = word(arguments.period());
                    return messages(
                            backend,
                            table,
                            call,
                            "Make a cohort analysis of the table described above. A user's cohort is the " + period
                                    + " of their first row. Start from this query with "
                                    + backend.names().of("run_sql") + ", and narrow its dates if the result is cut:\n\n"
                                    + "WITH activity AS (SELECT DISTINCT " + user + " AS who, " + when
                                    + " AS active_in FROM " + table.name().toSql(dialect) + " WHERE " + user
                                    + " IS NOT NULL),\n"
                                    + "firsts AS (SELECT who, min(active_in) AS cohort FROM activity GROUP BY who)\n"
                                    + "SELECT cohort, active_in, count(*) AS users FROM activity JOIN firsts ON firsts.who = activity.who GROUP BY cohort, active_in ORDER BY 1, 2\n\n"
                                    + "Show each cohort's size and the share of it that is active in each later "
                                    + period + ". Say which " + period
                                    + " is incomplete, and what trend you see.");
                }));
    }

    private static Prompt.Builder start(String name, Desk desk) {
        return Prompt.named(desk.names().of(name))
                .scope(Backend.READ_SCOPE)
                .complete("table", (caller, typed, others) -> {
                    Catalog catalog = desk.now().catalog(caller);
                    return catalog.withoutPartitions()
                            .map(Table::name)
                            .filter(table -> Stream.of(table.table(), table.toString())
                                    .anyMatch(text -> text.regionMatches(true, 0, typed, 0, typed.length())))
                            .map(table -> table.toSql(catalog.dialect()))
                            .limit(101)
                            .toList();
                });
    }

    private static Stream<String> columns(Backend backend, Caller caller, Map<String, String> others) {
        try {
            return backend.view(caller).find(others.getOrDefault("table", "")).stream()
                    .flatMap(table -> table.columns().stream())
                    .map(Column::name);
        } catch (CallException severalTablesFit) {
            return Stream.empty();
        }
    }

    private static String column(Table table, String field, String typed) {
        return table.column(TypedName.parse(typed).last())
                .orElseThrow(() -> new CallException(
                        ErrorCode.INVALID_ARGUMENT,
                        field + ": the table has no column '" + Cells.line(typed, 100) + "'."
                                + Words.didYouMean(typed, table.columns().stream(), Column::name, Column::name)))
                .name();
    }

    private static String word(MetricQuery.Grain grain) {
        return grain.name().toLowerCase(Locale.ROOT);
    }

    private static List<PromptMessage> messages(Backend backend, Table table, Call call, String task) {
        return List.of(
                PromptMessage.user(Content.resource(
                        SchemaResources.address(backend, table.name()),
                        "text/plain",
                        DescribeTable.describe(backend, table, 0, call))),
                PromptMessage.user(Cells.visible(task)));
    }
}
