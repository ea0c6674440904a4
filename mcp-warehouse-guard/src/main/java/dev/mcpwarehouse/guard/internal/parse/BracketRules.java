package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.List;

/** Values in brackets: rows, subqueries, lists, structs and subscripts. */
final class BracketRules extends Rules {
    BracketRules(Parser parser) {
        super(parser);
    }

    /** {@code ( query ) | ( [expression (, expression)*] )} */
    Expr round() {
        if (parser.queries.isBracketedAt(0)) {
            return new Expr.Subquery(in.bracketed(parser.queries::query));
        }
        // DuckDB writes a lambda in brackets when it stores a view.
        if (in.length(1, "lambda") > 0 && in.has("lambda")) {
            return in.group(parser.calls::keywordLambda);
        }
        if (in.take("( )")) {
            return new Expr.Group('(', List.of());
        }
        Expr.Group group = in.group(this::expression);
        // On DuckDB, (x,) is a row of one value.
        return group.items().size() == 1 && in.peek(-2).is(",") && dialect.has(Syntax.FROM_FIRST)
                ? Expr.Group.round(Phrase.of(group.items().get(0), Word.of(",")))
                : group;
    }

    /** {@code [ expression (, expression)* ] | [ expression FOR names IN list [IF condition] ]} */
    Expr square() {
        in.next();
        List<Node> items = in.sees("]") ? List.of() : in.list(this::expression);
        if (items.size() == 1 && in.has("lambda") && in.sees("for")) {
            Word keyword = in.expect("for");
            List<Name> variables = in.list(parser.names::label);
            Parts form = new Parts(items.get(0), keyword, commas(variables), in.expect("in"), expression());
            if (form.add(in.any("if"))) {
                form.add(expression());
            }
            items = List.of(new Expr.Lambda(variables, form.phrase(), true));
        }
        in.close("]");
        return new Expr.Group('[', items);
    }

    /** A list without brackets. */
    static Expr.Group commas(List<? extends Node> items) {
        return new Expr.Group(' ', List.copyOf(items));
    }

    /** <code>{ (key : expression | star) (, ...)* }</code> */
    Expr braces() {
        boolean map = in.peek(-1).is("map");
        in.next();
        // Snowflake reads JDBC's {fn f(x)} as f(x).
        if (dialect.has(Syntax.COLON_PATHS) && in.peek(1).isName() && in.peek(2).is("(") && in.take("fn")) {
            Expr call = parser.calls.call();
            in.expect("}");
            return call;
        }
        List<Node> entries = in.sees("}") ? List.of() : in.list(() -> entry(map));
        in.close("}");
        return new Expr.Group('{', entries);
    }

    private Node entry(boolean map) {
        // In a map, a bare key is a column. In a struct it is a label.
        boolean label = in.peek().isName() && in.peek(1).is(":") && !map;
        Node key = label
                ? parser.names.label()
                : in.peek().kind() == Token.Kind.STRING && in.peek(1).is(":") ? string() : expression();
        return key instanceof Expr.Star ? key : Phrase.of(key, in.expect(":"), expression());
    }

    /** {@code [ index ] | [ [from] : [to] [: step] ] | [ * ]} */
    Expr.Group subscript() {
        in.next();
        Parts parts = new Parts();
        if (in.sees("* ]")) {
            parts.add(in.any("*"));
        }
        for (int bound = 0; bound < 3 && !in.sees("]"); bound++) {
            if (in.sees("- :")) {
                parts.add(in.any("-"));
            } else if (!in.sees(":") && !in.sees("::")) {
                parts.add(expression());
            }
            if (!parts.add(in.any(":", "::"))) {
                break;
            }
        }
        if (parts.list().isEmpty()) {
            throw in.expected("an index");
        }
        in.expect("]");
        return new Expr.Group('[', List.of(parts.expression()));
    }
}
