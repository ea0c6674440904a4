package dev.mcpwarehouse.core.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpwarehouse.core.internal.json.Json;
import java.util.Map;

/** What happened in one call: who asked for what, and how it ended. Immutable. */
public final class AuditRecord {
    private final Map<String, Object> fields;

    private AuditRecord(Map<String, Object> fields) {
        this.fields = fields;
    }

    /** A record of these fields, which are copied. Useful for testing a log of your own. */
    public static AuditRecord of(Map<String, ?> fields) {
        return new AuditRecord(Json.freezeObject(fields));
    }

    /** The fields in the order of the JSON line. Values are strings, numbers, booleans, lists and maps. */
    public Map<String, Object> fields() {
        return fields;
    }

    /** One line of JSON, with no line end in it or after it. */
    public String toJson() {
        String json = new String(Json.write(fields), UTF_8);
        // JSON lets these stand raw, but many readers of logs end a line at them.
        return json.replace("\u0085", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029");
    }

    byte[] toLine() {
        return (toJson() + "\n").getBytes(UTF_8);
    }

    @Override
    public String toString() {
        return toJson();
    }
}
