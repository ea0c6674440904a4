package dev.mcpwarehouse.guard.internal.print;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.lex.Lexer;
import dev.mcpwarehouse.guard.internal.tree.Alias;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.TypeName;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.verdict.Binding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the caller's brackets and order of operators, and adds none, so a slip in our precedence cannot change an answer. */
public final class Printer {

    /** Who is to read the text. */
    public enum Reader {
        /** A {@code PreparedStatement}, for which a {@code ?} that is no parameter is doubled. */
        JDBC,
        /** A person, or the parser. */
        PLAIN,
        /** The second reader, which is shown no constants. */
        BLANKED
    }

    private final Dialect dialect;
    private final Reader reader;
    private final StringBuilder sql = new StringBuilder(256);
    private final List<Binding> bindings = new ArrayList<>();
    private final SourceMap map = new SourceMap();

    /** Whether the next piece follows without a space. */
    private boolean glued = true;

    private Printer(Dialect dialect, Reader reader) {
        this.dialect = dialect;
        this.reader = reader;
    }

    public static Printed print(Node tree, Dialect dialect, Reader reader) {
        Printer printer = new Printer(dialect, reader);
        printer.node(tree);
        return new Printed(printer.sql.toString(), List.copyOf(printer.bindings), printer.map);
    }

    public static String text(Node tree, Dialect dialect) {
        return print(tree, dialect, Reader.PLAIN).text();
    }

    private void node(@Nullable Node node) {
        if (node instanceof Name name) {
            write(name.sql(dialect), name.place());
        } else if (node instanceof Expr expression) {
            expression(expression);
        } else if (node instanceof Query query) {
            query(query);
        } else if (node instanceof From from) {
            from(from);
        } else if (node instanceof Clause clause) {
            node(clause.head());
            list(clause.items());
            node(clause.tail());
        } else if (node instanceof Query.Item item) {
            node(item.value());
            if (!item.aliases().isEmpty()) {
                write("AS");
                node(item.aliases().size() == 1 ? item.aliases().get(0) : Expr.Group.round(item.aliases()));
            }
        } else if (node instanceof Alias alias) {
            alias(alias);
        } else if (node instanceof TypeName type) {
            dotted(type.name());
            for (Node detail : type.details()) {
                glued = detail instanceof Expr.Group;
                node(detail);
            }
        } else if (node instanceof Query.Cte cte) {
            node(cte.name());
            columns(cte.columns());
            row(List.of(cte.key(), cte.as(), new Expr.Subquery(cte.query()), cte.search()));
        } else if (node instanceof From.Join join) {
            node(join.type());
            node(join.right());
            row(join.conditions());
        } else if (node instanceof From.Option option) {
            node(option.form());
        } else if (node != null) {
            throw new IllegalStateException("No text for " + node.getClass());
        }
    }

    private void expression(Expr expression) {
        if (expression instanceof Word word) {
            glued |= word.is(",");
            write(reader == Reader.JDBC ? word.text().replace("?", "??") : word.text(), word.place());
        } else if (expression instanceof Expr.Column column) {
            dotted(column.parts());
        } else if (expression instanceof Expr.Literal literal) {
            write(reader != Reader.BLANKED ? literal.text() : literal.isString() ? "''" : "1", literal.place());
        } else if (expression instanceof Expr.Chain chain) {
            between(chain.operands(), chain.operators());
        } else if (expression instanceof Expr.Call call) {
            call(call);
        } else if (expression instanceof Phrase phrase) {
            for (int i = 0; i < phrase.parts().size(); i++) {
                glued |= i > 0 && phrase.tight();
                node(phrase.parts().get(i));
            }
        } else if (expression instanceof Expr.Group group && group.bracket() == ' ') {
            list(group.items());
        } else if (expression instanceof Expr.Group group) {
            open(String.valueOf(group.bracket()));
            list(group.items());
            attach(String.valueOf(")]}>".charAt("([{<".indexOf(group.bracket()))));
        } else if (expression instanceof Expr.Subquery subquery) {
            bracketed(subquery.query());
        } else if (expression instanceof Expr.Prefix prefix) {
            node(prefix.operator());
            glued = prefix.operator().is("-") || prefix.operator().is("+");
            node(prefix.operand());
        } else if (expression instanceof Expr.Postfix postfix) {
            node(postfix.operand());
            node(postfix.operator());
        } else if (expression instanceof Expr.Between between) {
            row(List.of(between.operand(), between.operator(), between.low(), Word.of("AND"), between.high()));
        } else if (expression instanceof Expr.Case choice) {
            caseExpression(choice);
        } else if (expression instanceof Expr.Cast cast) {
            cast(cast);
        } else if (expression instanceof Expr.Star star) {
            dot(star.of());
            write("*");
            row(star.modifiers());
        } else if (expression instanceof Expr.Member member) {
            dot(member.of());
            node(member.name());
        } else if (expression instanceof Expr.Lambda lambda) {
            node(lambda.form());
        } else if (expression instanceof Expr.Ordinal ordinal) {
            ordinal.qualifier().forEach(this::dot);
            write(ordinal.sign() + Integer.toString(ordinal.number()));
        } else if (expression instanceof Expr.Operator operator) {
            open("OPERATOR(");
            dot(operator.schema());
            node(operator.symbol());
            attach(")");
        } else if (expression instanceof Expr.Bound bound) {
            write("?");
            bindings.add(bound.value());
        } else if (expression instanceof Expr.Parameter parameter && reader == Reader.PLAIN) {
            write(parameter.name().matches("[A-Za-z_]\\w*") ? ":" + parameter.name() : ":\"" + parameter.name() + "\"");
        } else {
            throw new IllegalStateException("No text for " + expression.getClass());
        }
    }

