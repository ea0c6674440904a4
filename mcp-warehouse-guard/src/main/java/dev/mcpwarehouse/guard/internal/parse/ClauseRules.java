package dev.mcpwarehouse.guard.internal.parse;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clauses that follow FROM, some of which calls and windows share. */
final class ClauseRules extends Rules {
    /** Whether CONNECT BY is being read, where PRIOR is an operator. */
    boolean inHierarchy;

    ClauseRules(Parser parser) {
        super(parser);
    }

    /** {@code [WHERE] [START WITH] [CONNECT BY] [GROUP BY] [HAVING] [WINDOW] [QUALIFY] [USING SAMPLE]} */
    List<Clause> ofSelect() {
        List<Clause> clauses = new ArrayList<>();
        add(clauses, condition(Clause.Kind.WHERE, in.any("where")));
        add(clauses, condition(Clause.Kind.HIERARCHY, in.form("start with")));
        add(clauses, connectBy());
        add(clauses, condition(Clause.Kind.HIERARCHY, in.form("start with")));
        boolean hierarchy =
                Clause.find(clauses, Clause.Kind.HIERARCHY) != null && Clause.find(clauses, Clause.Kind.WHERE) == null;
        add(clauses, condition(Clause.Kind.WHERE, hierarchy ? in.any("where") : null));
        add(clauses, parser.options.usingSample());
        add(clauses, groupBy());
        add(clauses, condition(Clause.Kind.HAVING, in.any("having")));
        add(clauses, windows());
        add(clauses, condition(Clause.Kind.QUALIFY, in.form("qualify")));
        add(clauses, windows());
        add(clauses, parser.options.usingSample());
        return clauses;
    }

    /** {@code [ORDER BY] [CLUSTER BY] [DISTRIBUTE BY] [SORT BY] [OFFSET] [LIMIT | FETCH] [OFFSET]} */
    List<Clause> tail() {
        List<Clause> clauses = new ArrayList<>();
        add(clauses, orderBy());
        add(clauses, sorted(in.form("cluster by", "distribute by")));
        add(clauses, sorted(in.form("sort by")));
        add(clauses, clauses.isEmpty() || !in.has("sort") ? null : windows());
        Clause offset = offset();
        add(clauses, offset);
        add(clauses, in.sees("fetch") ? fetch() : limit());
        add(clauses, offset == null ? offset() : null);
        return clauses;
    }

    private static void add(List<Clause> clauses, @Nullable Clause clause) {
        if (clause != null) {
            clauses.add(clause);
        }
    }

    @Nullable
    Clause condition(Clause.Kind kind, @Nullable Word head) {
        return head == null ? null : Clause.of(kind, head, expression());
    }

    private @Nullable Clause connectBy() {
        Word head = in.form("connect by");
        if (head == null) {
            return null;
        }
        inHierarchy = true;
        List<Expr> conditions = in.list(this::expression);
        inHierarchy = false;
        return new Clause(Clause.Kind.HIERARCHY, head, conditions, null);
    }

    /** {@code GROUP BY (ALL | [ALL | DISTINCT] grouping (, grouping)*) [WITH ROLLUP | WITH CUBE]} */
    @Nullable
    Clause groupBy() {
        if (!in.sees("group")) {
            return null;
        }
        Word head = Cursor.join(in.expect("group"), in.expect("by"));
        if (in.sees("all")
                && (!parser.operators.startsOperand(in.peek(1)) || !in.has("rollup") || parser.names.startsClause(1))) {
            return Clause.of(Clause.Kind.GROUP, head, in.expect("all"));
        }
        head = Cursor.join(head, in.any("all", "distinct"));
        List<Expr> items = in.list(this::grouping);
        if (in.seesForm("grouping sets (")) {
            items.add(Phrase.of(items.remove(items.size() - 1), grouping()));
        }
        return new Clause(Clause.Kind.GROUP, head, items, in.any("with rollup", "with cube"));
    }

    /** {@code (ROLLUP | CUBE) ( expressions ) | GROUPING SETS ( groupings ) | expression [ASC | DESC]} */
    private Expr grouping() {
        if (in.seesForm("grouping sets (")) {
            return Phrase.of(in.expect("grouping sets"), in.group(this::grouping));
        } else if (in.seesForm("rollup (") || in.seesForm("cube (")) {
            return Phrase.of(in.expect("rollup", "cube"), in.group(this::expression));
        }
        return directed(expression());
    }

    /** {@code ORDER BY key (, key)*} */
    @Nullable
    Clause orderBy() {
        return in.sees("order") ? sorted(Cursor.join(in.expect("order"), in.expect("by"))) : null;
    }

