package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import org.jspecify.annotations.Nullable;

/**
 * An item as one measure computes it.
 *
 * @param isClock whether it is the measure's own time, which windows and offsets move
 * @param calendar what gives a custom period
 */
record Key(
        Attribute attribute,
        boolean isClock,
        @Nullable TimeCut cut,
        @Nullable Calendar calendar) {
    static Key plain(Attribute attribute) {
        return new Key(attribute, false, null, null);
    }

    ValueKind kind() {
        return cut instanceof Grain grain
                ? TimeSql.kind(grain)
                : calendar != null
                        ? requireNonNull(calendar.period()).kind()
                        : cut != null ? ValueKind.INTEGER : attribute.kind();
    }
}
