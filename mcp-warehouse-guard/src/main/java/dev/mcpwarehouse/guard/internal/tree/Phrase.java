package dev.mcpwarehouse.guard.internal.tree;

import java.util.List;
import java.util.function.Predicate;

/**
 * Parts in a row.
 *
 * @param tight whether they are printed without spaces, as in {@code ARRAY[1]}
 */
public record Phrase(List<Node> parts, boolean tight) implements Expr {
    public static final Phrase EMPTY = of();

    public static Phrase of(Node... parts) {
        return new Phrase(List.of(parts), false);
    }

    public static Phrase tight(Node... parts) {
        return new Phrase(List.of(parts), true);
    }

    /** Returns whether one of the phrase's own words passes a test. */
    public boolean hasWord(Predicate<String> test) {
        return parts.stream().anyMatch(part -> part instanceof Word word && test.test(word.text()));
    }

    @Override
    public Node map(Mapper children) {
        return new Phrase(children.all(parts), tight);
    }
}