    private @Nullable Clause sorted(@Nullable Word head) {
        return head == null
                ? null
                : new Clause(
                        Clause.Kind.ORDER,
                        head,
                        in.list(() ->
                                directed(in.sees("all") && !in.peek(1).is("(") ? in.expect("all") : expression())),
                        null);
    }

    /** {@code key [ASC | DESC | USING operator] [NULLS FIRST | NULLS LAST]} */
    Expr directed(Expr key) {
        Expr directed = key;
        if (in.sees("using")
                && (in.peek(1).kind() == Token.Kind.OPERATOR || (in.peek(1).is("operator") && in.has("operator")))) {
            directed = Phrase.of(
                    key,
                    in.expect("using"),
                    in.sees("operator") ? parser.operators.qualifiedOperator() : parser.operators.symbol());
        }
        for (Word word : new Word[] {in.any("asc", "desc"), in.any("nulls first", "nulls last")}) {
            directed = word == null ? directed : new Expr.Postfix(directed, word);
        }
        return directed;
    }

    /** {@code LIMIT (ALL | [skipped ,] count [PERCENT])} */
    @Nullable
    Clause limit() {
        Word head = in.any("limit");
        if (head == null) {
            return null;
        }
        Expr first = in.sees("all") ? in.expect("all") : expression();
        List<Expr> counts =
                dialect.has(Syntax.LIMIT_COMMA) && in.take(",") ? List.of(first, expression()) : List.of(first);
        return new Clause(Clause.Kind.LIMIT, head, counts, in.any("%", "percent"));
    }

    /** {@code OFFSET count [ROWS]} */
    @Nullable
    Clause offset() {
        Word head = in.any("offset");
        return head == null ? null : new Clause(Clause.Kind.OFFSET, head, List.of(expression()), in.any("rows", "row"));
    }

    /** {@code FETCH [FIRST | NEXT] [count] [PERCENT] [ROWS] [ONLY | WITH TIES]}, which is printed in full */
    private Clause fetch() {
        Word head = in.expect("fetch first", "fetch next", "fetch");
        List<Expr> count = in.sees("row") || in.sees("rows") ? List.of() : List.of(value());
        String percent = in.take("percent") ? "PERCENT " : "";
        Word rows = requireNonNullElse(in.any("rows", "row"), Word.of("ROWS"));
        Word end = requireNonNullElse(in.any("only", "with ties"), Word.of("ONLY"));
        return new Clause(
                Clause.Kind.FETCH,
                head.is("FETCH") ? Word.of("FETCH FIRST") : head,
                count,
                Word.of(percent + rows.text() + " " + end.text()));
    }

    /** {@code WINDOW name AS window (, name AS window)*} */
    @Nullable
    Clause windows() {
        Word head = in.any("window");
        return head == null
                ? null
                : new Clause(
                        Clause.Kind.WINDOW,
                        head,
                        in.list(() -> Phrase.of(parser.names.label(), in.expect("as"), window())),
                        null);
    }

    /** {@code name | ( [name] [PARTITION BY expressions] [ORDER BY keys] [frame] )} */
    Node window() {
        if (!in.take("(")) {
            return parser.names.label();
        }
        Parts window = new Parts();
        boolean framed = (in.sees("rows") || in.sees("range") || in.sees("groups"))
                && !in.peek(1).is(")");
        if (parser.names.isIdentifier(in.peek()) && !in.peek(1).is("by") && !framed) {
            window.add(parser.names.label());
        }
        window.add(partitionBy());
        window.add(in.sees("order") ? orderBy() : sorted(in.form("sort by")));
        if (window.add(in.any("rows", "range", "groups"))) {
            boolean between = window.add(in.any("between"));
            window.add(bound());
            if (between) {
                window.add(in.expect("and"));
                window.add(bound());
            }
            window.add(in.any("exclude current row", "exclude group", "exclude ties", "exclude no others"));
        }
        if (!in.take(")")) {
            throw in.expected("PARTITION BY, ORDER BY, a frame or ), in that order");
        }
        return Expr.Group.round(window.phrase());
    }

    @Nullable
    Clause partitionBy() {
        Word head = in.sees("partition") ? in.expect("partition by") : in.form("distribute by", "cluster by");
        return head == null ? null : new Clause(Clause.Kind.GROUP, head, in.list(this::expression), null);
    }

    /** {@code CURRENT ROW | (UNBOUNDED | value) (PRECEDING | FOLLOWING)} */
    private Expr bound() {
        Word fixed = in.any("current row", "unbounded preceding", "unbounded following");
        return fixed != null ? fixed : Phrase.of(value(), in.expect("preceding", "following"));
    }
}
