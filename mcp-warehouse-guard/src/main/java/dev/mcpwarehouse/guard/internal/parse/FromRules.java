package dev.mcpwarehouse.guard.internal.parse;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.tree.Alias;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The items of FROM, and their joins. */
final class FromRules extends Rules {
    private static final Set<String> JOIN_WORDS = Set.of("natural", "inner", "left", "right", "full", "outer", "cross");
    private static final Set<String> RARE_JOIN_WORDS = Set.of("semi", "anti", "asof", "positional", "directed");

    FromRules(Parser parser) {
        super(parser);
    }

    /** {@code joined (, joined)*} */
    List<From> items() {
        return in.list(this::joined);
    }

    /** {@code item join*} */
    From joined() {
        From first = item();
        List<From.Join> joins = new ArrayList<>();
        while (seesJoin() || seesLateralView() || (!joins.isEmpty() && parser.reshapes.seesReshape())) {
            if (parser.reshapes.seesReshape()) {
                first = reshaped(new From.Joined(first, joins));
                joins = new ArrayList<>();
            } else {
                joins.add(seesJoin() ? join() : lateralView());
            }
        }
        return joins.isEmpty() ? first : new From.Joined(first, joins);
    }

    boolean seesJoin() {
        return joinLength() > 0;
    }

    private int joinLength() {
        int ahead = 0;
        for (String key = in.peek().key();
                ahead < 4 && (JOIN_WORDS.contains(key) || (RARE_JOIN_WORDS.contains(key) && in.has(key)));
                key = in.peek(ahead).key()) {
            ahead++;
        }
        return in.peek(ahead).is("join") || (ahead == 0 && in.seesForm("straight_join")) ? ahead + 1 : 0;
    }

    /** {@code type JOIN item [MATCH_CONDITION ( expression )] (ON expression | USING ( columns ) [AS name])*} */
    From.Join join() {
        Word type = null;
        for (int words = joinLength(); words > 0; words--) {
            Word word = in.expect(in.peek().key());
            type = type == null ? word : Cursor.join(type, word);
        }
        From right = item();
        List<Clause> conditions = new ArrayList<>(1);
        if (in.seesForm("match_condition (")) {
            conditions.add(Clause.of(Clause.Kind.ON, in.expect("match_condition"), in.group(this::expression)));
        }
        // In DuckDB's PIVOT statement, a further ON is the statement's own.
        while ((in.sees("on") || in.sees("using ("))
                && !(parser.reshapes.inStatement
                        && (!conditions.isEmpty()
                                || requireNonNull(type).text().matches("(CROSS|NATURAL|POSITIONAL).*")))) {
            conditions.add(in.sees("on") ? Clause.of(Clause.Kind.ON, in.expect("on"), expression()) : using());
        }
        return new From.Join(requireNonNull(type), right, conditions);
    }

    private Clause using() {
        Word head = in.expect("using");
        Parts columns = new Parts(Expr.Group.round(parser.names.columns()));
        if (in.take("as")) {
            columns.add(Alias.of(parser.names.label()));
        }
        return Clause.of(Clause.Kind.OTHER, head, columns.phrase());
    }

    private boolean seesLateralView() {
        return dialect.has(Syntax.LATERAL_VIEWS) && in.sees("lateral view");
    }

    /** {@code LATERAL VIEW [OUTER] call [name] [[AS] column (, column)*]} */
    private From.Join lateralView() {
        Word type = in.expect("lateral view outer", "lateral view");
        if (!parser.names.seesCall()) {
            throw in.expected("a call of a function");
        }
        Expr.Call call = parser.calls.call();
        Name name = parser.names.seesBareAlias() ? parser.names.label() : null;
        List<Name> columns = in.take("as") || parser.names.seesBareAlias() ? in.list(parser.names::label) : List.of();
        return new From.Join(type, new From.LateralView(call, new Alias(name, columns, List.of())), List.of());
    }

