package dev.mcpwarehouse.jdbc.internal.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Relation;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the fields of dbt's JSON, in which a field that is not set may be missing, null or empty. */
final class Fields {
    private Fields() {}

    static Optional<String> text(JsonNode node, String field) {
        JsonNode value = node.path(field);
        return value.isValueNode() && !value.isNull() && !value.asText().isBlank()
                ? Optional.of(value.asText().strip())
                : Optional.empty();
    }

    static String required(JsonNode node, String field) {
        return text(node, field).orElseThrow(() -> new IllegalArgumentException("It has no " + field + "."));
    }

    /** dbt's names are the same in any case. */
    static String name(JsonNode node, String field) {
        return required(node, field).toLowerCase(Locale.ROOT);
    }

    static Optional<JsonNode> object(JsonNode node, String field) {
        return Optional.of(node.path(field)).filter(JsonNode::isObject);
    }

    static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    static <E extends Enum<E>> E choice(JsonNode node, String field, Class<E> type) {
        String typed = required(node, field);
        return Stream.of(type.getEnumConstants())
                .filter(each -> each.name().equalsIgnoreCase(typed))
                .findFirst()
                .orElseThrow(() -> unknown(field, typed));
    }

    static Optional<Grain> grain(JsonNode node, String field) {
        return text(node, field).map(typed -> Grain.named(typed).orElseThrow(() -> unknown(field, typed)));
    }

    static Optional<Span> span(JsonNode node, String field) {
        return object(node, field)
                .map(span -> new Span(
                        count(span), grain(span, "granularity").orElseThrow(() -> unknown(field, span.toString()))));
    }

    static int count(JsonNode span) {
        if (!span.path("count").isInt()) {
            throw unknown("count", span.path("count").toString());
        }
        return span.path("count").intValue();
    }

    static Relation relation(JsonNode node, String schema) {
        return new Relation(
                text(node, "database").map(Fields::quoted).orElse(""),
                quoted(required(node, schema)) + "." + quoted(required(node, "alias")));
    }

    private static String quoted(String name) {
        return name.matches("\\w+") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    static IllegalArgumentException unknown(String field, String value) {
        return new IllegalArgumentException(
                "Its " + field + " is " + Cells.line(value, 100) + ", which is not supported.");
    }
}
