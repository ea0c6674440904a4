package dev.mcpwarehouse.core.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.control.AuditRecord;
import dev.mcpwarehouse.core.internal.json.Json;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The audit record of one call, while it is being collected. It is written once. */
public final class AuditEntry {
    private static final Logger LOG = LoggerFactory.getLogger(AuditEntry.class);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Set<String> RESERVED = Set.of(
            "v",
            "id",
            "time",
            "identity",
            "client",
            "tool",
            "resource",
            "prompt",
            "arguments",
            "ms",
            "ok",
            "error",
            "confirmed",
            "download",
            "http_status",
            "trace_id");
    /** Kept for the fields of later releases, so that none takes a name which a handler uses. */
    private static final String RESERVED_PREFIX = "mcp_";

    private static final int MAX_TEXT = 1_000;
    private static final int MAX_ARGUMENTS = 32;

    private final Controls controls;
    private final Caller caller;
    private final @Nullable String client;
    private final @Nullable Target target;
    private Instant time = Instant.now();
    private long started = System.nanoTime();
    private final Map<String, Object> added = new LinkedHashMap<>();
    private final Map<String, Object> noted = new LinkedHashMap<>();
    private boolean written;

    /** The kinds of thing that a call can name. */
    public enum Kind {
        TOOL,
        RESOURCE,
        PROMPT;

        /** The field that holds the name. */
        public String field() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What was asked for. */
    public record Target(Kind kind, String name, Map<String, Object> arguments) {
        public static Target resource(String uri) {
            return new Target(Kind.RESOURCE, uri, Map.of());
        }
    }

    /** Starts the clock. A request that was turned away unread has no target. */
    public AuditEntry(Controls controls, Caller caller, @Nullable String client, @Nullable Target target) {
        this.controls = controls;
        this.caller = caller;
        this.client = client;
        this.target = target;
    }

    /** A new record of the same caller and target, without the arguments. */
    AuditEntry sibling() {
        return new AuditEntry(controls, caller, client, new Target(target().kind, target().name, Map.of()));
    }

    /** A new record of the same call. */
    AuditEntry again() {
        return new AuditEntry(controls, caller, client, target);
    }

    /** Writes the record as it is now, and leaves it open for the call's end. */
    synchronized boolean writeSoFar() {
        boolean recorded = write(null);
        written = false;
        return recorded;
    }

    Target target() {
        return requireNonNull(target);
    }

    public synchronized void add(String field, Object value) {
        if (RESERVED.contains(field) || field.startsWith(RESERVED_PREFIX)) {
            throw new IllegalArgumentException("The server writes the audit field '" + field + "'. Use another name.");
        }
        added.put(field, Json.freeze(value));
    }

    /** Adds one of the server's own fields. It lasts through all rounds, and hides no argument. */
    public synchronized void note(String field, Object value) {
        noted.put(field, value);
    }

    synchronized void restart() {
        time = Instant.now();
        started = System.nanoTime();
        added.clear();
        written = false;
    }

    /** Writes the record, unless that was tried before. Returns whether the call may have its result. */
    public synchronized boolean write(@Nullable ErrorCode error) {
        if (written) {
            return false;
        }
        written = true;
        try {
            controls.audit().write(AuditRecord.of(fields(error)));
            return true;
        } catch (IOException | RuntimeException e) {
            LOG.error(
                    "The audit log cannot be written, so calls {}",
                    controls.auditRequired() ? "return no data" : "go unrecorded",
                    e);
            return !controls.auditRequired();
        }
    }

    private Map<String, Object> fields(@Nullable ErrorCode error) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("v", 1);
        fields.put("id", UUID.randomUUID().toString());
        fields.put("time", TIME.format(time));
        fields.put("identity", caller.subject());
        if (client != null) {
            fields.put("client", Json.abbreviate(client, MAX_TEXT));
        }
        List<String> tenants = controls.tenantsOf(caller);
        if (added.containsKey("tenant") || !tenants.isEmpty()) {
            // Who asked comes before what was asked.
            fields.put("tenant", String.join(",", tenants));
        }
        if (target != null) {
            fields.put(target.kind.field(), Json.abbreviate(target.name, MAX_TEXT));
            fields.put("arguments", otherArguments(target));
        }
        fields.putAll(noted);
        fields.putAll(added);
        fields.put("ms", TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started));
        fields.put("ok", error == null);
        if (error != null) {
            fields.put("error", error.name());
        }
        return fields;
    }

    private Map<String, Object> otherArguments(Target target) {
        Map<String, Object> others = new LinkedHashMap<>();
        for (Map.Entry<String, Object> argument : target.arguments.entrySet()) {
            if (argument.getValue() == null || added.containsKey(argument.getKey())) {
                continue;
            }
            if (others.size() == MAX_ARGUMENTS) {
                others.put("...", target.arguments.size() + " arguments in all");
                break;
            }
            others.put(
                    Json.abbreviate(argument.getKey(), 100),
                    controls.auditLiterals() ? bounded(argument.getValue()) : "?");
        }
        return others;
    }

    private static Object bounded(Object value) {
        String text = value instanceof String string ? string : new String(Json.write(value), UTF_8);
        return text.length() <= MAX_TEXT ? value : Json.abbreviate(text, MAX_TEXT);
    }
}
