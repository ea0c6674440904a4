package dev.mcpwarehouse.config;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.jdbc.metric.Metric;
import java.time.Period;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The agreed definitions of figures. */
final class MetricsSection {
    private static final Pattern WINDOW = Pattern.compile("(?i)(\\d{1,5}) *(day|week|month|quarter|year)s?");

    private MetricsSection() {}

    static List<Metric> read(Map<String, Value> entries) {
        return entries.entrySet().stream()
                .map(entry -> entry.getValue().section(section -> metric(entry.getKey(), section, entries.keySet())))
                .toList();
    }

    private static Metric metric(String name, Section section, Set<String> all) {
        Metric.Builder metric = Metric.named(name).description(text(section, "description"));
        Optional<Value> inputs = section.get("metrics");
        metric.aggregate(text(section, "table"), inputs.isPresent() ? "" : text(section, "expression"));
        inputs.ifPresent(list -> metric.derived(
                text(section, "expression"),
                list.items().stream().map(item -> input(item, all)).toArray(Metric.Input[]::new)));
        section.get("where").ifPresent(value -> metric.where(value.text()));
        section.get("time").ifPresent(value -> metric.time(value.text()));
        section.get("dimensions").ifPresent(value -> value.eachInto(metric::dimensions));
        if (Stream.of("numerator", "denominator").map(section::get).toList().stream()
                .anyMatch(Optional::isPresent)) {
            metric.ratio(
                    other(section.require("numerator", "revenue"), all),
                    other(section.require("denominator", "orders"), all));
        }
        if (Stream.of("cumulative", "window", "grain_to_date", "period_agg").map(section::get).toList().stream()
                .anyMatch(Optional::isPresent)) {
            metric.cumulative(accumulation(section, all));
        }
        section.rejectUnknown();
        return metric.build();
    }

    private static Metric.Input input(Value item, Set<String> all) {
        if (item.isScalar()) {
            return Metric.Input.of(other(item, all));
        }
        return item.section(section -> {
            Metric.Input input = Metric.Input.of(other(section.require("name", "revenue"), all));
            input = section.get("alias").map(Value::text).map(input::as).orElse(input);
            input = section.get("offset_window")
                    .map(MetricsSection::window)
                    .map(input::earlierBy)
                    .orElse(input);
            return section.get("offset_to_grain")
                    .map(value -> choice(value, Metric.Grain.values()))
                    .map(input::atStartOf)
                    .orElse(input);
        });
    }

    private static Metric.Accumulation accumulation(Section section, Set<String> all) {
        Metric.Accumulation running = Metric.Accumulation.of(other(section.require("cumulative", "revenue"), all));
        running = section.get("window")
                .map(MetricsSection::window)
                .map(running::over)
                .orElse(running);
        running = section.get("grain_to_date")
                .map(value -> choice(value, Metric.Grain.values()))
                .map(running::sinceStartOf)
                .orElse(running);
        return section.get("period_agg")
                .map(value -> choice(value, Metric.PeriodAgg.values()))
                .map(running::showing)
                .orElse(running);
    }

    private static Period window(Value value) {
        Matcher window = WINDOW.matcher(value.text().strip());
        if (!window.matches()) {
            throw value.error("Expected a number of days, weeks, months, quarters or years, like 7 days.");
        }
        int count = Integer.parseInt(window.group(1));
        return switch (window.group(2).toLowerCase(Locale.ROOT)) {
            case "day" -> Period.ofDays(count);
            case "week" -> Period.ofWeeks(count);
            case "month" -> Period.ofMonths(count);
            case "quarter" -> Period.ofMonths(3 * count);
            default -> Period.ofYears(count);
        };
    }

    private static <E extends Enum<E>> E choice(Value value, E[] choices) {
        return Stream.of(choices)
                .filter(each -> each.name().equalsIgnoreCase(value.text().strip()))
                .findFirst()
                .orElseThrow(() -> value.error("Expected one of "
                        + Stream.of(choices)
                                .map(Enum::name)
                                .collect(joining(", "))
                                .toLowerCase(Locale.ROOT) + "."));
    }

    private static String other(Value name, Set<String> all) {
        if (!all.contains(name.text().strip())) {
            throw name.error("Expected the name of a metric in this file.");
        }
        return name.text();
    }

    private static String text(Section section, String key) {
        return section.get(key).map(Value::text).orElse("");
    }
}
