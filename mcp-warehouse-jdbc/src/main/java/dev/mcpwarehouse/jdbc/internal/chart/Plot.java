package dev.mcpwarehouse.jdbc.internal.chart;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.run.Rows;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.ResultColumn;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The points of a chart. What would draw a misleading or an unreadable picture is refused, with what to change.
 *
 * @param categories the values of x in the order of the rows, when it is drawn as labels; a point's x is then an index into them
 */
public record Plot(
        Order request,
        Axis axis,
        List<String> categories,
        Map<String, List<Point>> series,
        int skipped,
        boolean truncated) {
    private static final int MOST_CATEGORIES = 60;
    private static final int MOST_SERIES = 10;

    /** What a model asks of {@code chart_query}. */
    public record Order(
            @JsonPropertyDescription("One SELECT or WITH query, with a row for each point.")
            String query,

            Kind kind,

            @JsonPropertyDescription("The column along the bottom, or of a pie's labels.")
            String x,

            @JsonPropertyDescription("The column of numbers.")
            String y,

            @JsonPropertyDescription("A column that tells lines or colours apart.") @Nullable
            String series,

            @Size(max = 200) @Nullable String title) {}

    public enum Kind {
        BAR,
        LINE,
        SCATTER,
        PIE,
        STACKED_BAR;

        boolean isBars() {
            return this == BAR || this == STACKED_BAR;
        }
    }

    /** On an axis of time, x counts milliseconds to the clock's reading as if that were UTC. */
    public enum Axis {
        LABELS,
        NUMBERS,
        TIME
    }

    /** A point, with its two values as the query gave them. */
    public record Point(double x, double y, String xText, String yText) {
        LocalDateTime time() {
            return LocalDateTime.ofInstant(Instant.ofEpochMilli((long) x), ZoneOffset.UTC);
        }
    }

    public static Optional<Plot> read(Order request, Rows rows, int mostRows) throws SQLException {
        int x = column(rows, "x", request.x());
        int y = column(rows, "y", request.y());
        int split = request.series() == null ? -1 : column(rows, "series", request.series());
        Axis axis = request.kind.isBars() || request.kind == Kind.PIE
                ? Axis.LABELS
                : switch (ValueKind.of(rows.columns().get(x).type())) {
                    case INTEGER, DECIMAL, FLOAT -> Axis.NUMBERS;
                    case DATE, TIMESTAMP -> Axis.TIME;
                    default -> Axis.LABELS;
                };
        List<String> categories = new ArrayList<>();
        Map<String, List<Point>> series = new LinkedHashMap<>();
        int skipped = 0;
        int count = 0;
        while (rows.next() && ++count <= mostRows) {
            String across = Cells.line(requireNonNullElse(rows.value(x), "NULL"), 200);
            String up = rows.value(y);
            double position = axis == Axis.LABELS
                    ? index(categories, across)
                    : axis == Axis.TIME ? millis(across) : number(across);
            if (up != null && Double.isNaN(number(up)) && !up.matches("(?i)nan|-?inf(inity)?")) {
                throw invalid("y: expected a column of numbers, got '" + Cells.line(up, 40) + "'.");
            }
            if (up == null || !Double.isFinite(position) || !Double.isFinite(number(up))) {
                skipped++;
                continue;
            }
            String name = split < 0 ? request.y() : Cells.line(requireNonNullElse(rows.value(split), "NULL"), 200);
            series.computeIfAbsent(name, unknown -> new ArrayList<>()).add(new Point(position, number(up), across, up));
            if (series.size() > MOST_SERIES) {
                throw invalid("series: a chart holds " + MOST_SERIES
                        + " at most. Keep the largest, and sum the rest as one.");
            }
        }
        if (series.isEmpty()) {
            return Optional.empty();
        }
        if ((request.kind != Kind.SCATTER || axis == Axis.LABELS)
                && series.values().stream()
                        .anyMatch(points ->
                                points.stream().map(Point::xText).distinct().count() < points.size())) {
            throw invalid("query: several rows have the same x. Aggregate with GROUP BY, or name a series.");
        }
        requireParts(request, series, count > mostRows);
        return Optional.of(new Plot(request, axis, categories, series, skipped, count > mostRows));
    }

    /** A pie and a stack show parts of a whole, so each part must be there and none negative. */
    private static void requireParts(Order request, Map<String, List<Point>> series, boolean truncated) {
        if (request.kind != Kind.PIE && request.kind != Kind.STACKED_BAR) {
            return;
        }
        List<Point> points = series.values().stream().flatMap(List::stream).toList();
        if (truncated) {
            throw invalid(
                    "query: it gave more rows than a chart holds, so the parts would not add up. Aggregate or filter.");
        }
        if (points.stream().anyMatch(point -> point.y < 0) || points.stream().allMatch(point -> point.y == 0)) {
            throw invalid("y: parts of a whole cannot be negative, or all zero. Draw these as a bar chart.");
        }
        if (request.kind == Kind.PIE
                ? (request.series != null || points.size() > MOST_SERIES)
                : request.series == null) {
            throw invalid(
                    request.kind == Kind.PIE
                            ? "A pie has no series, and at most " + MOST_SERIES
                                    + " slices. Keep the largest, and sum the rest as one."
                            : "series: a stacked bar needs the column that tells its parts apart.");
        }
    }

    /** What the picture shows, for a model that cannot see it. */
    public String summary() {
        List<Point> points = series.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingDouble(Point::y))
                .toList();
        Function<Point, String> shown = point -> Cells.line(point.yText, 40) + " at " + Cells.line(point.xText, 60);
        return "A " + request.kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " chart of "
                + Cells.line(request.y, 60) + " by "
                + Cells.line(request.x, 60) + ": "
                + Words.count(points.size(), "point")
                + (request.series == null ? "" : " in " + series.size() + " series")
                + ", from " + shown.apply(points.get(0)) + " up to " + shown.apply(points.get(points.size() - 1)) + "."
                + (skipped == 0 ? "" : " Left out: " + Words.count(skipped, "row") + " without a value.")
                + (truncated ? " Only the first rows are drawn; more matched. Aggregate or filter." : "");
    }

    private static int column(Rows rows, String field, String name) {
        List<String> names = rows.columns().stream().map(ResultColumn::name).toList();
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> invalid(field + ": expected a column of the result ("
                        + Cells.line(String.join(", ", names), 500) + "), got '" + Cells.line(name, 60) + "'."));
    }

    private static int index(List<String> categories, String label) {
        if (!categories.contains(label)) {
            categories.add(label);
        }
        if (categories.size() > MOST_CATEGORIES) {
            throw invalid("x: more than " + MOST_CATEGORIES
                    + " labels cannot be read. Keep the largest, or draw dates or numbers as a line.");
        }
        return categories.indexOf(label);
    }

    private static double number(String text) {
        try {
            return new BigDecimal(text).doubleValue();
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static double millis(String text) {
        try {
            String clock = text.length() == 10
                    ? text + "T00:00:00"
                    : text.substring(0, Math.min(text.length(), 19)).replace(' ', 'T');
            return (double) LocalDateTime.parse(clock).toInstant(ZoneOffset.UTC).toEpochMilli();
        } catch (DateTimeParseException e) {
            return Double.NaN;
        }
    }

    private static CallException invalid(String message) {
        return new CallException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