    private void call(Expr.Call call) {
        dot(call.receiver());
        dotted(call.name());
        glued = true;
        open("(");
        node(call.quantifier());
        list(call.arguments());
        row(call.options());
        attach(")");
        row(call.suffixes());
    }

    private void caseExpression(Expr.Case choice) {
        write("CASE");
        node(choice.operand());
        for (int i = 0; i < choice.whens().size(); i++) {
            write("WHEN");
            node(choice.whens().get(i));
            write("THEN");
            node(choice.thens().get(i));
        }
        if (choice.otherwise() != null) {
            write("ELSE");
            node(choice.otherwise());
        }
        write("END");
    }

    private void cast(Expr.Cast cast) {
        if (cast.spelling().is("")) {
            node(cast.type());
            node(cast.operand());
        } else if (cast.spelling().is("::")) {
            node(cast.operand());
            glued = true;
            node(cast.spelling());
            glued = true;
            node(cast.type());
        } else {
            node(cast.spelling());
            glued = true;
            open("(");
            row(List.of(cast.operand(), Word.of("AS"), cast.type(), cast.options()));
            attach(")");
        }
    }

    private void query(Query query) {
        if (query instanceof Query.Select select) {
            write("SELECT");
            row(select.options());
            list(select.items());
            fromClause(select.from());
            row(select.clauses());
        } else if (query instanceof Query.Statement statement) {
            if (!statement.ctes().isEmpty()) {
                write(statement.recursive() ? "WITH RECURSIVE" : "WITH");
                list(statement.ctes());
            }
            node(statement.body());
            row(statement.tail());
        } else if (query instanceof Query.SetOperation operation) {
            between(operation.operands(), operation.operators());
        } else if (query instanceof Query.Bracketed brackets) {
            bracketed(brackets.query());
        } else if (query instanceof Query.Values values) {
            write("VALUES");
            list(values.rows());
            node(values.alias());
        } else if (query instanceof Query.Pivot pivot) {
            node(pivot.keyword());
            node(pivot.source());
            row(pivot.clauses());
        } else if (query instanceof Query.Scan scan) {
            fromClause(scan.from());
        } else {
            Query.Pipe pipe = (Query.Pipe) query;
            node(pipe.source());
            pipe.steps().forEach(step -> row(List.of(Word.of("|>"), step)));
        }
    }

    private void fromClause(List<From> items) {
        if (!items.isEmpty()) {
            write("FROM");
            list(items);
        }
    }

    private void from(From from) {
        if (from instanceof From.Table table) {
            if (table.only()) {
                write("ONLY");
            }
            dotted(table.name());
            row(table.before());
            node(table.alias());
            row(table.after());
        } else if (from instanceof From.Joined joined) {
            node(joined.first());
            row(joined.joins());
        } else if (from instanceof From.Derived derived) {
            if (derived.lateral()) {
                write("LATERAL");
            }
            bracketed(derived.query());
            node(derived.alias());
        } else if (from instanceof From.Computed computed) {
            node(computed.form());
            node(computed.alias());
            row(computed.after());
        } else if (from instanceof From.Nested nested) {
            node(Expr.Group.round(nested.items()));
            node(nested.alias());
        } else if (from instanceof From.Reshaped reshaped) {
            node(reshaped.input());
            node(reshaped.option());
            node(reshaped.alias());
        } else {
            From.LateralView view = (From.LateralView) from;
            node(view.call());
            node(view.alias().name());
            if (!view.alias().columns().isEmpty()) {
                write("AS");
                list(view.alias().columns());
            }
        }
    }

    private void alias(Alias alias) {
        write("AS");
        node(alias.name());
        List<Node> columns = new ArrayList<>(alias.columns());
        for (int i = 0; i < alias.types().size(); i++) {
            columns.set(i, Phrase.of(columns.get(i), alias.types().get(i)));
        }
        columns(columns);
    }

    private void columns(List<? extends Node> columns) {
        if (!columns.isEmpty()) {
            node(Expr.Group.round(columns));
        }
    }

    private void bracketed(Query query) {
        open("(");
        query(query);
        attach(")");
    }

    private void row(List<? extends Node> nodes) {
        for (Node node : nodes) {
            node(node);
        }
    }

    private void list(List<? extends Node> nodes) {
        for (int i = 0; i < nodes.size(); i++) {
            if (i > 0) {
                attach(",");
            }
            node(nodes.get(i));
        }
    }

    private void between(List<? extends Node> operands, List<? extends Node> operators) {
        node(operands.get(0));
        for (int i = 0; i < operators.size(); i++) {
            node(operators.get(i));
            node(operands.get(i + 1));
        }
    }

    private void dotted(List<Name> parts) {
        for (int i = 0; i < parts.size() - 1; i++) {
            dot(parts.get(i));
        }
        node(Name.last(parts));
    }

    /** Writes what stands before a dot, if anything does, and the dot. */
    private void dot(@Nullable Node before) {
        if (before != null) {
            node(before);
            attach(".");
            glued = true;
        }
    }

    private void open(String bracket) {
        write(bracket);
        glued = true;
    }

    private void attach(String symbol) {
        glued = true;
        write(symbol);
    }

    private void write(String text) {
        write(text, Place.NONE);
    }

    private void write(String text, Place place) {
        // Two operators that touch could be read as one, or as the start of a comment.
        if (!sql.isEmpty() && (!glued || (isOperator(sql.charAt(sql.length() - 1)) && isOperator(text.charAt(0))))) {
            sql.append(' ');
        }
        glued = false;
        if (reader == Reader.JDBC) {
            map.add(sql.length(), sql.length() + text.length(), place);
        }
        sql.append(text);
    }

    private static boolean isOperator(char c) {
        return Lexer.OPERATOR_CHARACTERS.indexOf(c) >= 0;
    }
}
