package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Place;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One SELECT. */
final class SelectRules extends Rules {
    private static final Set<String> HINTS = Set.of(
            "high_priority",
            "straight_join",
            "sql_small_result",
            "sql_big_result",
            "sql_buffer_result",
            "sql_cache",
            "sql_no_cache",
            "sql_calc_found_rows");

    private static final Set<String> NO_LABELS = Set.of(
            "array",
            "as",
            "create",
            "except",
            "fetch",
            "for",
            "from",
            "grant",
            "group",
            "having",
            "intersect",
            "into",
            "limit",
            "offset",
            "on",
            "order",
            "overlaps",
            "returning",
            "to",
            "union",
            "where",
            "window",
            "with");

    SelectRules(Parser parser) {
        super(parser);
    }

    /** {@code SELECT options items [FROM from] clauses} */
    Query select() {
        in.expect("select");
        List<Clause> options = options();
        List<Query.Item> items = items();
        List<From> from = in.take("from") ? parser.from.items() : List.of();
        return new Query.Select(options, items, from, parser.clauses.ofSelect());
    }

    /** {@code FROM from [SELECT options items] clauses}, which is printed in the usual order */
    Query fromFirst() {
        in.expect("from");
        List<From> from = parser.from.items();
        if (!dialect.has(Syntax.FROM_FIRST) && !(dialect.has(Syntax.LATERAL_VIEWS) && in.sees("select"))) {
            return new Query.Scan(from);
        }
        Query.Select select =
                in.take("select") ? new Query.Select(options(), items(), from, List.of()) : Query.Select.star(from);
        return select.withClauses(parser.clauses.ofSelect());
    }

    /** {@code (ALL | DISTINCT [ON ( expressions )] | TOP count | AS STRUCT | AS VALUE | hint)*} */
    List<Clause> options() {
        List<Clause> options = new ArrayList<>(0);
        for (Clause option = option(); option != null; option = option()) {
            if (options.size() == HINTS.size()
                    || (option.kind() != Clause.Kind.OTHER && Clause.find(options, option.kind()) != null)) {
                throw in.expected("an expression");
            }
            options.add(option);
        }
        return options;
    }

    private @Nullable Clause option() {
        if (in.sees("distinct on (")) {
            return Clause.of(Clause.Kind.DISTINCT, in.expect("distinct on"), in.group(this::expression));
        } else if (in.sees("distinct") || in.seesForm("distinctrow")) {
            return new Clause(Clause.Kind.DISTINCT, in.expect("distinct", "distinctrow"), List.of(), null);
        } else if (in.sees("top")
                && dialect.has(Syntax.TOP)
                && (in.peek(1).kind() == Token.Kind.NUMBER
                        || in.peek(1).kind() == Token.Kind.PARAMETER
                        // Behind ALL or DISTINCT, H2 takes this for a call.
                        || (in.peek(1).is("(") && in.peek(-1).is("select")))) {
            return new Clause(
                    Clause.Kind.TOP,
                    in.expect("top"),
                    List.of(parser.operands.primary()),
                    in.any("percent with ties", "percent", "with ties"));
        }
        Word word = in.has(in.peek().key()) && HINTS.contains(in.peek().key())
                ? in.among(HINTS)
                : in.any("all", "as struct", "as value");
        return word == null ? null : new Clause(Clause.Kind.OTHER, word, List.of(), null);
    }

    private List<Query.Item> items() {
        boolean empty = dialect.has(Syntax.EMPTY_SELECT)
                && !in.sees("*")
                && !in.peek(1).is("(")
                && !parser.operators.startsOperand(in.peek());
        if (empty || (dialect.has(Syntax.EMPTY_SELECT) && in.sees("from"))) {
            return List.of();
        }
        List<Query.Item> items = in.list(this::item);
        // Redshift's EXCLUDE follows the whole list, and is kept with its last item.
        Word exclude = in.form("exclude");
        if (exclude != null) {
            List<Name> excluded = in.sees("(") ? parser.names.columns() : in.list(parser.names::label);
            items.add(Query.Item.of(
                    Phrase.of(items.remove(items.size() - 1), exclude, Expr.Group.round(excluded)), null));
        }
        return items;
    }

    /** PostgreSQL takes most reserved words for labels where the item plainly ends. */
    private boolean seesKeywordLabel() {
        return dialect.has(Syntax.EMPTY_SELECT)
                && isReserved(in.peek())
                && !NO_LABELS.contains(in.peek().key())
                && (in.peek(1).is(",") || in.peek(1).is("from") || in.peek(1).kind() == Token.Kind.END);
    }

    /** {@code [name :] expression [[AS] name | AS ( names )]} */
    Query.Item item() {
        Name prefix = parser.names.prefixAlias();
        int start = in.peek().start();
        Word approximate = in.peek(1).isName() && in.peek(2).is("(") ? in.form("approximate") : null;
        Expr value = approximate == null ? expression() : new Expr.Prefix(approximate, expression());
        Place place = in.since(start);
        if (dialect.has(Syntax.LATERAL_VIEWS) && in.sees("as (") && in.take("as")) {
            return new Query.Item(value, parser.names.columns(), place);
        }
        Name alias = prefix != null ? prefix : seesKeywordLabel() ? parser.names.label() : parser.names.alias();
        return new Query.Item(value, alias == null ? List.of() : List.of(alias), place);
    }
}
