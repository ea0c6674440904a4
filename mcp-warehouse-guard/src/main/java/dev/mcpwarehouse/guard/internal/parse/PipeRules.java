package dev.mcpwarehouse.guard.internal.parse;

import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Phrase;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The steps of BigQuery's and Databricks' pipe syntax. */
final class PipeRules extends Rules {
    PipeRules(Parser parser) {
        super(parser);
    }

    /** {@code source (|> step)+} */
    Query pipe(Query source) {
        List<Node> steps = new ArrayList<>();
        while (in.take("|>")) {
            steps.add(step());
        }
        return new Query.Pipe(source, steps);
    }

    private Node step() {
        if (parser.queries.seesSetOperator(0)) {
            return Phrase.of(parser.queries.setOperator(), BracketRules.commas(in.list(parser.queries::term)));
        } else if (parser.from.seesJoin()) {
            return parser.from.join();
        } else if (parser.reshapes.seesReshape() || in.sees("tablesample")) {
            return new Parts(parser.reshapes.option(), parser.names.tableAlias()).phrase();
        }
        Parts step = new Parts();
        switch (in.peek().key()) {
            case "select", "extend", "window" -> {
                step.add(in.any("select", "extend", "window"));
                parser.selects.options().forEach(step::add);
                step.add(BracketRules.commas(in.list(parser.selects::item)));
                step.add(parser.clauses.windows());
            }
            case "aggregate" -> {
                step.add(in.any("aggregate"));
                step.add(in.sees("group") ? null : BracketRules.commas(in.list(this::directedItem)));
                Word group = in.any("group by", "group and order by");
                step.add(
                        group == null ? null : new Clause(Clause.Kind.GROUP, group, in.list(this::directedItem), null));
            }
            case "set" -> step.add(labels(() -> Phrase.of(parser.names.label(), in.expect("="), expression())));
            case "drop" -> step.add(labels(parser.names::label));
            case "rename" -> step.add(labels(parser.selects::item));
            case "as" -> step.add(parser.names.tableAlias());
            case "where" -> step.add(parser.clauses.condition(Clause.Kind.WHERE, in.any("where")));
            case "distinct" -> step.add(new Clause(Clause.Kind.DISTINCT, in.expect("distinct"), List.of(), null));
            default -> parser.clauses.tail().forEach(step::add);
        }
        if (step.list().isEmpty()) {
            throw in.expected("a step such as SELECT, WHERE, AGGREGATE or JOIN");
        }
        return step.phrase();
    }

    private Phrase labels(Supplier<Node> item) {
        return Phrase.of(in.expect("set", "drop", "rename"), BracketRules.commas(in.list(item)));
    }

    private Expr directedItem() {
        if (in.seesForm("rollup (") || in.seesForm("cube (") || in.seesForm("grouping sets (")) {
            return Phrase.of(in.expect("rollup", "cube", "grouping sets"), in.group(this::expression));
        }
        return parser.clauses.directed(Phrase.of(parser.selects.item()));
    }
}
