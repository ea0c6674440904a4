package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Expr;

/** A family of the grammar's rules. Each method reads the rule in its comment, and one that may return null reads it only if it is there. */
abstract class Rules {
    final Parser parser;
    final Cursor in;
    final Dialect dialect;

    Rules(Parser parser) {
        this.parser = parser;
        in = parser.in;
        dialect = parser.dialect;
    }

    final Expr expression() {
        return parser.operators.expression(Expr.Rank.OR);
    }

    /** An expression that stops before a comparison, IN, AND and their like. */
    final Expr value() {
        return parser.operators.expression(Expr.Rank.OTHER);
    }

    final Expr.Literal string() {
        return in.literal(Token.Kind.STRING, "a string");
    }

    final Expr.Literal number() {
        return in.literal(Token.Kind.NUMBER, "a number");
    }

    final boolean isReserved(Token token) {
        return dialect.words(Vocabulary.RESERVED).contains(token.key());
    }
}
