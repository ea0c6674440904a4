package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.core.resource.Resource;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.run.BoundedResult;
import dev.mcpwarehouse.jdbc.internal.text.Resources;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page that shows a result to a person, in clients with MCP Apps. It reads the same CSV as the model, and loads nothing from the network. */
public final class ResultApp {
    private static final Pattern INCLUDE = Pattern.compile("/\\* include (\\S+) \\*/");

    private ResultApp() {}

    static String address(ToolNames names) {
        return "ui://" + names.warehouse() + "/result";
    }

    public static Resource resource(ToolNames names) {
        String page = INCLUDE.matcher(Resources.text(ResultApp.class, "app/result.html"))
                .replaceAll(part -> Matcher.quoteReplacement(Resources.text(ResultApp.class, "app/" + part.group(1))));
        return Resource.at(address(names))
                .name(names.of("result"))
                .description("Shows a query's result as a table and a chart.")
                .mimeType("text/html;profile=mcp-app")
                .scope(Backend.READ_SCOPE)
                .read(call -> ResourceContents.text(page));
    }

    /** What the page needs beside the text. The SQL is the caller's, since the text that runs would show them the policy. */
    static Map<String, Object> facts(BoundedResult result, String sql) {
        return Map.of(
                "dev.mcpwarehouse/result",
                Map.of(
                        "kinds",
                        result.columns().stream()
                                .map(column ->
                                        ValueKind.of(column.type()).name().toLowerCase(Locale.ROOT))
                                .toList(),
                        "sql",
                        sql));
    }
}
