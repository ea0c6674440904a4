package dev.mcpwarehouse.jdbc.internal.dbt;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Template;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the calls that dbt's filters and saved queries hold, such as {@code TimeDimension('metric_time', 'month')}. Nothing is evaluated,
 * and any other Jinja is refused.
 */
final class Jinja {
    private static final Pattern EXPRESSION = Pattern.compile("\\{\\{-?([^{}]*?)-?}}");
    private static final Pattern OTHER = Pattern.compile("\\{[{%#]");
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\w++|\\S");
    private static final Map<String, List<String>> PARAMETERS = Map.of(
            "Dimension", List.of("name", "entity_path"),
            "TimeDimension",
                    List.of(
                            "time_dimension_name",
                            "time_granularity_name",
                            "entity_path",
                            "descending",
                            "date_part_name"),
            "Entity", List.of("entity_name", "entity_path"),
            "Metric", List.of("metric_name", "group_by"));
    private static final Map<String, String> METHODS =
            Map.of("grain", "time_granularity_name", "date_part", "date_part_name", "descending", "descending");

    /** A dimension, an entity or a metric by its full name. Only a metric has a {@code groupBy}. */
    record Call(String name, boolean isMetric, List<String> groupBy, boolean isDescending) {}

    private final String text;
    private final Deque<String> tokens;

    private Jinja(String text) {
        this.text = text;
        tokens = TOKEN.matcher(text)
                .results()
                .map(java.util.regex.MatchResult::group)
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    /** The templates of a filter, in any of the forms that dbt has written. */
    static List<Template> filters(JsonNode filter, Function<String, Definition> metrics) {
        if (filter.isNull() || filter.isMissingNode()) {
            return List.of();
        }
        JsonNode several = filter.has("where_filters") ? filter.path("where_filters") : filter;
        return (several.isArray() ? several.valueStream() : Stream.of(several))
                .map(one ->
                        template(one.isTextual() ? one.asText() : Fields.required(one, "where_sql_template"), metrics))
                .toList();
    }

    private static Template template(String text, Function<String, Definition> metrics) {
        List<String> pieces = List.of(EXPRESSION.split(text, -1));
        if (pieces.stream().anyMatch(piece -> OTHER.matcher(piece).find())) {
            throw new Jinja(text).refusal();
        }
        return new Template(
                pieces,
                EXPRESSION
                        .matcher(text)
                        .results()
                        .map(found -> reference(call(found.group(1)), metrics))
                        .toList());
    }

    private static Template.Reference reference(Call call, Function<String, Definition> metrics) {
        if (call.isMetric && call.groupBy.size() != 1) {
            throw new IllegalArgumentException(
                    "Metric('" + call.name + "') in a filter needs exactly one entity in group_by.");
        }
        return call.isMetric
                ? new Template.Reference(call.groupBy.get(0), metrics.apply(call.name))
                : new Template.Reference(call.name, null);
    }

    /** Reads {@code function ( arguments ) { . method ( value ) }}. */
    static Call call(String text) {
        Jinja reader = new Jinja(text);
        String function = reader.next();
        List<String> parameters = PARAMETERS.get(function);
        if (parameters == null) {
            throw reader.refusal();
        }
        Map<String, List<String>> given = reader.arguments(parameters);
        while (reader.skip(".")) {
            String parameter = METHODS.get(reader.next());
            if (parameter == null) {
                throw reader.refusal();
            }
            given.putAll(reader.arguments(List.of(parameter)));
        }
        Function<String, List<String>> values = parameter -> given.getOrDefault(parameter, List.of());
        if (!reader.tokens.isEmpty() || values.apply(parameters.get(0)).size() != 1) {
            throw reader.refusal();
        }
        List<String> part = values.apply("date_part_name").stream()
                .map(name -> "extract_" + name)
                .toList();
        return new Call(
                Stream.of(
                                values.apply("entity_path"),
                                values.apply(parameters.get(0)),
                                part.isEmpty() ? values.apply("time_granularity_name") : part)
                        .flatMap(List::stream)
                        .collect(joining("__")),
                function.equals("Metric"),
                values.apply("group_by"),
                values.apply("descending").contains("true"));
    }

    /** Reads {@code ( [name =] value, ... )}. */
    private Map<String, List<String>> arguments(List<String> parameters) {
        Map<String, List<String>> given = new HashMap<>();
        expect("(");
        while (!skip(")")) {
            String name = given.size() < parameters.size() ? parameters.get(given.size()) : "";
            if (parameters.contains(String.valueOf(tokens.peek()))) {
                name = next();
                expect("=");
            }
            if (name.isEmpty() || given.put(name, value()) != null) {
                throw refusal();
            }
            skip(",");
        }
        return given;
    }

    /** Reads a string, a truth value, {@code None}, or a list or tuple of strings. */
    private List<String> value() {
        String token = next();
        if (token.equals("[") || token.equals("(")) {
            List<String> items = new ArrayList<>();
            while (!skip(token.equals("[") ? "]" : ")")) {
                items.add(string(next()));
                skip(",");
            }
            return items;
        }
        return switch (token.toLowerCase(Locale.ROOT)) {
            case "none", "false" -> List.of();
            case "true" -> List.of("true");
            default -> List.of(string(token));
        };
    }

    private String string(String token) {
        if (!token.matches("['\"]\\w+['\"]")) {
            throw refusal();
        }
        return token.substring(1, token.length() - 1).toLowerCase(Locale.ROOT);
    }

    private String next() {
        if (tokens.isEmpty()) {
            throw refusal();
        }
        return tokens.remove();
    }

    private boolean skip(String token) {
        return token.equals(tokens.peek()) && tokens.poll() != null;
    }

    private void expect(String token) {
        if (!skip(token)) {
            throw refusal();
        }
    }

    private IllegalArgumentException refusal() {
        return new IllegalArgumentException(
                "Only Dimension, TimeDimension, Entity and Metric are read as Jinja, and it has "
                        + Cells.line(text.strip(), 100) + ".");
    }
}
