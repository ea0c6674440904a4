package dev.mcpwarehouse.guard.internal.lex;

import dev.mcpwarehouse.guard.internal.tree.Place;

/**
 * One token.
 *
 * @param text a word as it was typed, a quoted name without its quotes, a literal as it will be sent, or a parameter's name
 * @param key a word in ASCII lower case, or a symbol; empty for the other kinds, so that none can pass for a keyword
 */
public record Token(Kind kind, String text, String key, Place place) {
    /** What a token is. */
    public enum Kind {
        WORD,
        QUOTED,
        STRING,
        NUMBER,
        PARAMETER,
        /** {@code #1} or {@code $1}. */
        ORDINAL,
        OPERATOR,
        PUNCTUATION,
        /** Digits that run into letters. Only a BigQuery table's name may hold them. */
        DIGITS_AND_LETTERS,
        /** Every place past the text. */
        END
    }

    public boolean is(String wordOrSymbol) {
        return key.equals(wordOrSymbol);
    }

    public boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED;
    }

    public int start() {
        return place.start();
    }

    public int end() {
        return place.end();
    }
}
