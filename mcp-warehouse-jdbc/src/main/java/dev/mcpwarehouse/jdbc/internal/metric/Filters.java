package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.echo;
import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.mcpwarehouse.guard.SqlText;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.run.Values;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a request's filters. Every value is a parameter of its dimension's kind. */
final class Filters {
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

    /** Equal values share a name, so that equal conditions stay equal. */
    private final Map<List<Binding>, String> names = new LinkedHashMap<>();

    Map<String, List<Binding>> parameters() {
        return names.entrySet().stream().collect(toMap(Map.Entry::getValue, Map.Entry::getKey));
    }

    Condition condition(Item item, MetricQuery.Filter filter) {
        return new Condition(List.of(item), keys -> List.of("", test(filter, keys.get(0))), 0);
    }

    private String test(MetricQuery.Filter filter, Key key) {
        String typed = requireNonNullElse(filter.op(), "in")
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace('_', ' ');
        String op = SPELLINGS.getOrDefault(typed, typed);
        List<String> values = requireNonNullElse(filter.values(), List.of());
        ValueKind kind = key.kind() == ValueKind.OTHER
                        && key.attribute().sql().startsWith("(")
                        && values.stream().allMatch(ValueKind.BOOLEAN::accepts)
                ? ValueKind.BOOLEAN
                : key.kind();
        String field = "filters." + Cells.line(filter.dimension(), 100);
        return switch (op) {
            case "is null", "is not null" -> count(field, op, values, 0, " " + op.toUpperCase(Locale.ROOT));
            case "in", "not in", "=", "<>" -> {
                if (values.isEmpty()) {
                    throw invalid(field + ": expected at least one value, got none.");
                }
                values.forEach(value -> requirePeriodStart(field, value, key));
                yield (op.equals("in") || op.equals("=") ? " IN (" : " NOT IN (") + bind(field, values, kind) + ")";
            }
            case "<", "<=", ">", ">=" -> count(field, op, values, 1, " " + op + " ") + bind(field, values, kind);
            case "like" -> count(field, op, values, 1, " LIKE ") + bind(field, values, ValueKind.TEXT);
            case "between" ->
                count(field, op, values, 2, " BETWEEN ") + bind(field, values.subList(0, 1), kind) + " AND "
                        + bind(field, values.subList(1, 2), kind);
            default ->
                throw invalid(field + ": expected an op like in, not in, <, >=, between, like or is null, got "
                        + echo(typed) + ".");
        };
    }

    /** A day inside a month equals no month, and the empty result would pass for an answer. */
    private static void requirePeriodStart(String field, String value, Key key) {
        if (key.cut() instanceof Grain grain
                && ValueKind.TIMESTAMP.accepts(value)
                && !TimeRange.of(value, null).holdsWhole(grain)) {
            throw invalid(field + ": expected the start of a " + grain.suffix() + ", got " + echo(value) + ".");
        }
    }

    private static String count(String field, String op, List<String> values, int wanted, String sql) {
        if (values.size() != wanted) {
            throw invalid(
                    field + ": " + op + " takes " + Words.count(wanted, "value") + ", got " + values.size() + ".");
        }
        return sql;
    }

    /** Returns the name of a parameter, with its colon. A date may be written with the time of midnight. */
    String bind(String field, List<String> values, ValueKind kind) {
        List<Binding> bound = values.stream()
                .map(value -> Values.bind(
                        field, kind == ValueKind.DATE ? value.replaceFirst("[ T]00:00:00$", "") : value, kind))
                .toList();
        return ":" + names.computeIfAbsent(bound, none -> "value_" + (names.size() + 1));
    }

    /** The SQL with its values written in, for a model to read or to adapt. It never runs in this form. */
    String shown(String sql, Dialect dialect) {
        Map<String, List<Binding>> parameters = parameters();
        return SqlText.fill(
                sql,
                dialect,
                name -> parameters.getOrDefault(name, List.of()).stream()
                        .map(Filters::literal)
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
