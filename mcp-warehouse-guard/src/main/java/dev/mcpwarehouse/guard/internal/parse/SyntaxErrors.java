package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.internal.lex.Lexer;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.lex.WordLists;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import java.util.Locale;
import java.util.Set;

/** Words the refusal of a token that the grammar has no place for. Where the token shows what was meant, it says so. */
final class SyntaxErrors {
    static final Set<String> WRITES = Set.of("insert", "update", "delete", "merge");
    private static final Set<String> LOCKS = Set.of("update", "share", "key", "no");
    private static final Set<String> NAMES = Set.of("a name", "an expression");
    private static final String ONLY_READS = "Only one read-only SELECT can run here.";

    private SyntaxErrors() {}

    static Refusal at(Cursor in, String expected) {
        Token token = in.peek();
        Token next = in.peek(1);
        if (token.is("into")) {
            return notAQuery("INTO would write", ONLY_READS);
        } else if (WRITES.contains(token.key()) && next.isName()) {
            return notAQuery(upper(token) + " is not allowed", ONLY_READS);
        } else if ((token.is("for") && LOCKS.contains(next.key())) || in.sees("in share mode") || in.sees("lock in")) {
            return notAQuery(upper(token) + " " + upper(next) + " would lock rows", "Leave the clause out.");
        } else if (token.is("?") || (token.is(":") && next.isName() && next.start() == token.end())) {
            return Lexer.parameter(token.start());
        } else if (in.peek(-1).is("top") && token.kind() == Token.Kind.NUMBER) {
            return Refusal.unsupported(token.start(), "This database has no TOP", "End the query with LIMIT.");
        } else if (token.kind() == Token.Kind.END) {
            return Refusal.unsupported(token.start(), "The query ends too early", "Expected " + expected + ".");
        }
        return Refusal.unsupported(
                token.start(),
                "Cannot read the query at " + Refusal.excerpt(in.tokens.source().substring(token.start(), token.end())),
                "Expected " + expected + "."
                        + (NAMES.contains(expected) && WordLists.STRUCTURAL.contains(token.key())
                                ? " If it is a name, quote it."
                                : ""));
    }

    /** The refusal of text that starts as no query does. */
    static Refusal notAQuery(Token first) {
        return switch (first.key()) {
            case "show" -> notAQuery("SHOW is not a query", "Use list_tables, or describe_table for columns.");
            case "describe", "desc" -> notAQuery("DESCRIBE is not a query", "Use describe_table.");
            case "explain" ->
                notAQuery(
                        "EXPLAIN is not allowed",
                        "Send the SELECT itself: to run_sql for its rows, or to explain_sql, where that tool is offered, for its cost.");
            default ->
                notAQuery(
                        "A query cannot start with " + Refusal.excerpt(first.text()),
                        "Expected SELECT or WITH. " + ONLY_READS);
        };
    }

    private static Refusal notAQuery(String problem, String advice) {
        return Refusal.of(RefusalCode.NOT_A_QUERY, problem, advice);
    }

    private static String upper(Token word) {
        return word.key().toUpperCase(Locale.ROOT);
    }
}
