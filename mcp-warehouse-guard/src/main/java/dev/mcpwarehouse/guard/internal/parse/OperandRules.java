package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Author;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What operators work on: constants, columns, CASE and stars, and the casts, subscripts and fields behind them. */
final class OperandRules extends Rules {
    private static final Set<String> CONSTANTS = Set.of(
            "null",
            "true",
            "false",
            "current_date",
            "current_time",
            "current_timestamp",
            "localtime",
            "localtimestamp");
    private static final Set<String> CONSTANTS_IF_RESERVED =
            Set.of("rownum", "_rowid_", "sysdate", "unknown", "utc_date", "utc_time", "utc_timestamp");

    OperandRules(Parser parser) {
        super(parser);
    }

    /** {@code primary (:: type | [ subscript ] | . field | : key | COLLATE name | !)*} */
    Expr operand() {
        Expr operand = primary();
        while (true) {
            Token next = in.peek(1);
            switch (in.peek().key()) {
                case "::" -> operand = new Expr.Cast(in.expect("::"), operand, parser.types.wholeType(), Phrase.EMPTY);
                case "[" -> operand = Phrase.tight(operand, parser.brackets.subscript());
                case "." -> operand = member(operand);
                case "collate" -> operand = Phrase.of(operand, in.expect("collate"), collation());
                default -> {
                    if (in.sees(":") && dialect.has(Syntax.COLON_PATHS) && (next.isName() || next.is("["))) {
                        operand = Phrase.tight(
                                operand,
                                in.expect(":"),
                                next.isName() ? parser.names.asTyped() : parser.brackets.subscript());
                    } else if (in.sees("? ::") && in.has("try_cast") && in.take("? ::")) {
                        operand = new Expr.Cast(Word.of("TRY_CAST"), operand, parser.types.wholeType(), Phrase.EMPTY);
                    } else if ((in.sees("at local") && in.has("operator"))
                            || (in.sees("( + )") && in.has("connect") && operand instanceof Expr.Column)) {
                        operand = new Expr.Postfix(
                                operand,
                                in.sees("at")
                                        ? in.expect("at local")
                                        : new Word("(+)", in.expect("( + )").place()));
                    } else if (in.sees("!") && dialect.has(Syntax.OPERATOR_RUNS)) {
                        operand = new Expr.Postfix(operand, in.expect("!"));
                    } else {
                        return operand;
                    }
                }
            }
        }
    }

    private Node collation() {
        if (in.peek().kind() == Token.Kind.STRING) {
            return string();
        }
        if (!parser.names.isIdentifier(in.peek()) && !in.sees("binary") && !in.sees("default")) {
            throw in.expected("the name of a collation");
        }
        Parts name = new Parts(parser.names.asTyped());
        while (in.peek(1).isName() && name.add(in.any("."))) {
            name.add(parser.names.asTyped());
        }
        return new Phrase(name.list(), true);
    }

    /** {@code value . (field | * | function ( ... ))} */
    private Expr member(Expr value) {
        if (value instanceof Expr.Star
                || (value instanceof Expr.Cast cast && cast.spelling().is("::"))
                || (value instanceof Expr.Literal literal && !literal.isString())) {
            throw in.expected("an operator, or brackets around the value before the dot");
        }
        in.next();
        if (in.sees("*")) {
            return star(value);
        } else if (in.peek().kind() == Token.Kind.ORDINAL && value instanceof Expr.Column table) {
            return ordinal(table.parts());
        } else if (in.peek(1).is("(")) {
            if (!dialect.has(Syntax.CHAINED_CALLS) && !dialect.has(Syntax.CHAINED_VALUES)) {
                throw in.expected("a field's name");
            }
            return parser.calls.call(value, List.of(parser.names.asTyped()));
        }
        return new Expr.Member(value, parser.names.member());
    }

    Expr primary() {
        Token token = in.peek();
        return switch (token.kind()) {
            case NUMBER -> number();
            case STRING -> strings();
            case PARAMETER -> new Expr.Parameter(token.text(), in.next().place());
            case ORDINAL -> ordinal(List.of());
            case WORD -> word(token);
            case QUOTED -> named();
            default ->
                switch (token.key()) {
                    case "(" -> parser.brackets.round();
                    case "[" -> parser.brackets.square();
                    case "{" -> parser.brackets.braces();
                    case "*" ->
                        in.length(1, "columns (") > 0 && in.has("columns")
                                ? Phrase.tight(in.expect("*"), named())
                                : star(null);
                    default -> throw in.expected("an expression");
                };
        };
    }

    /** {@code string+}, which is sent as one string */
    Expr.Literal strings() {
        Expr.Literal first = string();
        StringBuilder text = new StringBuilder(first.text());
        while (in.peek().kind() == Token.Kind.STRING) {
            String between =
                    in.tokens.source().substring(in.peek(-1).end(), in.peek().start());
            // An escape could run on into the next part, and PostgreSQL reads that part by the first one's prefix.
            String next = in.peek().text();
            boolean escapes = (next.contains("\\") && !dialect.has(Syntax.BACKSLASH_ESCAPES))
                    || text.substring(Math.max(0, text.length() - 10)).contains("\\");
            if (escapes || !next.startsWith("'") || !(between.contains("\n") || dialect.has(Syntax.ADJACENT_STRINGS))) {
                throw Refusal.unsupported(
                        in.peek().start(), "Two strings stand side by side", "Expected a comma or || between them.");
            }
            text.setLength(text.length() - 1);
            if (text.charAt(text.length() - 1) == '$' && next.startsWith("'{")) {
                throw in.expected("a comma or ||");
            }
            text.append(in.next().text().substring(1));
        }
        return new Expr.Literal(true, text.toString(), in.since(first.place().start()));
    }

