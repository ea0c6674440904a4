package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.metric.Metrics;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.SavedRequest;
import dev.mcpwarehouse.jdbc.internal.semantic.Source;
import dev.mcpwarehouse.jdbc.internal.semantic.Template;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.CsvText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** Metrics as a model reads them. A list keeps to a budget, by saying less of each metric the more there are. */
final class MetricText {
    private static final int LONGEST_TEXT = 500;
    private static final int SHORT_TEXT = 80;

    /** In characters. Names split into short tokens, and this many stay under 2,000. */
    private static final int BUDGET = 4_000;

    /** So many metrics from YAML or Java are always listed whole. */
    private static final int FEW = 50;

    private static final int MOST_SAVED = 10;

    private final Metrics metrics;

    MetricText(Metrics metrics) {
        this.metrics = metrics;
    }

    /** The metrics as CSV, and the notes that go with it and end in the last argument. */
    String list(List<Definition> listed, List<SavedRequest> saved, int room, String last) {
        boolean few = listed.size() <= FEW && listed.stream().allMatch(MetricText::isDeclared);
        int budget = Math.min(room, BUDGET);
        List<String> notes = new ArrayList<>();
        if (!saved.isEmpty()) {
            notes.add(Cells.line(
                    saved.stream()
                            .limit(MOST_SAVED)
                            .map(SavedRequest::name)
                            .collect(joining(
                                    ", ",
                                    "Saved queries: ",
                                    saved.size() > MOST_SAVED ? " and more, which search finds." : ".")),
                    LONGEST_TEXT));
        }
        Optional<CsvText> whole = table(
                List.of("metric", "description", "definition", "time", "dimensions"),
                listed,
                this::row,
                few ? room : budget);
        if (whole.isPresent()) {
            notes.add(last);
            return whole.get().finish(notes);
        }
        String advice =
                "Pass search to find a metric by its meaning, and metric for one's definition and dimensions. " + last;
        Optional<CsvText> described = table(
                List.of("metric", "description"),
                listed,
                metric -> List.of(metric.name, Cells.line(about(metric), SHORT_TEXT)),
                budget);
        CsvText csv = described.orElseGet(() -> new CsvText(budget));
        long left = described.isPresent() || !csv.add(List.of("metric"))
                ? 0
                : listed.stream()
                        .dropWhile(metric -> csv.add(List.of(metric.name)))
                        .count();
        notes.add((left == 0 ? "" : left + " more are not shown. ") + advice);
        return csv.finish(notes);
    }

    private static Optional<CsvText> table(
            List<String> header, List<Definition> listed, Function<Definition, List<String>> row, int room) {
        CsvText csv = new CsvText(room);
        return Optional.of(csv)
                .filter(any -> csv.add(header) && listed.stream().allMatch(metric -> csv.add(row.apply(metric))));
    }

    private List<String> row(Definition metric) {
        return List.of(
                metric.name,
                Cells.line(about(metric), LONGEST_TEXT),
                Cells.line(definition(metric, true), LONGEST_TEXT),
                time(metric),
                String.join(" ", metrics.dimensions(metric)));
    }

    /** One metric, with those of its dimensions whose names hold one of some words, or all if there are none. */
    String describe(Definition metric, String words) {
        List<String> wanted = Stream.of(words.toLowerCase(Locale.ROOT).split("\\W+"))
                .filter(word -> !word.isEmpty())
                .toList();
        List<String> dimensions = metrics.dimensions(metric).stream()
                .filter(name -> wanted.isEmpty() || wanted.stream().anyMatch(name.toLowerCase(Locale.ROOT)::contains))
                .toList();
        StringJoiner shown = new StringJoiner(" ");
        long left = dimensions.stream()
                .dropWhile(name -> shown.length() < BUDGET && shown.add(name).length() > 0)
                .count();
        String periods = isDeclared(metric) || time(metric).equals("none")
                ? ""
                : Stream.concat(Stream.of("week", "month", "quarter", "year"), metrics.customGrains().stream())
                        .collect(joining(
                                ", __",
                                ", by " + metrics.usualGrain(metric).suffix()
                                        + " unless it ends in a period: __day, __",
                                ", or a part such as __extract_dow"));
        return Cells.visible("METRIC " + metric.name + "\n-- " + Cells.line(about(metric), LONGEST_TEXT)
                + "\nDefinition: " + Cells.line(definition(metric, true), LONGEST_TEXT)
                + "\nTime: " + time(metric) + periods
                + "\nDimensions: " + shown
                + (left == 0
                        ? ""
                        : "\n\n" + left + " more dimensions are not shown. List this metric with search to find one."));
    }

