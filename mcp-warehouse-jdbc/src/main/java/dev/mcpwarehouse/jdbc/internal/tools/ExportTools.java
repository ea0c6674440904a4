package dev.mcpwarehouse.jdbc.internal.tools;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Content;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.call.ResourceLink;
import dev.mcpwarehouse.core.resource.Download;
import dev.mcpwarehouse.core.resource.ResourceContents;
import dev.mcpwarehouse.core.resource.ResourceTemplate;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.internal.answer.Answers;
import dev.mcpwarehouse.jdbc.internal.export.Exports;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The {@code export_query} tool and the {@code export://} resources. */
public final class ExportTools {
    public static final String SCOPE = "warehouse:export";

    private static final String MIME_TYPE = "text/csv";

    record Arguments(
            @JsonPropertyDescription("One SELECT or WITH query.")
            String query) {}

    private ExportTools() {}

    public static Tool tool(Desk desk, Exports exports) {
        return desk.queryTool(
                        "export_query",
                        "Write a query's whole result, up to "
                                + exports.options().maxRows() + " rows, to a CSV file for the user."
                                + " Returns the row count, a preview and a link. To read rows yourself, use run_sql.")
                .scope(SCOPE)
                .handle(Arguments.class, desk.serving((arguments, backend, call) -> {
                    Duration timeout = desk.longCalls() == null
                            ? exports.options().timeout()
                            : Collections.max(List.of(exports.options().timeout(), backend.timeout()));
                    Answers.Answer<Exports.Export> answer =
                            exports.create(arguments.query(), timeout, backend.answers(), backend.rights(), call);
                    Exports.Export export = answer.value();
                    String uri = desk.names().address("export") + export.id();
                    call.audit("rows", export.rows());
                    call.audit("export", uri);
                    CsvText preview = new CsvText(backend.limits().maxResultChars());
                    long left = Stream.concat(Stream.of(export.columns()), export.preview().stream())
                            .dropWhile(preview::add)
                            .count();
                    String summary = "Exported " + Words.count(export.rows(), "row") + " to " + uri
                            + (export.truncated() ? "; more matched than an export holds. " : ". ")
                            + (export.rows() > export.preview().size() - left ? "The first are above. " : "")
                            + "It expires at " + export.expires() + "."
                            + link(uri, exports.options(), backend, call);
                    String text = preview.finish(Stream.concat(Stream.of(summary), answer.notes().stream())
                            .toList());
                    return ToolResult.of(List.of(
                            Content.text(text),
                            ResourceLink.of(uri, "export.csv").withMimeType(MIME_TYPE)));
                }));
    }

    private static String link(String uri, ExportOptions options, Backend backend, Call call) {
        return options.signedLinks()
                .flatMap(
                        lifetime -> call.signedDownloadUrl(uri, backend.rights().claims(), lifetime)
                                .map(url -> " Give the user this link, which anyone can open in a browser for "
                                        + Words.duration(lifetime) + ": " + url))
                .or(() -> call.downloadUrl(uri).map(url -> " The same caller can download it from " + url))
                .orElse("");
    }

    public static ResourceTemplate resources(Desk desk, Exports exports) {
        return ResourceTemplate.of(desk.names().address("export") + "{id}{?offset}")
                .name(desk.names().of("export"))
                .description("The rows of one of your exports, in parts.")
                .mimeType(MIME_TYPE)
                .scope(Backend.READ_SCOPE)
                .scope(SCOPE)
                .download(desk.serving((variables, backend, call) -> Download.of(
                        "export.csv",
                        exports.open(variables.getOrDefault("id", ""), call.caller(), backend.rights(), 0))))
                .read(desk.serving((variables, backend, call) -> {
                    String id = variables.getOrDefault("id", "");
                    String offset = variables.getOrDefault("offset", "0");
                    if (!offset.matches("\\d{1,15}")) {
                        throw new CallException(
                                ErrorCode.INVALID_ARGUMENT, "offset: expected the number that the part before gave.");
                    }
                    Exports.Part part = exports.read(
                            id,
                            call.caller(),
                            backend.rights(),
                            Long.parseLong(offset),
                            backend.limits().maxResultChars());
                    List<Content.Embedded> contents = new ArrayList<>(
                            List.of(Content.resource(call.name(), MIME_TYPE, Cells.visible(part.text()))));
                    part.next().ifPresent(next -> {
                        String uri = desk.names().address("export") + id + "?offset=" + next;
                        contents.add(Content.resource(uri, "text/plain", "More rows follow at " + uri));
                    });
                    return ResourceContents.of(contents);
                }));
    }
}