    private Expr ordinal(List<Name> qualifier) {
        String text = in.next().text();
        return new Expr.Ordinal(qualifier, text.charAt(0), Integer.parseInt(text.substring(1)));
    }

    private Expr word(Token token) {
        String key = token.key();
        Token next = in.peek(1);
        boolean session = dialect.words(Vocabulary.SESSION_WORDS).contains(key)
                && (parser.author == Author.POLICY || parser.author == Author.DATABASE);
        if (session || CONSTANTS.contains(key) || (CONSTANTS_IF_RESERVED.contains(key) && isReserved(token))) {
            return next.is("(") ? parser.calls.call(null, List.of(parser.names.asTyped())) : in.expect(key);
        }
        Expr form = switch (key) {
            case "case" -> caseExpression();
            case "cast" -> next.is("(") ? parser.types.cast() : null;
            case "try_cast", "safe_cast" -> next.is("(") && in.has(key) ? parser.types.cast() : null;
            case "interval" -> parser.types.interval();
            case "exists" ->
                parser.queries.isBracketedAt(1) ? new Expr.Prefix(in.expect(key), parser.brackets.round()) : null;
            case "array" ->
                in.has(key) && (next.is("[") || parser.queries.isBracketedAt(1))
                        ? Phrase.tight(in.expect(key), primary())
                        : parser.types.constructor();
            case "struct", "range" -> parser.types.constructor();
            case "row" -> in.has(key) && next.is("(") ? Phrase.tight(in.expect(key), primary()) : null;
            case "map" -> next.is("{") ? Phrase.of(in.expect(key), primary()) : null;
            case "match" -> in.has(key) && (next.is("(") || next.isName()) ? match() : null;
            case "with" -> dialect.has(Syntax.CHAINED_VALUES) && next.is("(") ? withVariables() : null;
            case "collation" ->
                in.sees("collation for (") && in.has("operator")
                        ? Phrase.of(in.expect("collation for"), primary())
                        : null;
            default ->
                key.startsWith("_")
                                && in.has(key)
                                && (next.kind() == Token.Kind.STRING || next.kind() == Token.Kind.NUMBER)
                        ? Phrase.of(in.expect(key), primary())
                        : parser.reshapes.navigation();
        };
        return form != null ? form : named();
    }

    /** {@code type string | name (. name)* [( ... )]} */
    private Expr named() {
        Expr literal = parser.types.typedLiteral();
        if (literal != null) {
            return literal;
        }
        return parser.names.seesCall()
                ? parser.calls.call()
                : new Expr.Column(parser.names.dotted(parser.names.identifier("an expression")));
    }

    /** {@code CASE [operand] (WHEN expression THEN expression)+ [ELSE expression] END} */
    private Expr caseExpression() {
        in.next();
        Expr operand = in.sees("when") ? null : expression();
        List<Expr> whens = new ArrayList<>();
        List<Expr> thens = new ArrayList<>();
        in.expect("when");
        do {
            whens.add(expression());
            in.expect("then");
            thens.add(expression());
        } while (in.take("when"));
        Expr otherwise = in.take("else") ? expression() : null;
        if (!in.take("end")) {
            throw in.expected(otherwise == null ? "WHEN, ELSE or END" : "END");
        }
        return new Expr.Case(operand, whens, thens, otherwise);
    }

    /** {@code WITH ( (name AS expression ,)+ expression )} */
    private Expr withVariables() {
        List<Name> variables = new ArrayList<>();
        Phrase form = Phrase.tight(in.expect("with"), in.group(() -> {
            if (!in.peek().isName() || !in.peek(1).is("as")) {
                return expression();
            }
            variables.add(parser.names.label());
            return Phrase.of(Name.last(variables), in.expect("as"), expression());
        }));
        return new Expr.Lambda(variables, form, true);
    }

    /** {@code MATCH ( columns ) AGAINST ( value [mode] )} */
    private Expr match() {
        return Phrase.of(
                in.expect("match"),
                in.sees("(")
                        ? in.group(this::value)
                        : Expr.Group.round(in.list(
                                () -> new Expr.Column(parser.names.dotted(parser.names.identifier("a column"))))),
                in.expect("against"),
                in.group(() -> new Parts(
                                value(),
                                in.any("in natural language mode", "in boolean mode"),
                                in.any("with query expansion"))
                        .phrase()));
    }

    /** {@code * [ILIKE string] [(EXCLUDE | EXCEPT) columns] [REPLACE items] [RENAME items]} */
    private Expr star(@Nullable Expr of) {
        in.next();
        List<Clause> modifiers = new ArrayList<>();
        while (true) {
            boolean except = in.sees("except (") && !parser.queries.isBracketedAt(1);
            // DuckDB's ILIKE is an ordinary operator here.
            boolean modifies = dialect.has(Syntax.STAR_MODIFIERS)
                    && !in.sees("except")
                    && (!in.sees("ilike") || dialect.has(Syntax.COLON_PATHS));
            Word word = except || modifies ? in.any("except", "exclude", "replace", "rename", "ilike") : null;
            if (word == null) {
                return new Expr.Star(of, modifiers);
            }
            Supplier<Node> item = word.text().startsWith("EX")
                    ? () -> new Expr.Column(parser.names.dotted(
                            in.peek().kind() == Token.Kind.STRING ? parser.names.fromString() : parser.names.label()))
                    : parser.selects::item;
            modifiers.add(Clause.of(
                    Clause.Kind.OTHER,
                    word,
                    word.is("ILIKE") ? string() : in.sees("(") ? in.group(item) : Expr.Group.round(item.get())));
        }
    }
}
