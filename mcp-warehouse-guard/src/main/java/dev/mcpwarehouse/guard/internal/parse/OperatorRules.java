package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Operators, by precedence climbing. The ranks are the standard's. Where an engine's differ no harm follows, because the
 * printer keeps the caller's order and brackets, and the ranks of AND, OR and NOT, on which fences rely, are exact.
 */
final class OperatorRules extends Rules {
    private static final Set<String> COMPARISONS = Set.of("=", "==", "<>", "!=", "<", "<=", ">", ">=");
    private static final Set<String> SIGNS =
            Set.of("-", "+", "~", "!", "@", "!!", "|/", "||/", "@-@", "@@", "#", "?-", "?|");
    private static final Set<String> MATCHES = Set.of("like", "ilike", "rlike", "regexp", "glob");
    private static final Set<String> STARTS_OPERAND = Set.of(
            "(", "[", "{", "case", "cast", "not", "null", "true", "false", "exists", "array", "any", "all", "some",
            "binary");

    OperatorRules(Parser parser) {
        super(parser);
    }

    /** {@code prefixed (operator expression)*}, with no operator looser than a rank */
    Expr expression(Expr.Rank loosest) {
        in.enter();
        Expr left = prefixed();
        for (Expr.Rank rank = rank(); rank != null && rank.compareTo(loosest) >= 0; rank = rank()) {
            left = rank == Expr.Rank.COMPARISON ? comparison(left) : chain(left, rank);
        }
        in.leave();
        return left;
    }

    boolean startsOperand(Token token) {
        return switch (token.kind()) {
            case STRING, NUMBER, PARAMETER, ORDINAL -> true;
            default ->
                parser.names.isIdentifier(token) || STARTS_OPERAND.contains(token.key()) || SIGNS.contains(token.key());
        };
    }

    /** {@code (NOT | sign)* operand} */
    private Expr prefixed() {
        Token token = in.peek();
        if (token.is("not")) {
            return new Expr.Prefix(in.expect("not"), expression(Expr.Rank.NOT));
        }
        if (in.seesForm("operator (")) {
            return Phrase.of(qualifiedOperator(), expression(Expr.Rank.SUM));
        }
        boolean word = (token.is("binary") && isOperator(token))
                || (token.is("prior") && parser.clauses.inHierarchy)
                || in.seesForm("connect_by_root");
        if (SIGNS.contains(token.key()) || (word && startsOperand(in.peek(1)))) {
            return new Expr.Prefix(in.expect(token.key()), expression(Expr.Rank.SIGN));
        }
        return parser.operands.operand();
    }

    private boolean isOperator(Token word) {
        return dialect.words(Vocabulary.OPERATORS).contains(word.key());
    }

    /** Returns the rank of the operator that stands here, if one does. */
    private Expr.@Nullable Rank rank() {
        Token token = in.peek();
        if (token.kind() == Token.Kind.OPERATOR) {
            boolean logical = dialect.has(Syntax.LOGICAL_SYMBOLS);
            return switch (token.key()) {
                case "=>", "|>" -> null;
                case "!" ->
                    dialect.has(Syntax.LATERAL_VIEWS) && seesPredicate(1) ? Expr.Rank.COMPARISON : Expr.Rank.OTHER;
                case "||" -> logical ? Expr.Rank.OR : Expr.Rank.OTHER;
                case "&&" -> logical ? Expr.Rank.AND : Expr.Rank.OTHER;
                case "+", "-" -> Expr.Rank.SUM;
                case "*", "/", "//" -> Expr.Rank.PRODUCT;
                case "%" -> startsOperand(in.peek(1)) ? Expr.Rank.PRODUCT : null;
                case "^", "**" -> Expr.Rank.POWER;
                default -> COMPARISONS.contains(token.key()) ? Expr.Rank.COMPARISON : Expr.Rank.OTHER;
            };
        }
        return switch (token.key()) {
            case "or" -> Expr.Rank.OR;
            case "and" -> Expr.Rank.AND;
            case "xor" -> isOperator(token) ? Expr.Rank.XOR : null;
            case "div", "mod" -> isOperator(token) && startsOperand(in.peek(1)) ? Expr.Rank.PRODUCT : null;
            case "at" -> in.sees("at time zone") ? Expr.Rank.ZONE : null;
            case "operator" -> in.seesForm("operator (") ? Expr.Rank.OTHER : null;
            case "is" -> Expr.Rank.COMPARISON;
            case "isnull", "notnull", "overlaps" ->
                isReserved(token) || in.has(token.key()) ? Expr.Rank.COMPARISON : null;
            case "not" -> seesPredicate(1) || (in.sees("not null") && in.has("notnull")) ? Expr.Rank.COMPARISON : null;
            default -> token.kind() == Token.Kind.WORD && seesPredicate(0) ? Expr.Rank.COMPARISON : null;
        };
    }

