package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.lex.Author;
import dev.mcpwarehouse.guard.internal.lex.Lexer;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import java.util.List;

/** The way in to the grammar, and the place where its families of rules find each other. */
public final class Parser {
    /** Every later stage recurses over the tree. This depth leaves room for them in a stack of 512 KB. */
    private static final int MAX_DEPTH = 300;

    final Dialect dialect;
    final Author author;
    final Cursor in;
    final NameRules names;
    final TypeRules types;
    final OperatorRules operators;
    final OperandRules operands;
    final BracketRules brackets;
    final CallRules calls;
    final JsonRules json;
    final ClauseRules clauses;
    final SelectRules selects;
    final FromRules from;
    final TableOptionRules options;
    final ReshapeRules reshapes;
    final QueryRules queries;
    final PipeRules pipes;

    private Parser(String sql, Dialect dialect, Author author) {
        this.dialect = dialect;
        this.author = author;
        in = new Cursor(Lexer.lex(sql, dialect, author), dialect);
        names = new NameRules(this);
        types = new TypeRules(this);
        operators = new OperatorRules(this);
        operands = new OperandRules(this);
        brackets = new BracketRules(this);
        calls = new CallRules(this);
        json = new JsonRules(this);
        clauses = new ClauseRules(this);
        selects = new SelectRules(this);
        from = new FromRules(this);
        options = new TableOptionRules(this);
        reshapes = new ReshapeRules(this);
        queries = new QueryRules(this);
        pipes = new PipeRules(this);
    }

    /** Parses one read-only query. */
    public static Query query(String sql, Dialect dialect, Author author) {
        Parser parser = new Parser(sql, dialect, author);
        int first = 0;
        while (parser.in.peek(first).is("(")) {
            first++;
        }
        if (!parser.queries.startsAt(first)) {
            throw SyntaxErrors.notAQuery(parser.in.peek(first));
        }
        return parser.end(parser.queries.query(), "a comma, the next clause or the end of the query");
    }

    /** Parses one expression, such as a filter. */
    public static Expr expression(String sql, Dialect dialect, Author author) {
        Parser parser = new Parser(sql, dialect, author);
        return parser.end(parser.operators.expression(), "an operator or the end of the expression");
    }

    /**
     * Parses what a database reports of a view, a function or a computed column. An expression comes back as a query that
     * selects it.
     *
     * <pre>[CREATE ... [AS]] [BEGIN ATOMIC] [RETURN] (query | expression) [WITH ...] [;] [END]</pre>
     */
    public static Query definition(String sql, Dialect dialect) {
        Parser parser = new Parser(sql, dialect, Author.DATABASE);
        Cursor in = parser.in;
        if (in.take("create")) {
            while (!in.take("as") && !in.sees("begin atomic") && !in.sees("return")) {
                if (in.peek().kind() == Token.Kind.END) {
                    throw in.expected("AS");
                }
                for (int skipped = in.past(0); skipped > 0; skipped--) {
                    in.next();
                }
            }
        }
        boolean block = in.take("begin atomic");
        in.take("return");
        Query query = parser.queries.startsAt(0) || (in.sees("(") && parser.queries.fillsFrom(0))
                ? parser.queries.query()
                : new Query.Select(
                        List.of(), List.of(Query.Item.of(parser.operators.expression(), null)), List.of(), List.of());
        in.any("with no schema binding", "with check option", "with local check option", "with cascaded check option");
        in.take(";");
        if (block) {
            in.expect("end");
        }
        return parser.end(query, "the end of the definition");
    }

    private <T extends Node> T end(T tree, String expected) {
        if (in.peek().kind() != Token.Kind.END) {
            throw in.expected(expected);
        }
        requireShallow(tree, 0);
        return tree;
    }

    /** A loop can build a deep tree without recursing, as {@code x::int::int::int} does. */
    private static void requireShallow(Node node, int depth) {
        if (depth > MAX_DEPTH) {
            throw Refusal.tooDeep();
        }
        for (Node child : node.children()) {
            requireShallow(child, depth + 1);
        }
    }
}
