package dev.mcpwarehouse.guard;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Author;
import dev.mcpwarehouse.guard.internal.lex.Lexer;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.lex.Tokens;
import dev.mcpwarehouse.guard.internal.lex.WordLists;
import dev.mcpwarehouse.guard.internal.parse.Parser;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What an engine may need to know of SQL that the guard has admitted, so that it need not read SQL itself. */
public final class SqlText {
    private SqlText() {}

    /**
     * Returns SQL with text in the place of each parameter, in order. The function is given {@code ?} or a parameter's name, and must
     * quote what it returns. The SQL of a dialect in which {@code ?} is an operator can hold only named ones.
     *
     * @throws IllegalArgumentException if the SQL cannot be split into tokens
     */
    public static String fill(String sql, Dialect dialect, UnaryOperator<String> values) {
        try {
            StringBuilder text = new StringBuilder();
            int copied = 0;
            for (Token token : Lexer.lex(sql, dialect, Author.GUARD).all()) {
                if (token.kind() == Token.Kind.PARAMETER) {
                    text.append(sql, copied, token.start()).append(values.apply(token.text()));
                    copied = token.end();
                }
            }
            return text.append(sql, copied, sql.length()).toString();
        } catch (Refusal unreadable) {
            throw new IllegalArgumentException(unreadable.verdict(sql).message(), unreadable);
        }
    }

    /**
     * Returns an expression without its comments, and with other text in the place of some of its words. The function is given each
     * operator, and each name that is neither qualified nor called. It returns the text to put there, or nothing.
     *
     * @throws IllegalArgumentException if the SQL cannot be split into tokens, or its brackets do not pair
     */
    public static String replace(String sql, Dialect dialect, Function<String, Optional<String>> replacement) {
        try {
            Tokens tokens = Lexer.lex(sql, dialect, Author.GUARD);
            StringBuilder text = new StringBuilder();
            for (int i = 0; tokens.get(i).kind() != Token.Kind.END; i++) {
                Token token = tokens.get(i);
                boolean offered = token.kind() == Token.Kind.OPERATOR
                        || (token.isName()
                                && !tokens.get(i - 1).is(".")
                                && !tokens.get(i + 1).is(".")
                                && !tokens.get(i + 1).is("("));
                text.append(i > 0 && token.start() > tokens.get(i - 1).end() ? " " : "")
                        .append((offered ? replacement.apply(token.text()) : Optional.<String>empty())
                                .orElse(sql.substring(token.start(), token.end())));
            }
            return text.toString();
        } catch (Refusal unreadable) {
            throw new IllegalArgumentException(unreadable.verdict(sql).message(), unreadable);
        }
    }

    /** Returns the limit of a query that can stop after so many rows for all its text says: one SELECT without calls, subqueries or an offset. */
    public static OptionalLong firstRows(String sql, Dialect dialect) {
        try {
            Query.Statement statement = Query.Statement.of(Parser.query(sql, dialect, Author.GUARD));
            Clause limit = Clause.find(statement.tail(), Clause.Kind.LIMIT);
            boolean plain = statement.ctes().isEmpty()
                    && Clause.find(statement.tail(), Clause.Kind.OFFSET) == null
                    && statement.body() instanceof Query.Select select
                    && select.options().isEmpty()
                    && !select.contains(node ->
                            node instanceof Expr.Call || node instanceof Expr.Subquery || node instanceof From.Derived);
            return plain
                            && limit != null
                            && limit.items().size() == 1
                            && limit.items().get(0) instanceof Expr.Literal rows
                            && rows.count() >= 0
                    ? OptionalLong.of(rows.count())
                    : OptionalLong.empty();
        } catch (Refusal unreadable) {
            return OptionalLong.empty();
        }
    }

    /**
     * Returns whether a SELECT has one item, with no alias, that folds its rows into one figure. A function that is not built in may
     * be an aggregate, and is taken for one.
     */
    public static boolean isOneFigure(String sql, Dialect dialect) {
        try {
            return Query.Statement.of(Parser.query(sql, dialect, Author.GUARD)).body() instanceof Query.Select select
                    && select.items().size() == 1
                    && select.items().get(0).aliases().isEmpty()
                    && folds(select.items().get(0), dialect);
        } catch (Refusal unreadable) {
            return false;
        }
    }

    private static boolean folds(Node node, Dialect dialect) {
        if (node instanceof Expr.Call call
                && (WordLists.isAggregate(call.function())
                        || Stream.of(Vocabulary.FUNCTIONS, Vocabulary.KEYWORDS)
                                .noneMatch(list -> dialect.words(list).contains(call.function())))
                && call.suffixes().stream()
                        .noneMatch(suffix -> suffix.contains(
                                part -> part instanceof Word word && word.text().equals("OVER")))) {
            return true;
        }
        return !(node instanceof Expr.Subquery) && node.children().stream().anyMatch(child -> folds(child, dialect));
    }
}