    /** {@code [name :] primary (sample | pivot | unpivot | match-recognize)*} */
    From item() {
        in.enter();
        From item = reshaped(primary(parser.names.prefixAlias()));
        in.leave();
        return item;
    }

    private From reshaped(From input) {
        From item = input;
        while (parser.reshapes.seesReshape() || parser.options.seesSample()) {
            item = new From.Reshaped(item, parser.reshapes.option(), parser.names.tableAlias());
        }
        return item;
    }

    private From primary(@Nullable Name prefix) {
        Word lateral = in.form("lateral");
        if (parser.queries.isBracketedAt(0)) {
            return new From.Derived(lateral != null, in.bracketed(parser.queries::query), alias(prefix));
        } else if (in.sees("(") && lateral == null) {
            return new From.Nested(in.bracketed(this::nested), alias(prefix));
        } else if (in.seesForm("values") && parser.queries.startsAt(0)) {
            return new From.Derived(lateral != null, new Query.Values(parser.queries.rows(true), null), alias(prefix));
        } else if (in.seesForm("dual") && !in.peek(1).is(",") && !parser.names.isIdentifier(in.peek(1))) {
            return new From.Computed(List.of(), Phrase.of(in.expect("dual")), null, List.of());
        }
        List<List<Name>> calls = new ArrayList<>();
        Parts form = new Parts(lateral);
        if (in.sees("table (") && dialect.has(Syntax.TABLE_CALLS)) {
            form.add(Phrase.tight(in.expect("table"), Expr.Group.round(in.bracketed(() -> call(calls)))));
        } else if (in.seesForm("rows from (")) {
            form.add(in.any("rows from"));
            form.add(in.group(
                    () -> new Parts(call(calls), in.sees("as (") ? parser.names.tableAlias() : null).phrase()));
        } else if (in.seesForm("json_table (")) {
            form.add(parser.json.table());
        } else if (in.sees("unpivot") && dialect.has(Syntax.FROM_PATHS) && !dialect.has(Syntax.PATH_NAMES)) {
            form.add(Phrase.of(in.expect("unpivot"), parser.operands.operand()));
        } else if (lateral != null || (parser.names.seesCall() && !in.seesForm("only ("))) {
            form.add(call(calls));
        } else {
            return table(prefix);
        }
        form.add(in.any("with ordinality"));
        List<From.Option> before = parser.options.positions();
        before.forEach(form::add);
        return new From.Computed(
                calls, form.phrase(), alias(prefix), before.isEmpty() ? parser.options.positions() : List.of());
    }

    /** Without its trailing comma, a lone item would be another form. */
    private List<From> nested() {
        List<From> items = items();
        if (in.peek(-1).is(",")) {
            throw in.expected("a table");
        }
        return items;
    }

    private Expr.Call call(List<List<Name>> calls) {
        if (!parser.names.seesCall()) {
            throw in.expected("a subquery or a call of a function");
        }
        Expr.Call call = parser.calls.call();
        if (!call.suffixes().isEmpty() && !dialect.has(Syntax.TABLE_CALLS)) {
            throw in.expected("a function without FILTER or OVER before this");
        }
        calls.add(call.name());
        return call;
    }

    /** {@code [ONLY] name [*] options [alias] options} */
    private From table(@Nullable Name prefix) {
        boolean only = in.form("only") != null;
        List<Name> name = only && in.sees("(") ? in.bracketed(parser.names::table) : parser.names.table();
        if (in.has("only") && !only) {
            in.take("*");
        }
        List<From.Option> before = parser.options.all();
        Alias alias = alias(prefix);
        return alias == null || prefix != null
                ? new From.Table(
                        only,
                        name,
                        parser.options.beforeAlias(before, true),
                        alias,
                        parser.options.beforeAlias(before, false))
                : new From.Table(only, name, before, alias, parser.options.all());
    }

    private @Nullable Alias alias(@Nullable Name prefix) {
        return prefix != null ? Alias.of(prefix) : parser.names.tableAlias();
    }
}
