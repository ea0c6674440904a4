package dev.mcpwarehouse.jdbc.semantic;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One of MetricFlow's public cases, as a call of ours. */
record MetricFlowCase(JsonNode json, String id) {
    static final Path FOLDER = Path.of(System.getProperty("public.data", "."), "metricflow");
    static final ObjectMapper JSON = new ObjectMapper();

    static List<MetricFlowCase> all() throws IOException {
        List<JsonNode> lines = JSON.readerFor(JsonNode.class)
                .<JsonNode>readValues(FOLDER.resolve("cases.jsonl").toFile())
                .readAll();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> new MetricFlowCase(lines.get(i), "case_" + i))
                .toList();
    }

    String manifest() {
        return json.path("manifest").asText();
    }

    List<String> texts(String field) {
        return json.path(field).valueStream().map(JsonNode::asText).toList();
    }

    /** Our tool takes no Jinja, so a case's own filter goes into a saved query. */
    void addTo(ObjectNode manifest) {
        if (json.has("where_filter")) {
            manifest.withArray("saved_queries")
                    .addObject()
                    .put("name", id)
                    .putObject("query_params")
                    .put("where", json.path("where_filter").asText())
                    .<ObjectNode>set("metrics", json.path("metrics").isArray() ? json.path("metrics") : null)
                    .set("group_by", JSON.valueToTree(groupBy()));
        }
    }

    private List<String> groupBy() {
        return Stream.concat(
                        texts("group_bys").stream(),
                        json.path("group_by_objs")
                                .valueStream()
                                .map(item -> item.path("name").asText()
                                        + (item.has("date_part")
                                                ? "__extract_"
                                                        + item.path("date_part").asText()
                                                : item.has("grain")
                                                        ? "__"
                                                                + item.path("grain")
                                                                        .asText()
                                                        : "")))
                .toList();
    }

    Map<String, Object> arguments() {
        Map<String, Object> arguments = new HashMap<>(Map.of(
                "row_limit", json.path("limit").asInt(200_000), "order_by", String.join(",", texts("order_bys"))));
        arguments.putAll(
                json.has("where_filter")
                        ? Map.of("saved_query", id)
                        : Map.of("metrics", texts("metrics"), "group_by", groupBy()));
        Stream.of("min_max_only", "apply_group_by")
                .filter(json::has)
                .forEach(option -> arguments.put(option, json.path(option).asBoolean()));
        List<String> range = texts("time_constraint");
        if (!range.isEmpty()) {
            String grain = Stream.of("second", "hour", "day", "week", "month")
                    .filter(each -> texts("columns").contains("metric_time__" + each))
                    .findFirst()
                    .orElse(texts("metrics").contains("bookings_monthly") ? "month" : "day");
            arguments.put("from", periodStart(range.get(0), grain, 0));
            arguments.put("before", periodStart(range.get(1), grain, 1));
        }
        return arguments;
    }

    /** MetricFlow's ranges include their end, and widen to whole periods. */
    private static String periodStart(String typed, String grain, int later) {
        LocalDateTime time =
                LocalDateTime.parse((typed + " 00:00:00").substring(0, 19).replace(' ', 'T'));
        LocalDateTime start = switch (grain) {
            case "month" -> time.withDayOfMonth(1);
            case "week" -> time.with(java.time.DayOfWeek.MONDAY);
            default -> time.truncatedTo(ChronoUnit.valueOf(grain.toUpperCase(Locale.ROOT) + "S"));
        };
        return start.plus(later, ChronoUnit.valueOf(grain.toUpperCase(Locale.ROOT) + "S"))
                .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    /** The rows that MetricFlow gives, as lines with the columns in the order of their names. */
    List<String> expected(Connection duckDb) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        if (json.has("rows")) {
            json.path("rows")
                    .forEach(row -> rows.add(row.valueStream()
                            .map(cell -> cell.isNull() ? "NULL" : cell.asText())
                            .toList()));
        } else {
            try (Statement statement = duckDb.createStatement();
                    ResultSet result =
                            statement.executeQuery(json.path("check_query").asText())) {
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(Objects.toString(result.getString(i), "NULL"));
                    }
                    rows.add(row);
                }
            }
        }
        return lines(texts("columns"), rows);
    }

    List<String> actual(String csv) {
        List<List<String>> rows = csv.lines()
                .takeWhile(line -> !line.isEmpty())
                .map(line -> List.of(line.replace("\"", "").split(",", -1)))
                .toList();
        return lines(rows.get(0), rows.subList(1, rows.size()));
    }

    private List<String> lines(List<String> columns, List<List<String>> rows) {
        List<Integer> order = IntStream.range(0, columns.size())
                .boxed()
                .sorted(Comparator.comparing(columns::get))
                .toList();
        Stream<String> lines = rows.stream()
                .map(row -> order.stream().map(i -> plain(row.get(i))).collect(joining("|")));
        return Stream.concat(
                        Stream.of(order.stream().map(columns::get).collect(joining("|"))),
                        json.path("check_order").asBoolean() ? lines : lines.sorted())
                .toList();
    }

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final Pattern TIME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[ T]?(\\d\\d:\\d\\d:\\d\\d)?\\.?(\\d*?)0*");

    /** Numbers are compared to six places. A date equals its midnight. */
    private static String plain(String value) {
        Matcher time = TIME.matcher(value);
        if (time.matches()) {
            return time.group(1) + " " + requireNonNullElse(time.group(2), "00:00:00") + time.group(3);
        }
        return NUMBER.matcher(value).matches()
                ? new BigDecimal(value)
                        .setScale(9, RoundingMode.HALF_EVEN)
                        .setScale(6, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : value;
    }

    @Override
    public String toString() {
        return json.path("name").asText();
    }
}
