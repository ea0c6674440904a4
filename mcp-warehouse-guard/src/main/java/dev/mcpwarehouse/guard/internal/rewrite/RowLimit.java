package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.tree.Alias;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lowers or adds the limit of the outermost query. Only a limit that is no plain number has the query wrapped, since that fails
 * on repeated column names on some engines.
 */
public final class RowLimit {
    private static final Pattern PLAIN_COUNT = Pattern.compile("\\d+|''");

    private final Dialect dialect;
    private final long rows;

    private RowLimit(Dialect dialect, long rows) {
        this.dialect = dialect;
        this.rows = rows;
    }

    public static Query cap(Query query, Dialect dialect, long rows) {
        RowLimit limit = new RowLimit(dialect, rows);
        Query.Statement statement = Query.Statement.of(query);
        List<Clause> governing = limit.governing(statement);
        if (governing.isEmpty()) {
            return limit.added(statement);
        }
        return governing.stream().allMatch(RowLimit::isPlain)
                ? limit.lowered(statement)
                : limit.added(limit.wrapped(statement));
    }

    /** The limits that decide how many rows a statement gives. */
    private List<Clause> governing(Query.Statement statement) {
        List<Clause> own = new ArrayList<>(statement.tail());
        if (statement.body() instanceof Query.Select select) {
            own.addAll(select.options());
        }
        own.removeIf(clause -> !isLimit(clause));
        // Where an ORDER BY or OFFSET behind the brackets works on their rows, a limit inside them is not the result's.
        return own.isEmpty()
                        && statement.body() instanceof Query.Bracketed brackets
                        && (statement.tail().isEmpty() || dialect.has(Syntax.MERGED_BRACKETS))
                ? governing(Query.Statement.of(brackets.query()))
                : own;
    }

    private static boolean isLimit(Clause clause) {
        return clause.kind() == Clause.Kind.LIMIT
                || clause.kind() == Clause.Kind.FETCH
                || clause.kind() == Clause.Kind.TOP;
    }

    private static boolean isPlain(Clause limit) {
        Word tail = limit.tail();
        if (tail != null && !tail.is("ROW ONLY") && !tail.is("ROWS ONLY")) {
            return false;
        }
        Node count = limit.items().isEmpty() ? Expr.Literal.of(1) : count(limit);
        return count instanceof Expr.Literal number
                ? PLAIN_COUNT.matcher(number.text()).matches()
                : count instanceof Word word && (word.is("ALL") || word.is("NULL"));
    }

    /** The count of a limit that has one, without the brackets of {@code TOP (5)}. */
    private static Node count(Clause limit) {
        return limit.items().get(limit.items().size() - 1).unbracketed();
    }

    private Query lowered(Query.Statement statement) {
        Query body = statement.body();
        if (body instanceof Query.Select select) {
            body = new Query.Select(lowered(select.options()), select.items(), select.from(), select.clauses());
        } else if (body instanceof Query.Bracketed brackets
                && statement.tail().stream().noneMatch(RowLimit::isLimit)) {
            body = new Query.Bracketed(lowered(Query.Statement.of(brackets.query())));
        }
        return statement.with(body, lowered(statement.tail()));
    }

    private List<Clause> lowered(List<Clause> clauses) {
        return clauses.stream()
                .map(clause -> {
                    if (!isLimit(clause) || clause.items().isEmpty()) {
                        return clause;
                    }
                    List<Expr> counts = new ArrayList<>(clause.items());
                    long count = count(clause) instanceof Expr.Literal number ? number.count() : -1;
                    if (count < 0 || count > rows) {
                        counts.set(counts.size() - 1, Expr.Literal.of(rows));
                    }
                    return clause.with(counts);
                })
                .toList();
    }

    private Query.Statement wrapped(Query.Statement statement) {
        Query inner = new Query.Statement(false, List.of(), statement.body(), statement.tail());
        return statement.with(
                dialect.has(Syntax.MERGED_BRACKETS)
                        ? Query.Select.star(List.of(new From.Derived(false, inner, Alias.of(Name.madeUp("rows")))))
                        : new Query.Bracketed(inner),
                List.of());
    }

    private Query added(Query.Statement statement) {
        Clause limit = Clause.of(Clause.Kind.LIMIT, Word.of("LIMIT"), Expr.Literal.of(rows));
        if (statement.body() instanceof Query.Pipe pipe) {
            return statement.with(
                    new Query.Pipe(
                            pipe.source(),
                            Stream.concat(pipe.steps().stream(), Stream.of(Phrase.of(limit)))
                                    .toList()),
                    List.of());
        } else if (statement.body() instanceof Query.Scan scan
                && statement.tail().isEmpty()) {
            return statement.with(new Query.Pipe(scan, List.of(Phrase.of(limit))), List.of());
        }
        List<Clause> tail = new ArrayList<>(statement.tail());
        Clause offset = Clause.find(tail, Clause.Kind.OFFSET);
        // After the standard's OFFSET n ROWS, MariaDB takes only the standard's limit.
        if (dialect.has(Syntax.FETCH_FIRST) || (offset != null && offset.tail() != null)) {
            tail.add(new Clause(Clause.Kind.FETCH, Word.of("FETCH FIRST"), limit.items(), Word.of("ROWS ONLY")));
        } else {
            tail.add(offset != null && dialect.has(Syntax.LIMIT_FIRST) ? tail.size() - 1 : tail.size(), limit);
        }
        return statement.with(statement.body(), tail);
    }
}
