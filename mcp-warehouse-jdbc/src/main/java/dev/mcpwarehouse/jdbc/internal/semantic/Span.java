package dev.mcpwarehouse.jdbc.internal.semantic;

import dev.mcpwarehouse.jdbc.internal.text.Words;

/** A number of periods, such as seven days. */
public record Span(int count, Grain unit) {
    private static final int LONGEST = 1_000_000;

    public Span {
        if (count < -LONGEST || count > LONGEST) {
            throw new IllegalArgumentException("A window has up to " + LONGEST + " periods.");
        }
    }

    @Override
    public String toString() {
        return Words.count(count, unit.suffix());
    }
}
