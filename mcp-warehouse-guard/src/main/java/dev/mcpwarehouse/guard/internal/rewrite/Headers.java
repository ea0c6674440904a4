package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.print.Printer;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Mapper;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Where an engine names a column after the text of its expression, gives the column the name that the caller's own text would have had. */
public final class Headers implements Mapper {
    /** MySQL's limits on a column's name in a result, and in a subquery. */
    private static final int LONGEST = 255;

    private static final int LONGEST_INSIDE = 64;

    /** What a driver might read inside quotes, a comment, and what MySQL cannot hold in a name. */
    private static final Pattern UNSAFE = Pattern.compile("[\\\\?{#\\x{10000}-\\x{10FFFF}]|--|/[*/]");

    private final String source;
    private final Dialect dialect;
    private final MadeUpNames madeUp;
    private int replaced;

    private Headers(String source, Dialect dialect, MadeUpNames madeUp) {
        this.source = source;
        this.dialect = dialect;
        this.madeUp = madeUp;
    }

    public static Query keep(Query query, String source, Dialect dialect, MadeUpNames madeUp) {
        if (!dialect.has(Syntax.SOURCE_HEADERS)) {
            return query;
        }
        Headers headers = new Headers(source, dialect, madeUp);
        return headers.named(headers.one(query), true);
    }

    @Override
    public Node apply(Node node) {
        Node mapped = node.map(this);
        return mapped instanceof From.Derived || mapped instanceof Query.Cte
                ? mapped.map(child -> child instanceof Query query ? named(query, false) : child)
                : mapped;
    }

    /** The first SELECT of a query names its columns. */
    private Query named(Query query, boolean outermost) {
        if (query instanceof Query.Statement statement) {
            return statement.with(named(statement.body(), outermost), statement.tail());
        } else if (query instanceof Query.Bracketed brackets) {
            return new Query.Bracketed(named(brackets.query(), outermost));
        } else if (query instanceof Query.SetOperation operation) {
            List<Query> operands = new ArrayList<>(operation.operands());
            operands.set(0, named(operands.get(0), outermost));
            return new Query.SetOperation(operands, operation.operators());
        } else if (query instanceof Query.Select select) {
            return new Query.Select(
                    select.options(),
                    select.items().stream().map(item -> named(item, outermost)).toList(),
                    select.from(),
                    select.clauses());
        }
        return query;
    }

    private Query.Item named(Query.Item item, boolean outermost) {
        if (item.value() instanceof Word truth
                && truth.text().matches("TRUE|FALSE")
                && item.place().isKnown()) {
            // MySQL keeps the case of these two, and MariaDB does not.
            return new Query.Item(
                    new Word(source.substring(item.place().start(), item.place().end()), truth.place()),
                    item.aliases(),
                    item.place());
        } else if (!item.aliases().isEmpty() || !item.place().isKnown() || namesItself(item.value())) {
            return item;
        }
        String typed = source.substring(item.place().start(), item.place().end());
        if (typed.equals(Printer.text(item.value(), dialect))) {
            return item;
        }
        String header = dialect.fold(typed);
        boolean fits = !UNSAFE.matcher(header).find()
                && (outermost
                        ? header.getBytes(StandardCharsets.UTF_8).length <= LONGEST
                        : header.length() <= LONGEST_INSIDE);
        if (!fits && !outermost) {
            return item;
        }
        return Query.Item.of(
                item.value(),
                fits
                        ? new Name(header, true, Place.NONE)
                        : madeUp.replace(
                                header.substring(0, Math.min(header.length(), LONGEST)),
                                "column",
                                ++replaced,
                                Place.NONE));
    }

    /** A column or a constant gives its own name, whatever brackets stand around it. */
    private static boolean namesItself(Node value) {
        if (value instanceof Expr.Group group
                && group.bracket() == '('
                && group.items().size() == 1) {
            return namesItself(group.items().get(0));
        } else if (value instanceof Expr.Prefix sign && sign.operator().is("+")) {
            return namesItself(sign.operand());
        }
        return value instanceof Expr.Column
                || value instanceof Expr.Star
                || (value instanceof Expr.Literal constant && !constant.text().matches("(?is)0[xb].*|[xb]'.*"))
                || (value instanceof Word word && word.text().matches("NULL|TRUE|FALSE"))
                || (value instanceof Phrase introduced
                        && introduced.hasWord(word -> word.startsWith("_"))
                        && introduced.parts().get(1) instanceof Expr.Literal text
                        && text.text().startsWith("'"));
    }
}
