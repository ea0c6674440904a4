package dev.mcpwarehouse.guard.internal.tree;

import org.jspecify.annotations.Nullable;

/** Where something stood in the caller's text. All places are equal, so that trees compare by what they say. */
public record Place(int start, int end) {
    /** The place of what the guard or the policy added. */
    public static final Place NONE = new Place(-1, -1);

    public boolean isKnown() {
        return start >= 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Place;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "";
    }
}
