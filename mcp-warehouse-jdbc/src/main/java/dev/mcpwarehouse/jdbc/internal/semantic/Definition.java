package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A metric. It holds the metrics that it is made from, so there can be no cycle. Two are equal only if they are the same. */
public final class Definition {
    /** How many aggregates one metric, or one request, may take. */
    public static final int MOST_PARTS = 100;

    /** How deeply metrics may be made from others. */
    public static final int DEEPEST = 30;

    /** What people and models are told of a metric. A private one serves only as a part of others. */
    public record About(String name, String label, String description, boolean isPrivate) {}

    public final String name;
    public final About about;
    public final Formula formula;
    public final List<Template> filters;

    /** The period of {@code metric_time} where a request names none. */
    public final @Nullable Grain grain;

    /** The measures whose dimensions it can be grouped by. */
    public final List<Measure> measures;

    private final int parts;
    private final int depth;

    public Definition(About about, Formula formula, List<Template> filters, @Nullable Grain grain) {
        name = about.name;
        this.about = about;
        this.formula = formula;
        this.filters = List.copyOf(filters);
        this.grain = grain;
        measures = formula instanceof Formula.Simple simple
                ? List.of(simple.measure())
                : formula instanceof Formula.Conversion conversion
                        ? conversion.base().metric().measures
                        : formula.inputs().stream()
                                .flatMap(input -> input.metric().measures.stream())
                                .distinct()
                                .toList();
        parts = Math.max(
                1,
                formula.inputs().stream()
                        .mapToInt(input -> input.metric().parts)
                        .sum());
        depth = 1
                + formula.inputs().stream()
                        .mapToInt(input -> input.metric().depth)
                        .max()
                        .orElse(0);
        if (parts > MOST_PARTS || depth > DEEPEST) {
            throw new IllegalArgumentException(
                    "It is made of more than " + MOST_PARTS + " aggregates, or nests more than " + DEEPEST + " deep.");
        }
    }
}
