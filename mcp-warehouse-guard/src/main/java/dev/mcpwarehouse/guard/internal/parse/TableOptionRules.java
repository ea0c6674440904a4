package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.From;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What may follow a table's name: samples, index hints, partitions and time travel. */
final class TableOptionRules extends Rules {
    private static final String[] AS_OF = {
        "for system_time as of",
        "for system time as of",
        "for system_version as of",
        "for version as of",
        "for timestamp as of",
        "system_time as of",
        "system_version as of",
        "version as of",
        "timestamp as of"
    };
    private static final Set<String> METHODS = Set.of("bernoulli", "system", "reservoir", "row", "block");

    TableOptionRules(Parser parser) {
        super(parser);
    }

    boolean seesOption() {
        return kind() != null;
    }

    boolean seesSample() {
        return kind() == From.Option.Kind.SAMPLE;
    }

    private From.Option.@Nullable Kind kind() {
        Token next = in.peek(1);
        boolean listed = in.has(in.peek().key());
        return switch (in.peek().key()) {
            case "tablesample", "sample" -> listed ? From.Option.Kind.SAMPLE : null;
            case "use", "force", "ignore" ->
                in.has("use") && (next.is("index") || next.is("key")) ? From.Option.Kind.INDEX_HINT : null;
            case "partition" -> listed && next.is("(") ? From.Option.Kind.PARTITION : null;
            case "with" -> next.is("offset") && dialect.has(Syntax.FROM_PATHS) ? From.Option.Kind.POSITION : null;
            case "at", "before", "changes", "end" ->
                listed && next.is("(") && in.peek(3).is("=>")
                        ? From.Option.Kind.TIME_TRAVEL
                        : in.sees("at") && next.isName() && dialect.has(Syntax.FROM_PATHS)
                                ? From.Option.Kind.POSITION
                                : null;
            case "for", "system_time", "system_version", "version", "timestamp" ->
                in.has("system_time")
                                && (in.sees("for system_time")
                                        || Stream.of(AS_OF).anyMatch(in::sees))
                        ? From.Option.Kind.TIME_TRAVEL
                        : null;
            default -> null;
        };
    }

    /** {@code option*} */
    List<From.Option> all() {
        List<From.Option> options = new ArrayList<>(0);
        for (From.Option.Kind kind = kind(); kind != null; kind = kind()) {
            options.add(new From.Option(
                    kind,
                    switch (kind) {
                        case SAMPLE -> sample();
                        case INDEX_HINT -> indexHint();
                        case PARTITION -> Phrase.of(in.expect("partition"), Expr.Group.round(parser.names.columns()));
                        case POSITION -> position();
                        default -> timeTravel();
                    }));
        }
        return options;
    }

    /** Sorts the options of a table that has no alias by where they would stand if it had one, since it may get one. */
    List<From.Option> beforeAlias(List<From.Option> options, boolean wanted) {
        return options.isEmpty()
                ? options
                : options.stream()
                        .filter(option -> wanted
                                == switch (option.kind()) {
                                    case PARTITION -> true;
                                    case SAMPLE -> dialect.has(Syntax.LATERAL_VIEWS);
                                    case TIME_TRAVEL -> !dialect.has(Syntax.LATE_TIME_TRAVEL);
                                    default -> false;
                                })
                        .toList();
    }

    List<From.Option> positions() {
        return kind() == From.Option.Kind.POSITION
                ? List.of(new From.Option(From.Option.Kind.POSITION, position()))
                : List.of();
    }

    /** {@code WITH OFFSET [[AS] name] | AT name} */
    private Phrase position() {
        if (in.sees("at")) {
            return Phrase.of(in.expect("at"), parser.names.label());
        }
        return new Parts(in.expect("with offset"), parser.names.tableAlias()).phrase();
    }

    /** {@code (USE | FORCE | IGNORE) (INDEX | KEY) [FOR purpose] ( [name (, name)*] )} */
    private Phrase indexHint() {
        return new Parts(
                        in.expect("use", "force", "ignore"),
                        in.expect("index", "key"),
                        in.any("for join", "for order by", "for group by"),
                        in.take("( )")
                                ? Expr.Group.round(List.of())
                                : in.group(() -> in.sees("primary") ? in.expect("primary") : parser.names.label()))
                .phrase();
    }

    /** {@code [FOR] moment AS OF value | FOR SYSTEM_TIME (ALL | range) | (AT | BEFORE | CHANGES | END) ( name => value )} */
    private Phrase timeTravel() {
        Parts form = new Parts();
        if (form.add(in.any(AS_OF))) {
            form.add(in.peek(1).kind() == Token.Kind.NUMBER ? in.any("transaction") : null);
            form.add(value());
        } else if (form.add(in.any("for system_time"))) {
            Word range = in.expect("all", "between", "from");
            form.add(range.is("ALL") ? range : Phrase.of(range, value(), in.expect("and", "to"), value()));
        } else {
            boolean changes = in.sees("changes");
            form.add(in.expect("at", "before", "changes", "end"));
            form.add(in.group(() -> Phrase.of(
                    in.expect("timestamp", "offset", "statement", "stream", "version", "information"),
                    in.expect("=>"),
                    changes ? in.expect("default", "append_only") : value())));
        }
        return form.phrase();
    }

    @Nullable
    Clause usingSample() {
        return in.sees("using sample") && dialect.has(Syntax.BARE_SAMPLES)
                ? Clause.of(Clause.Kind.SAMPLE, in.expect("using"), sample())
                : null;
    }

    /** {@code TABLESAMPLE ([method] ( size ) | size [( method [, seed] )]) [REPEATABLE ( seed )]} */
    Phrase sample() {
        Parts sample = new Parts(in.expect("tablesample", "sample"));
        if (dialect.has(Syntax.BARE_SAMPLES) && in.peek().kind() == Token.Kind.NUMBER) {
            sample.add(number());
            sample.add(in.any("%", "percent", "rows"));
            if (in.sees("(")) {
                sample.add(
                        in.group(() -> in.peek().isName() ? in.expect("bernoulli", "system", "reservoir") : number()));
            }
        } else {
            sample.add(in.among(METHODS));
            sample.add(in.group(this::size));
        }
        if (in.peek(1).is("(") && sample.add(in.any("repeatable", "seed"))) {
            sample.add(in.group(this::constant));
        }
        return sample.phrase();
    }

    private Phrase size() {
        return in.sees("bucket")
                ? Phrase.of(in.expect("bucket"), number(), in.expect("out of"), number())
                : new Parts(constant(), in.any("%", "percent", "rows")).phrase();
    }

    /** A sample may be moved behind a filter, where it must read nothing. */
    private Expr constant() {
        int start = in.peek().start();
        Expr value = value();
        if (value.contains(node -> node instanceof Expr.Column
                || node instanceof Query
                || node instanceof Expr.Star
                || node instanceof Expr.Ordinal)) {
            throw Refusal.unsupported(start, "The size of a sample reads a column or a table", "Expected a constant.");
        }
        return value;
    }
}
