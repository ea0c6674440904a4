package dev.mcpwarehouse.guard.internal.lex;

import dev.mcpwarehouse.guard.internal.tree.Place;
import java.util.List;

/** The tokens of one statement, with its brackets paired and their nesting known to be within bounds. */
public final class Tokens {
    private static final int MAX_NESTING = 80;

    private final String source;
    private final Token[] tokens;
    private final Token end;
    private final int[] partners;

    Tokens(String source, List<Token> tokens) {
        this.source = source;
        this.tokens = tokens.toArray(new Token[0]);
        int last = tokens.get(tokens.size() - 1).end();
        end = new Token(Token.Kind.END, "", "", new Place(last, last));
        partners = new int[tokens.size()];
        pair();
    }

    public String source() {
        return source;
    }

    public List<Token> all() {
        return List.of(tokens);
    }

    /** Returns a token, or one of kind {@code END} for an index outside the statement. */
    public Token get(int index) {
        return index >= 0 && index < tokens.length ? tokens[index] : end;
    }

    /** Returns the index of the next token at the same depth, stepping over a bracket's contents. */
    public int after(int index) {
        return index < partners.length ? Math.max(index, partners[index]) + 1 : index;
    }

    private void pair() {
        int[] open = new int[MAX_NESTING];
        int depth = 0;
        for (int i = 0; i < partners.length; i++) {
            Token token = tokens[i];
            char symbol = token.kind() == Token.Kind.PUNCTUATION ? token.key().charAt(0) : ' ';
            if ("([{".indexOf(symbol) >= 0) {
                if (depth == MAX_NESTING) {
                    throw Refusal.tooLarge(
                            "Brackets nest more than " + MAX_NESTING + " deep", "Flatten the query with WITH.");
                }
                open[depth++] = i;
            } else if (")]}".indexOf(symbol) >= 0) {
                if (depth == 0 || closer(open[depth - 1]) != symbol) {
                    throw Refusal.unsupported(
                            token.start(),
                            "This " + symbol + " closes nothing",
                            depth == 0
                                    ? "Expected an opening bracket before it."
                                    : "Expected " + closer(open[depth - 1]) + ".");
                }
                partners[open[--depth]] = i;
            }
        }
        if (depth > 0) {
            throw Refusal.unsupported(
                    get(open[depth - 1]).start(),
                    "This bracket is never closed",
                    "Expected " + closer(open[depth - 1]) + " before the end of the query.");
        }
    }

    private char closer(int opener) {
        return ")]}".charAt("([{".indexOf(get(opener).key()));
    }
}
