package dev.mcpwarehouse.core.internal.schema;

import dev.mcpwarehouse.core.call.Handler;
import dev.mcpwarehouse.core.internal.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A handler with the schema of its arguments.
 *
 * @param <R> the handler's result
 */
public final class Signature<R> {
    /** n8n adds these to every call, where no model can leave them out. */
    private static final Set<String> ADDED_BY_CLIENTS = Set.of("toolCallId", "sessionId", "action", "chatInput");

    private final Map<String, Object> schema;
    private final Function<Map<String, Object>, Handler<R>> binder;

    private Signature(Map<String, Object> schema, Function<Map<String, Object>, Handler<R>> binder) {
        this.schema = Json.freezeObject(schema);
        this.binder = binder;
    }

    /** A handler that takes no arguments. */
    public static <R> Signature<R> of(Handler<R> handler) {
        return new Signature<>(Shape.objectSchema(Map.of(), List.of()), checked -> handler);
    }

    /** A handler that takes a record. */
    public static <A extends Record, R> Signature<R> of(Class<A> type, Handler.WithArguments<A, R> handler) {
        Shape shape = RecordShapes.of(type);
        return new Signature<>(shape.schema(), checked -> {
            A arguments = type.cast(shape.toJava().apply(checked));
            return call -> handler.handle(arguments, call);
        });
    }

    /** A handler that takes a map. The plain check converts values and words the usual faults; the full one follows. */
    public static <R> Signature<R> of(FullSchema schema, Handler.WithArguments<Map<String, Object>, R> handler) {
        return new Signature<>(schema.schema(), checked -> {
            Map<String, Object> arguments = Json.freezeObject(schema.requireArguments(checked));
            return call -> handler.handle(arguments, call);
        });
    }

    /** The JSON Schema of the arguments. */
    public Map<String, Object> schema() {
        return schema;
    }

    /** Checks the arguments and fills them in. */
    public Handler<R> bind(Map<String, ?> arguments) {
        Map<String, ?> meant = new LinkedHashMap<>(arguments);
        if (Boolean.FALSE.equals(schema.get("additionalProperties"))) {
            Map<String, Object> declared = Json.object(schema.get("properties"));
            meant.keySet().removeIf(name -> ADDED_BY_CLIENTS.contains(name) && !declared.containsKey(name));
        }
        return binder.apply(ArgumentCheck.object("", schema, meant));
    }
}
