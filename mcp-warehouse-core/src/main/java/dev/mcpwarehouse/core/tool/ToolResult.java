package dev.mcpwarehouse.core.tool;

import dev.mcpwarehouse.core.call.Content;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.schema.RecordValues;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a tool answers. Immutable. A handler reports a failure by throwing {@code CallException}. */
public final class ToolResult {
    private final List<Content> content;
    private final @Nullable Map<String, Object> structured;
    private final @Nullable ErrorCode error;

    private final Map<String, Object> meta;

    private ToolResult(
            List<Content> content,
            @Nullable Map<String, Object> structured,
            @Nullable ErrorCode error,
            Map<String, Object> meta) {
        this.meta = meta;
        this.content = List.copyOf(content);
        this.structured = structured;
        this.error = error;
    }

    /** A success with one block of text. */
    public static ToolResult text(String text) {
        return of(List.of(Content.text(text)));
    }

    /** A success with these blocks. */
    public static ToolResult of(List<? extends Content> content) {
        return new ToolResult(List.copyOf(content), null, null, Map.of());
    }

    /** A success whose {@code structuredContent} is this record, and whose text is the same JSON. */
    public static ToolResult structured(Record value) {
        return structured(RecordValues.toJson(value));
    }

    /** A success whose {@code structuredContent} is this object, and whose text is the same JSON. */
    public static ToolResult structured(Map<String, ?> value) {
        return text(new String(Json.write(value), StandardCharsets.UTF_8)).withStructured(value);
    }

    /** A failure whose text is {@code CODE: message}. Returning it has the same effect as throwing. */
    public static ToolResult error(ErrorCode code, String message) {
        return new ToolResult(List.of(Content.text(code + ": " + message)), null, code, Map.of());
    }

    /** The same blocks with this {@code structuredContent}. Some clients show only one form, so make each complete. */
    public ToolResult withStructured(Map<String, ?> value) {
        return new ToolResult(content, Json.freezeObject(value), error, meta);
    }

    /** The same with this {@code _meta}, which is for the client and an app's page, and which a model does not read. */
    public ToolResult withMeta(Map<String, ?> value) {
        return new ToolResult(content, structured, error, Json.freezeObject(value));
    }

    /** The {@code _meta}, which is empty by default. */
    public Map<String, Object> meta() {
        return meta;
    }

    /** The blocks, in order. */
    public List<Content> content() {
        return content;
    }

    /** The {@code structuredContent}, as maps, lists, strings, numbers and booleans. */
    public Optional<Map<String, Object>> structuredContent() {
        return Optional.ofNullable(structured);
    }

    /** The text blocks, joined by line ends. */
    public String text() {
        return content.stream()
                .filter(Content.Text.class::isInstance)
                .map(block -> ((Content.Text) block).text())
                .collect(Collectors.joining("\n"));
    }

    /** Whether the call failed. */
    public boolean isError() {
        return error != null;
    }

    /** The kind of failure, or empty for a success. */
    public Optional<ErrorCode> errorCode() {
        return Optional.ofNullable(error);
    }

    @Override
    public String toString() {
        return text();
    }
}
