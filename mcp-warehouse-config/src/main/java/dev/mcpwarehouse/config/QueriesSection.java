package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.query.Parameter;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The queries that become tools. */
final class QueriesSection {
    private static final Map<String, String> OTHER_TYPE_NAMES = Map.of(
            "text",
            "string",
            "int",
            "integer",
            "float",
            "number",
            "decimal",
            "number",
            "bool",
            "boolean",
            "datetime",
            "timestamp");

    private QueriesSection() {}

    /** The guard judges each now, so that a refusal is reported with its line. */
    static List<SavedQuery> read(Map<String, Value> entries, Policy policy, Dialect dialect) {
        return entries.entrySet().stream()
                .map(entry -> entry.getValue().section(section -> {
                    SavedQuery query = query(entry.getKey(), section);
                    query.check(policy, dialect);
                    return query;
                }))
                .toList();
    }

    private static SavedQuery query(String name, Section section) {
        List<Parameter> parameters = section.get("parameters").map(Value::items).orElse(List.of()).stream()
                .map(item -> item.section(QueriesSection::parameter))
                .toList();
        String description = section.require("description", "One customer's orders, newest first.")
                .text();
        String statement = section.require("statement", "SELECT * FROM orders WHERE id = :id")
                .text();
        section.rejectUnknown();
        return SavedQuery.of(name, description, statement, parameters);
    }

    private static Parameter parameter(Section section) {
        String description = section.get("description").map(Value::text).orElse("");
        boolean required = section.get("required").map(Value::flag).orElse(true);
        boolean list = section.get("list").map(Value::flag).orElse(false);
        List<Value> fallback = section.get("default").stream().toList();
        Parameter.Type type = section.require("type", "integer").as(QueriesSection::type);
        Parameter parameter = section.require("name", "customer_id").as(name -> Parameter.of(name, type, description));
        parameter = required ? parameter : parameter.optional();
        return Value.applyEach(list ? parameter.asList() : parameter, fallback, Parameter::withDefault);
    }

    private static Parameter.Type type(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        return Stream.of(Parameter.Type.values())
                .filter(type -> type.name().equalsIgnoreCase(OTHER_TYPE_NAMES.getOrDefault(name, name)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Expected string, integer, number, boolean, date, timestamp or uuid, but got '" + typed
                                + "'."));
    }
}