    private boolean seesPredicate(int ahead) {
        Token token = in.peek(ahead);
        Token next = in.peek(ahead + 1);
        return switch (token.key()) {
            case "in", "between", "like" -> true;
            case "similar" -> next.is("to");
            case "sounds" -> next.is("like") && in.has("sounds");
            case "member" -> next.is("of") && in.has("member");
            default -> MATCHES.contains(token.key()) && (token.is("ilike") || isOperator(token)) && startsOperand(next);
        };
    }

    private Expr chain(Expr first, Expr.Rank rank) {
        List<Expr> operands = new ArrayList<>(List.of(first));
        List<Expr> operators = new ArrayList<>(1);
        do {
            operators.add(
                    in.sees("operator")
                            ? qualifiedOperator()
                            : in.expect("at time zone", in.peek().key()));
            operands.add(rank.compareTo(Expr.Rank.OTHER) >= 0 ? quantified(rank) : expression(rank.tighter()));
        } while (rank() == rank);
        return new Expr.Chain(rank, operands, operators);
    }

    /** {@code OPERATOR ( [schema .] symbol )} */
    Expr qualifiedOperator() {
        in.take("operator (");
        Name schema = in.peek().isName() ? parser.names.label() : null;
        if (schema != null) {
            in.expect(".");
        }
        Word symbol = symbol();
        in.expect(")");
        return new Expr.Operator(schema == null ? Name.of("pg_catalog", dialect) : schema, symbol);
    }

    Word symbol() {
        if (in.peek().kind() != Token.Kind.OPERATOR) {
            throw in.expected("an operator");
        }
        return in.expect(in.peek().key());
    }

    /** {@code (ANY | ALL | SOME) ( ... ) | expression} */
    private Expr quantified(Expr.Rank rank) {
        Word quantifier = in.peek(1).is("(") || in.peek(1).is("unnest") ? in.any("any", "all", "some") : null;
        return quantifier == null ? expression(rank.tighter()) : new Expr.Prefix(quantifier, parser.operands.operand());
    }

    /** {@code left (IS ... | [NOT] BETWEEN low AND high | [NOT] predicate right [ESCAPE character])} */
    Expr comparison(Expr left) {
        Word test = in.any("isnull", "notnull", "not null");
        if (test != null) {
            return new Expr.Postfix(left, test);
        }
        Word operator = in.any("is distinct from", "is not distinct from");
        if (operator == null && in.sees("is")) {
            return new Expr.Postfix(left, Cursor.join(in.expect("is not", "is"), test()));
        }
        if (operator == null) {
            Word not = in.take("!") ? Word.of("NOT") : in.any("not");
            Word predicate = in.expect(
                    "similar to", "sounds like", "member of", in.peek().key());
            operator = not == null ? predicate : Cursor.join(not, predicate);
        }
        if (operator.text().endsWith("BETWEEN")) {
            Word between = Cursor.join(operator, in.any("symmetric", "asymmetric"));
            Expr low = expression(Expr.Rank.COMPARISON);
            in.expect("and");
            return new Expr.Between(left, between, low, value());
        }
        Expr right = quantified(Expr.Rank.COMPARISON);
        Word escape = operator.text().endsWith("LIKE") || operator.text().endsWith(" TO") ? in.any("escape") : null;
        return escape == null
                ? new Expr.Chain(Expr.Rank.COMPARISON, List.of(left, right), List.of(operator))
                : new Expr.Chain(Expr.Rank.COMPARISON, List.of(left, right, value()), List.of(operator, escape));
    }

    /** What follows {@code IS [NOT]}. */
    private Word test() {
        Word json = in.any("json");
        if (json != null) {
            return Cursor.join(json, in.any("value", "array", "object", "scalar"), parser.json.uniqueKeys());
        }
        Word test = in.any(
                "null",
                "true",
                "false",
                "unknown",
                "document",
                "normalized",
                "nfc normalized",
                "nfd normalized",
                "nfkc normalized",
                "nfkd normalized");
        if (test == null) {
            throw in.expected("NULL, TRUE, FALSE or DISTINCT FROM");
        }
        return test;
    }
}
