package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.lex.WordLists;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Calls, with the keywords that some functions take between their arguments. */
final class CallRules extends Rules {
    private static final Set<String> TAKE_KEYWORDS = Set.of("substring", "substr", "overlay", "trim", "mid");
    private static final Set<String> TAKE_LABELS = Set.of("struct", "xmlforest", "xmlattributes");
    private static final Set<String> NORMAL_FORMS = Set.of("nfc", "nfd", "nfkc", "nfkd");

    /** Where a function that the dialect does not list, and a policy may allow, usually takes a unit. */
    private static final Pattern USUAL_UNITS =
            Pattern.compile("(date|time)\\w*((add|diff):1/3|(part|trunc):1/2)|last_day:2/2");

    private static final Pattern TAKES_LAMBDA = Pattern.compile("(list|array)_.*|apply|filter|reduce|columns");

    CallRules(Parser parser) {
        super(parser);
    }

    /** {@code name (. name)* ( ... ) suffixes} */
    Expr.Call call() {
        if (!in.peek(1).is("(")) {
            List<Name> name = parser.names.dotted(parser.names.identifier("an expression"));
            in.expect(".");
            name.add(parser.names.asTyped());
            return call(null, name);
        }
        Token token = in.peek();
        if (!parser.names.isIdentifier(token)
                && !dialect.words(Vocabulary.FUNCTIONS).contains(token.key())) {
            throw in.expected("an expression");
        }
        return call(null, List.of(parser.names.asTyped()));
    }

    /** {@code ( [DISTINCT | ALL] [argument (, argument)*] options ) suffixes} */
    Expr.Call call(@Nullable Expr receiver, List<Name> name) {
        String function = Name.asciiLower(Name.last(name).text());
        int opening = in.index();
        in.expect("(");
        Word quantifier = in.peek(1).is(")") || in.peek(1).is(",") ? null : in.any("distinct", "all");
        List<Expr> arguments = new ArrayList<>();
        if (in.sees("select") || (in.sees("with") && parser.queries.startsAt(0))) {
            arguments.add(new Expr.Subquery(parser.queries.query()));
        } else if (!in.sees(")")
                && !in.sees("order by")
                && !in.sees("returning")
                && !in.sees("ignore nulls")
                && in.length(1, "on null") == 0) {
            do {
                arguments.add(argument(function, arguments.size() + 1, opening));
            } while (in.takeComma());
        }
        List<Node> options = options(function);
        in.close(")");
        return new Expr.Call(receiver, name, quantifier, arguments, options, suffixes(function));
    }

    private int arity(int opening) {
        int count = 1;
        for (int i = opening + 1; i < in.tokens.after(opening); i = in.tokens.after(i)) {
            count += in.tokens.get(i).is(",") ? 1 : 0;
        }
        return count;
    }

    private Expr argument(String function, int position, int opening) {
        Token next = in.peek(1);
        Parts argument = new Parts(in.form("variadic"));
        if (in.peek().isName() && (in.peek(1).is("=>") || in.peek(1).is(":="))) {
            argument.add(parser.names.asTyped());
            argument.add(in.expect("=>", ":="));
        } else if (position == 1
                && (function.equals("extract") || function.equals("date_part"))
                && in.peek(unitLength()).is("from")) {
            Node unit =
                    in.peek().kind() == Token.Kind.STRING ? string() : next.is("(") ? unit() : parser.names.asTyped();
            return Phrase.of(unit, in.expect("from"), expression());
        } else if (seesUnit(function, position, opening)) {
            return unit();
        } else if (position == 2
                && function.startsWith("normalize")
                && NORMAL_FORMS.contains(in.peek().key())) {
            return in.expect(in.peek().key());
        } else if (function.equals("convert")
                && position == (dialect.has(Syntax.TYPE_FIRST_CONVERT) ? 1 : 2)
                && in.has("convert")) {
            return Phrase.of(parser.types.wholeType());
        } else if (position == 1 && (function.equals("xmlelement") || function.equals("xmlpi")) && in.sees("name")) {
            return Phrase.of(in.expect("name"), parser.names.label());
        } else if (function.equals("position") && position == 1) {
            argument.add(value());
            if (argument.add(in.any("in"))) {
                argument.add(value());
            }
            return argument.expression();
        } else if (TAKE_KEYWORDS.contains(function)) {
            return withKeywords(function);
        } else if (function.startsWith("json")) {
            argument.add(parser.json.argument(function));
            return argument.expression();
        }
        Expr lambda = dialect.has(Syntax.LAMBDAS) ? lambda(function) : null;
        argument.add(lambda != null ? lambda : expression());
        if (TAKE_LABELS.contains(function) && argument.add(in.any("as"))) {
            argument.add(parser.names.label());
        }
        return argument.expression();
    }

    private int unitLength() {
        return in.sees("week (") ? in.past(1) : 1;
    }

    private boolean seesUnit(String function, int position, int opening) {
        Set<String> places = dialect.words(Vocabulary.UNIT_ARGUMENTS);
        Token after = in.peek(unitLength());
        return position <= 3
                && (WordLists.INTERVAL_UNITS.contains(in.peek().key())
                        || WordLists.DATE_PARTS.contains(in.peek().key()))
                && (after.is(",") || after.is(")"))
                && (places.contains(function + ":" + position)
                        || places.contains(function + ":" + position + "/" + arity(opening))
                        || (!dialect.words(Vocabulary.FUNCTIONS).contains(function)
                                && USUAL_UNITS
                                        .matcher(function + ":" + position + "/" + arity(opening))
                                        .matches()));
    }

