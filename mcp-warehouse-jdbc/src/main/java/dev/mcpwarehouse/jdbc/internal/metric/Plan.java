package dev.mcpwarehouse.jdbc.internal.metric;

import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a request comes to: aggregations that have the same keys, and the figures that are computed from them once they are merged. */
record Plan(List<Part> parts, List<Figure> figures) {
    /** The aggregates over one scan. */
    record Part(Scan scan, List<Output> outputs) {}

    /** An aggregate, and what stands for its NULL. */
    record Output(Measure.Aggregate aggregate, @Nullable Long fill) {}

    /** A value of each group. */
    sealed interface Figure {
        /** The outputs that it is computed from. */
        Stream<Slot> slots();
    }

    /** One output of one part. */
    record Slot(int part, int output) implements Figure {
        @Override
        public Stream<Slot> slots() {
            return Stream.of(this);
        }
    }

    /** A division that is NULL over zero. */
    record Quotient(Figure numerator, Figure denominator) implements Figure {
        @Override
        public Stream<Slot> slots() {
            return Stream.concat(numerator.slots(), denominator.slots());
        }
    }

    /** SQL over other figures, by their aliases in lower case. */
    record Expression(String sql, Map<String, Figure> inputs) implements Figure {
        @Override
        public Stream<Slot> slots() {
            return inputs.values().stream().flatMap(Figure::slots);
        }
    }
}
