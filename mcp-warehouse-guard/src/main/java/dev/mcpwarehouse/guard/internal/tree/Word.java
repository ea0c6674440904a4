package dev.mcpwarehouse.guard.internal.tree;

/** Keywords in upper case, or a symbol. The text is the grammar's or the dialect's own, never the caller's. */
public record Word(String text, Place place) implements Expr {
    public static Word of(String text) {
        return new Word(text, Place.NONE);
    }

    public boolean is(String other) {
        return text.equals(other);
    }

    @Override
    public Node map(Mapper children) {
        return this;
    }
}
