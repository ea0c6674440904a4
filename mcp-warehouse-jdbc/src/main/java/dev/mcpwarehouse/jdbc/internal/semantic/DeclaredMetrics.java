package dev.mcpwarehouse.jdbc.internal.semantic;

import dev.mcpwarehouse.jdbc.metric.Metric;
import java.time.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns the metrics of YAML and Java into definitions. */
public final class DeclaredMetrics {
    private final Map<String, Metric> metrics = new HashMap<>();
    private final Resolver resolver =
            new Resolver(name -> Optional.ofNullable(metrics.get(name)).map(this::define));

    private DeclaredMetrics() {}

    /** Throws {@link IllegalArgumentException} for what is wrong whatever the catalog holds. */
    public static List<Definition> of(List<Metric> declared) {
        DeclaredMetrics all = new DeclaredMetrics();
        for (Metric metric : declared) {
            if (all.metrics.put(metric.name().toLowerCase(Locale.ROOT), metric) != null) {
                throw new IllegalArgumentException("Two metrics are named " + metric.name() + ".");
            }
        }
        return declared.stream()
                .map(metric -> {
                    try {
                        return all.named(metric.name());
                    } catch (IllegalArgumentException e) {
                        throw new IllegalArgumentException(
                                "The metric " + metric.name() + " cannot be used. " + e.getMessage(), e);
                    }
                })
                .toList();
    }

    private Definition named(String name) {
        return resolver.get(name.toLowerCase(Locale.ROOT));
    }

    private Definition define(Metric metric) {
        return new Definition(
                new Definition.About(metric.name(), "", metric.description(), false), formula(metric), List.of(), null);
    }

    private Formula formula(Metric metric) {
        if (!metric.sides().isEmpty()) {
            return new Formula.Ratio(
                    Formula.Input.of(named(metric.sides().get(0))),
                    Formula.Input.of(named(metric.sides().get(1))));
        }
        if (!metric.inputs().isEmpty()) {
            return new Formula.Derived(
                    metric.derived(), metric.inputs().stream().map(this::input).toList());
        }
        if (metric.accumulation().isPresent()) {
            Metric.Accumulation running = metric.accumulation().get();
            return new Formula.Cumulative(
                    Formula.Input.of(named(running.metric())),
                    running.window().map(DeclaredMetrics::span).orElse(null),
                    running.grainToDate()
                            .map(grain -> Grain.valueOf(grain.name()))
                            .orElse(null),
                    Formula.Reduction.valueOf(running.periodAgg().name()));
        }
        return new Formula.Simple(
                new Measure(
                        new Source.Declared(new Relation("", metric.table()), metric.name(), metric.dimensions()),
                        new Measure.Aggregate(Measure.Kind.WRITTEN, metric.expression(), null),
                        metric.time().orElse(null),
                        metric.where().orElse(null),
                        null),
                false,
                null);
    }

    private Formula.Input input(Metric.Input input) {
        return new Formula.Input(
                named(input.metric()),
                input.alias(),
                List.of(),
                input.offsetWindow()
                        .<Formula.Offset>map(window -> new Formula.Offset.By(span(window)))
                        .or(() -> input.offsetToGrain()
                                .map(grain -> new Formula.Offset.ToStart(Grain.valueOf(grain.name()))))
                        .orElse(null));
    }

    @SuppressWarnings("JavaPeriodGetDays") // A window has days or months, and never both.
    private static Span span(Period window) {
        return window.getDays() > 0
                ? new Span(window.getDays(), Grain.DAY)
                : new Span((int) Math.min(window.toTotalMonths(), Integer.MAX_VALUE), Grain.MONTH);
    }
}
