package dev.mcpwarehouse.guard.internal.caution;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column of a {@link Source}, or something that is computed from such columns. */
final class Value {
    final @Nullable Source source;
    final String name;

    /** The columns that it is computed from. */
    final Set<Value> columns = new LinkedHashSet<>();

    /** Those of them whose values it takes, and does not only test. */
    final Set<Value> amounts = new LinkedHashSet<>();

    /** Whether it is folded from many rows, as a group's or a subquery's maximum is. */
    boolean isFolded;

    Value(Source source, String name) {
        this.source = source;
        this.name = name;
        columns.add(this);
        amounts.add(this);
    }

    /** A constant, until it takes an input. */
    Value() {
        source = null;
        name = "";
    }

    void take(Value input, boolean asAmount) {
        columns.addAll(input.columns);
        if (asAmount) {
            amounts.addAll(input.amounts);
        }
        isFolded |= input.isFolded;
    }

    Set<Source> sources() {
        Set<Source> sources = new LinkedHashSet<>();
        columns.forEach(column -> sources.add(requireNonNull(column.source)));
        return sources;
    }
}
