package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a metric is computed. */
public sealed interface Formula {
    /** The metrics that it is made from. */
    List<Input> inputs();

    /**
     * One measure.
     *
     * @param hasEveryPeriod whether periods without rows are listed too
     * @param fill what stands for NULL
     */
    record Simple(
            Measure measure,
            boolean hasEveryPeriod,
            @Nullable Long fill) implements Formula {
        @Override
        public List<Input> inputs() {
            return List.of();
        }
    }

    /** One metric divided by another. */
    record Ratio(Input numerator, Input denominator) implements Formula {
        @Override
        public List<Input> inputs() {
            return List.of(numerator, denominator);
        }
    }

    /** An expression in SQL over the aliases of other metrics. */
    record Derived(String sql, List<Input> inputs) implements Formula {}

    /** A simple metric over a window that ends with each day, or since the start of a period, or since ever. */
    record Cumulative(
            Input input, @Nullable Span window, @Nullable Grain toDate, Reduction reduction) implements Formula {
        public Cumulative {
            requirePositive(window);
            input.requireSimple();
        }

        @Override
        public List<Input> inputs() {
            return List.of(input);
        }
    }

    /** Which of a cumulative metric's daily values stands for a longer period. */
    enum Reduction {
        FIRST,
        LAST,
        AVERAGE
    }

    /**
     * Events that follow a base event of the same entity.
     *
     * @param same each dimension or entity of the base event, and the one of the conversion that must equal it
     */
    record Conversion(
            Input base,
            Input conversion,
            String entity,
            @Nullable Span window,
            Map<String, String> same,
            boolean isRate)
            implements Formula {
        public Conversion {
            requirePositive(window);
            if (base.requireSimple().measure.nonAdditive() != null
                    || conversion.requireSimple().measure.nonAdditive() != null) {
                throw new IllegalArgumentException(
                        "A conversion counts events, and one of its measures is non-additive.");
            }
        }

        @Override
        public List<Input> inputs() {
            return List.of(base, conversion);
        }
    }

    private static void requirePositive(@Nullable Span window) {
        if (window != null && window.count() < 1) {
            throw new IllegalArgumentException("Its window of " + window + " holds nothing.");
        }
    }

    /** A metric as a part of another. */
    record Input(
            Definition metric,
            String alias,
            List<Template> filters,
            @Nullable Offset offset) {
        public static Input of(Definition metric) {
            return new Input(metric, metric.name, List.of(), null);
        }

        public Simple requireSimple() {
            if (metric.formula instanceof Simple simple && offset == null) {
                return simple;
            }
            throw new IllegalArgumentException("Its input " + metric.name + " must be one aggregate over a table.");
        }
    }

    /** Which earlier time an input is taken from. */
    sealed interface Offset {
        /** So long ago. */
        record By(Span span) implements Offset {}

        /** So many periods of the team's own calendar ago. */
        record ByCustom(int count, TimeCut.Custom period) implements Offset {}

        /** The start of the period. */
        record ToStart(Grain period) implements Offset {}
    }
}
