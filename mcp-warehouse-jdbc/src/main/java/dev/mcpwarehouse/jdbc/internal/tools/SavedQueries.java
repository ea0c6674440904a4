package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.run.Values;
import dev.mcpwarehouse.jdbc.query.Parameter;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes a tool of a saved query. */
public final class SavedQueries {
    private static final String ROW_LIMIT = "row_limit";
    private static final int MOST_VALUES = 1000;

    private SavedQueries() {}

    /** The tool needs the scopes of its tables, so that it is unlisted where they are. */
    public static Tool tool(SavedQuery query, Desk desk) {
        Backend backend = desk.now();
        Dialect dialect = backend.engine().dialect();
        Tool.Builder tool = desk.rowsTool(query.name(), query.description());
        List<TableName> tables = query.check(backend.policy(), dialect);
        backend.policy().scopes().forEach((pattern, scope) -> {
            if (tables.stream().anyMatch(table -> pattern.matchesInAnyCase(table.parts(), dialect))) {
                tool.scope(scope);
            }
        });
        return tool.handle(
                schema(query),
                desk.serving((arguments, current, call) -> current.rows(
                        query.statement(),
                        query.parameters().stream()
                                .collect(toMap(
                                        Parameter::name,
                                        parameter -> bindings(parameter, arguments.get(parameter.name())))),
                        arguments.get(ROW_LIMIT) instanceof BigDecimal rows && rows.signum() > 0 ? rows : null,
                        List.of(),
                        call)));
    }

    private static List<Binding> bindings(Parameter parameter, @Nullable Object given) {
        List<?> values = given instanceof List<?> list
                ? list
                : given != null
                        ? List.of(given)
                        : parameter.defaultValue().stream().toList();
        return values.stream()
                .map(value -> value instanceof BigDecimal number
                        ? number.stripTrailingZeros().toPlainString()
                        : value.toString())
                .map(text ->
                        Values.bind(parameter.name(), text, parameter.type().kind()))
                .toList();
    }

    private static String schema(SavedQuery query) {
        ObjectNode schema =
                JsonNodeFactory.instance.objectNode().put("type", "object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        for (Parameter parameter : query.parameters()) {
            ObjectNode property = properties.putObject(parameter.name());
            ObjectNode value = parameter.isList()
                    ? property.put("type", "array")
                            .put("minItems", 1)
                            .put("maxItems", MOST_VALUES)
                            .putObject("items")
                    : property;
            String type = parameter.type().name().toLowerCase(Locale.ROOT);
            switch (parameter.type()) {
                case DATE, UUID -> value.put("type", "string").put("format", type);
                case TIMESTAMP -> value.put("type", "string");
                default -> value.put("type", type);
            }
            String description = (parameter.description()
                            + (parameter.type() == Parameter.Type.TIMESTAMP
                                    ? " Like " + ValueKind.TIMESTAMP.example() + "."
                                    : "")
                            + parameter
                                    .defaultValue()
                                    .map(fallback -> " The default is " + fallback + ".")
                                    .orElse(""))
                    .strip();
            if (!description.isEmpty()) {
                property.put("description", description);
            }
            if (parameter.isRequired()) {
                schema.withArrayProperty("required").add(parameter.name());
            }
        }
        if (!properties.has(ROW_LIMIT)) {
            properties.putObject(ROW_LIMIT).put("type", "integer").put("minimum", 1);
        }
        return schema.toString();
    }
}
