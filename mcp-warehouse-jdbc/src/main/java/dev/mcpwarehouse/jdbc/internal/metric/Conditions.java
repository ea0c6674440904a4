package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.SqlText;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.internal.run.Values;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a metric query's filters. Every value is a parameter of its column's kind. */
final class Conditions {
    private static final Map<String, String> SPELLINGS = Map.ofEntries(
            Map.entry("eq", "="),
            Map.entry("==", "="),
            Map.entry("equals", "="),
            Map.entry("ne", "<>"),
            Map.entry("neq", "<>"),
            Map.entry("!=", "<>"),
            Map.entry("lt", "<"),
            Map.entry("le", "<="),
            Map.entry("lte", "<="),
            Map.entry("gt", ">"),
            Map.entry("ge", ">="),
            Map.entry("gte", ">="));

    final Map<String, List<Binding>> parameters = new LinkedHashMap<>();

    String filter(String sql, Column column, MetricQuery.Filter filter) {
        String typed = requireNonNullElse(filter.op(), "in")
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace('_', ' ');
        String op = SPELLINGS.getOrDefault(typed, typed);
        List<String> values = requireNonNullElse(filter.values(), List.of());
        ValueKind kind = ValueKind.of(column.type());
        String field = "filters." + Cells.line(filter.dimension(), 100);
        return switch (op) {
            case "is null", "is not null" -> sql + " " + op.toUpperCase(Locale.ROOT) + count(field, op, values, 0, "");
            case "in", "not in", "=", "<>" -> {
                if (values.isEmpty()) {
                    throw MetricSql.invalid(field + ": expected at least one value, got none.");
                }
                yield sql + (op.equals("in") || op.equals("=") ? " IN (" : " NOT IN (") + bind(field, values, kind)
                        + ")";
            }
            case "<", "<=", ">", ">=" -> sql + count(field, op, values, 1, " " + op + " ") + bind(field, values, kind);
            case "like" -> sql + count(field, op, values, 1, " LIKE ") + bind(field, values, ValueKind.TEXT);
            case "between" ->
                sql + count(field, op, values, 2, " BETWEEN ") + bind(field, values.subList(0, 1), kind) + " AND "
                        + bind(field, values.subList(1, 2), kind);
            default ->
                throw MetricSql.invalid(
                        field + ": expected an op like in, not in, <, >=, between, like or is null, got '"
                                + Cells.line(typed, 40) + "'.");
        };
    }

    private static String count(String field, String op, List<String> values, int wanted, String sql) {
        if (values.size() != wanted) {
            throw MetricSql.invalid(
                    field + ": " + op + " takes " + Words.count(wanted, "value") + ", got " + values.size() + ".");
        }
        return sql;
    }

    /** Returns the name of a new parameter, with its colon. */
    String bind(String field, List<String> values, ValueKind kind) {
        String name = "value_" + (parameters.size() + 1);
        parameters.put(
                name,
                values.stream().map(value -> Values.bind(field, value, kind)).toList());
        return ":" + name;
    }

    /** The SQL with its values written in, for a model to read or to adapt. It never runs in this form. */
    String shown(String sql, Dialect dialect) {
        return SqlText.fill(
                sql,
                dialect,
                name -> parameters.getOrDefault(name, List.of()).stream()
                        .map(Conditions::literal)
                        .collect(joining(", ")));
    }

    private static String literal(Binding binding) {
        return switch (binding.kind()) {
            case INTEGER, DECIMAL, FLOAT, BOOLEAN -> binding.value();
            case DATE -> "DATE '" + binding.value() + "'";
            default -> "'" + binding.value().replace("'", "''") + "'";
        };
    }
}
