package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.lex.Tokens;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A position among the tokens. A phrase is keywords or symbols in lower case, with single spaces between them. */
final class Cursor {
    private static final Set<String> ENDS_LIST = Set.of(
            ")",
            "]",
            "}",
            "from",
            "for",
            "where",
            "group",
            "having",
            "qualify",
            "window",
            "order",
            "limit",
            "union",
            "intersect",
            "except",
            "using",
            "|>",
            "select");

    /** A subquery takes two levels. They fit in a stack of 512 KB. */
    private static final int MAX_RECURSION = 170;

    final Tokens tokens;
    private final Dialect dialect;
    private int at;
    private int depth;

    Cursor(Tokens tokens, Dialect dialect) {
        this.tokens = tokens;
        this.dialect = dialect;
    }

    Token peek() {
        return tokens.get(at);
    }

    Token peek(int ahead) {
        return tokens.get(at + ahead);
    }

    /** Returns how far ahead the token lies that follows another, or the bracket that the other opens. */
    int past(int ahead) {
        return tokens.after(at + ahead) - at;
    }

    int index() {
        return at;
    }

    Token next() {
        return tokens.get(at++);
    }

    /** Returns the place from an offset to the end of the last token that was read. */
    Place since(int start) {
        return new Place(start, peek(-1).end());
    }

    /** Returns whether the dialect has the form that a keyword starts. */
    boolean has(String keyword) {
        return dialect.words(Vocabulary.KEYWORDS).contains(keyword);
    }

    boolean sees(String phrase) {
        return length(0, phrase) > 0;
    }

    /** Returns how many tokens a phrase takes up some way ahead, or 0 if it does not stand there. */
    int length(int ahead, String phrase) {
        // Most phrases that are tried differ in their first letter.
        String first = peek(ahead).key();
        return first.isEmpty() || phrase.isEmpty() || first.charAt(0) != phrase.charAt(0) ? 0 : match(ahead, phrase);
    }

    private int match(int ahead, String phrase) {
        int count = 0;
        int from = 0;
        while (from < phrase.length()) {
            String key = peek(ahead + count++).key();
            int to = from + key.length();
            if (key.isEmpty() || !phrase.startsWith(key, from) || (to < phrase.length() && phrase.charAt(to) != ' ')) {
                return 0;
            }
            from = to + 1;
        }
        return count;
    }

    /** Returns whether a phrase stands here, and the dialect has the form that its first word starts. */
    boolean seesForm(String phrase) {
        return sees(phrase) && has(peek().key());
    }

    boolean take(String phrase) {
        int length = length(0, phrase);
        at += length;
        return length > 0;
    }

    /** Reads the first of some phrases that stands here. */
    @Nullable
    Word any(String... phrases) {
        int start = peek().start();
        for (String phrase : phrases) {
            if (take(phrase)) {
                return new Word(phrase.toUpperCase(Locale.ROOT), since(start));
            }
        }
        return null;
    }

    /** The same, where the dialect has the form. */
    @Nullable
    Word form(String... phrases) {
        return has(peek().key()) ? any(phrases) : null;
    }

    /** Reads a word from a list. */
    @Nullable
    Word among(Set<String> words) {
        return words.contains(peek().key()) ? any(peek().key()) : null;
    }

    Word expect(String... phrases) {
        Word word = any(phrases);
        if (word == null) {
            throw expected(String.join(" or ", phrases).toUpperCase(Locale.ROOT).replace(" OR ", " or "));
        }
        return word;
    }

    /** Joins words into one, leaving out those that are missing. */
    static Word join(Word first, @Nullable Word... others) {
        StringBuilder text = new StringBuilder(first.text());
        for (Word other : others) {
            if (other != null) {
                text.append(' ').append(other.text());
            }
        }
        return new Word(text.toString(), first.place());
    }

    /** {@code item (, item)*} */
    <T> List<T> list(Supplier<? extends T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (takeComma());
        return items;
    }

    /** Reads a comma, and returns whether another item follows it. */
    boolean takeComma() {
        return take(",") && !(dialect.has(Syntax.TRAILING_COMMAS) && endsList());
    }

    private boolean endsList() {
        Token token = peek();
        return token.kind() == Token.Kind.END
                || (ENDS_LIST.contains(token.key())
                        && (!token.isName()
                                || dialect.words(Vocabulary.RESERVED).contains(token.key())));
    }

    /** {@code ( inside )} */
    <T> T bracketed(Supplier<T> inside) {
        expect("(");
        T value = inside.get();
        expect(")");
        return value;
    }

    /** {@code ( item (, item)* )} */
    Expr.Group group(Supplier<? extends Node> item) {
        expect("(");
        List<Node> items = list(item);
        close(")");
        return new Expr.Group('(', items);
    }

    /** Reads the bracket that ends a list. */
    void close(String bracket) {
        if (!take(bracket)) {
            throw expected("a comma or " + bracket);
        }
    }

    Expr.Literal literal(Token.Kind kind, String what) {
        if (peek().kind() != kind) {
            throw expected(what);
        }
        Token token = next();
        return new Expr.Literal(kind == Token.Kind.STRING, token.text(), token.place());
    }

    /** Counts one more level of the parser's recursion, which {@link #leave} ends. */
    void enter() {
        if (++depth > MAX_RECURSION) {
            throw Refusal.tooDeep();
        }
    }

    void leave() {
        depth--;
    }

    /** The refusal of the next token. */
    Refusal expected(String what) {
        return SyntaxErrors.at(this, what);
    }
}