    /** {@code unit | WEEK ( weekday )} */
    private Expr unit() {
        if (!in.sees("week (")) {
            return in.expect(in.peek().key());
        }
        return Phrase.tight(
                in.expect("week"),
                in.group(
                        () -> in.expect("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")));
    }

    /** {@code [BOTH | LEADING | TRAILING] [expression] ((FROM | FOR | PLACING | SIMILAR | ESCAPE) expression)*} */
    private Expr withKeywords(String function) {
        boolean trims = function.equals("trim");
        Parts argument = new Parts(trims && !in.peek(1).is(")") ? in.any("both", "leading", "trailing") : null);
        if (!(trims && in.sees("from"))) {
            argument.add(expression());
        }
        while (argument.add(in.any("from", "for", "placing", "similar", "escape"))) {
            argument.add(expression());
        }
        return argument.expression();
    }

    /** {@code LAMBDA names : body} */
    Expr keywordLambda() {
        Word keyword = in.expect("lambda");
        List<Name> variables = in.list(parser.names::label);
        return new Expr.Lambda(
                variables, Phrase.of(keyword, BracketRules.commas(variables), in.expect(":"), expression()), false);
    }

    /** {@code keyword-lambda | name [type] -> body | ( name [type] (, ...)* ) -> body} */
    private @Nullable Expr lambda(String function) {
        if (in.seesForm("lambda")) {
            return keywordLambda();
        }
        boolean json = dialect.words(Vocabulary.OPERATORS).contains("->>");
        boolean typed = dialect.has(Syntax.COLON_PATHS)
                && in.peek(1).isName()
                && in.peek(2).is("->");
        int arrow = typed ? 2 : in.past(0);
        if (!in.peek(arrow).is("->")
                || !(in.peek().isName() || in.sees("("))
                || (json && !TAKES_LAMBDA.matcher(function).matches())
                || (json && in.peek(arrow + 1).kind() == Token.Kind.STRING)
                || (json && in.sees("(") && !in.peek(2).is(",") && !in.peek(2).is(")"))) {
            return null;
        }
        List<Name> variables = new ArrayList<>();
        Supplier<Node> variable = () -> {
            variables.add(parser.names.label());
            return new Parts(Name.last(variables), in.peek().isName() ? parser.types.wholeType() : null).phrase();
        };
        Node head = in.sees("(") ? in.group(variable) : variable.get();
        return new Expr.Lambda(variables, Phrase.of(head, in.expect("->"), expression()), json);
    }

    /** What an aggregate, or a function of text or JSON, may have behind its arguments. */
    private List<Node> options(String function) {
        if (in.sees(")")) {
            return List.of();
        }
        Parts options = new Parts(nulls());
        if (dialect.has(Syntax.CHAINED_VALUES)) {
            options.add(parser.clauses.condition(Clause.Kind.WHERE, in.any("where")));
            options.add(parser.clauses.groupBy());
        }
        if (function.equals("weight_string") && options.add(in.any("as"))) {
            options.add(parser.types.wholeType());
        }
        if (options.add(in.any("having max", "having min"))) {
            options.add(expression());
        }
        options.add(parser.clauses.orderBy());
        options.add(nulls());
        if (options.add(in.any("separator"))) {
            options.add(in.peek().kind() == Token.Kind.NUMBER ? number() : string());
        }
        options.add(parser.clauses.limit());
        options.add(parser.clauses.offset());
        if (options.add(in.any("on overflow error", "on overflow truncate"))) {
            options.add(in.peek().kind() == Token.Kind.STRING ? string() : null);
            options.add(in.any("with count", "without count"));
        }
        if ((function.equals("convert") || function.equals("char")) && options.add(in.any("using"))) {
            options.add(parser.names.asTyped());
        }
        if (function.startsWith("json")) {
            parser.json.options(options);
        }
        return options.list();
    }

    private @Nullable Word nulls() {
        return in.any("ignore nulls", "respect nulls");
    }

    /** {@code [WITHIN GROUP ( ORDER BY ... )] [FILTER ( WHERE ... )] [EXPORT_STATE] [FROM LAST] [IGNORE NULLS] [OVER window]} */
    private List<Node> suffixes(String function) {
        if (in.peek().kind() != Token.Kind.WORD) {
            return List.of();
        }
        Parts suffixes = new Parts();
        if (in.sees("within group (")) {
            suffixes.add(in.any("within group"));
            suffixes.add(in.group(() -> {
                Clause order = parser.clauses.orderBy();
                if (order == null) {
                    throw in.expected("ORDER BY");
                }
                return order;
            }));
        }
        if (in.sees("filter (")) {
            suffixes.add(in.any("filter"));
            suffixes.add(Expr.Group.round(in.<Node>bracketed(() -> {
                in.take("where");
                return Clause.of(Clause.Kind.WHERE, Word.of("WHERE"), expression());
            })));
        }
        suffixes.add(in.form("export_state"));
        // Elsewhere, FROM LAST starts the query's FROM clause.
        if (function.equals("nth_value") && in.has("nth_value") && seesFromLast()) {
            suffixes.add(in.any("from first", "from last"));
        }
        suffixes.add(nulls());
        if (in.sees("over") && (in.peek(1).is("(") || parser.names.isIdentifier(in.peek(1)))) {
            suffixes.add(in.any("over"));
            suffixes.add(parser.clauses.window());
        }
        return suffixes.list();
    }

    private boolean seesFromLast() {
        int ahead = 2 + in.length(2, "ignore nulls") + in.length(2, "respect nulls");
        return (in.sees("from first") || in.sees("from last")) && in.length(ahead, "over (") > 0;
    }
}