    /** One line for each metric over a table. */
    List<String> beside(Table table) {
        return metrics.all().stream()
                .filter(metric -> metrics.tables(metric).contains(table.name()))
                .map(metric -> isDeclared(metric)
                        ? Cells.line(
                                metric.name + " = " + definition(metric, false) + " -- " + about(metric), LONGEST_TEXT)
                        : Cells.line(metric.name + " -- " + about(metric), 2 * SHORT_TEXT))
                .toList();
    }

    /** The description, after the label if that says more than the name. */
    static String about(Definition metric) {
        String label = metric.about.label();
        String description = metric.about.description();
        return label.isEmpty()
                        || label.replace(' ', '_').equalsIgnoreCase(metric.name)
                        || label.equalsIgnoreCase(description)
                ? description
                : description.isEmpty() ? label : label + ": " + description;
    }

    private static boolean isDeclared(Definition metric) {
        return metric.measures.get(0).source() instanceof Source.Declared;
    }

    private static String time(Definition metric) {
        if (metric.measures.stream().anyMatch(measure -> measure.time() == null)) {
            return "none";
        }
        return isDeclared(metric)
                ? metric.measures.stream().map(Measure::time).distinct().collect(joining(" "))
                : "metric_time";
    }

    private static String definition(Definition metric, boolean withTable) {
        Formula formula = metric.formula;
        String text;
        if (formula instanceof Formula.Simple simple) {
            text = measure(simple.measure(), withTable);
        } else if (formula instanceof Formula.Ratio ratio) {
            text = input(ratio.numerator()) + " / " + input(ratio.denominator());
        } else if (formula instanceof Formula.Derived derived) {
            text = derived.sql()
                    + derived.inputs().stream()
                            .filter(input -> !input.alias().equalsIgnoreCase(input(input)))
                            .map(input -> "; " + input.alias() + " is " + input(input))
                            .collect(joining());
        } else if (formula instanceof Formula.Cumulative running) {
            text = input(running.input()) + ", cumulative "
                    + (running.window() != null
                            ? "over " + running.window()
                            : running.toDate() != null
                                    ? "since the start of the "
                                            + running.toDate().suffix()
                                    : "since ever");
        } else {
            Formula.Conversion conversion = (Formula.Conversion) formula;
            text = input(conversion.conversion()) + " after " + input(conversion.base()) + " of the same "
                    + conversion.entity() + (conversion.window() == null ? "" : " within " + conversion.window())
                    + (conversion.isRate() ? ", as a rate" : "");
        }
        return text + where(metric.filters);
    }

    private static String measure(Measure measure, boolean withTable) {
        Measure.Aggregate aggregate = measure.aggregate();
        Measure.NonAdditive edge = measure.nonAdditive();
        return (aggregate.kind() == Measure.Kind.WRITTEN
                        ? aggregate.sql()
                        : aggregate.kind().name().toLowerCase(Locale.ROOT) + "(" + aggregate.sql()
                                + (aggregate.percentile() == null
                                        ? ""
                                        : ", " + aggregate.percentile().fraction()) + ")")
                + (edge == null ? "" : " at the " + (edge.isLast() ? "last " : "first ") + edge.time())
                + (withTable ? " FROM " + measure.source().table().name() : "")
                + (measure.where() == null ? "" : " WHERE " + measure.where());
    }

    private static String input(Formula.Input input) {
        Formula.Offset offset = input.offset();
        String when = offset instanceof Formula.Offset.By by
                ? " " + by.span() + " earlier"
                : offset instanceof Formula.Offset.ByCustom by
                        ? " " + by.count() + " " + by.period().suffix() + " earlier"
                        : offset instanceof Formula.Offset.ToStart start
                                ? " at the start of the " + start.period().suffix()
                                : "";
        return input.metric().name + when + where(input.filters());
    }

    private static String where(List<Template> filters) {
        return filters.isEmpty()
                ? ""
                : filters.stream()
                        .map(filter -> filters.size() == 1 ? filter.toString() : "(" + filter + ")")
                        .collect(joining(" AND ", " WHERE ", ""));
    }
}
