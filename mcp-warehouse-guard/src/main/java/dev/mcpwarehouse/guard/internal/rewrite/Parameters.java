package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.rules.Claims;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Mapper;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts values in the place of the {@code :name} parameters in SQL that an operator wrote. No values at all stand for NULL. */
public final class Parameters implements Mapper {
    private static final Set<Clause.Kind> COUNTS =
            EnumSet.of(Clause.Kind.LIMIT, Clause.Kind.OFFSET, Clause.Kind.FETCH, Clause.Kind.TOP);

    private final Map<String, List<Binding>> values;
    private final Dialect dialect;

    private Parameters(Map<String, List<Binding>> values, Dialect dialect) {
        this.values = values;
        this.dialect = dialect;
    }

    public static Query bind(Query query, Map<String, List<Binding>> values, Dialect dialect) {
        return new Parameters(values, dialect).one(query);
    }

    @Override
    public Node apply(Node node) {
        if (node instanceof Expr.Parameter parameter) {
            return bound(parameter, false);
        } else if (node instanceof Clause clause && COUNTS.contains(clause.kind())) {
            return clause.with(clause.items().stream().map(this::count).toList());
        } else if (node instanceof Expr.Postfix test
                && test.operator().text().matches("IS (NOT )?NULL")
                && test.operand() instanceof Expr.Parameter parameter
                && !given(parameter).isEmpty()) {
            // Here a database would find nothing to take the parameter's type from.
            return new Expr.Postfix(Expr.Literal.of(1), test.operator());
        } else if (node instanceof Expr.Chain in
                && in.operator().matches("(NOT )?IN")
                && in.operands().get(1) instanceof Expr.Group list
                && list.items().size() == 1
                && list.items().get(0) instanceof Expr.Parameter parameter) {
            return new Expr.Chain(
                    in.rank(),
                    List.of(one(in.operands().get(0)), Expr.Group.round(bound(parameter, true))),
                    in.operators());
        }
        return node.map(this);
    }

    /** The guard must read a limit to lower it, so a count is written out and never bound. */
    private Expr count(Expr value) {
        List<Binding> given = value instanceof Expr.Parameter parameter ? given(parameter) : List.of();
        return given.size() == 1
                        && given.get(0).kind() == ValueKind.INTEGER
                        && given.get(0).value().matches("\\d{1,18}")
                ? Expr.Literal.of(Long.parseLong(given.get(0).value()))
                : one(value);
    }

    private List<Binding> given(Expr.Parameter parameter) {
        List<Binding> given = values.get(parameter.name());
        if (given == null) {
            throw Refusal.unsupported(
                    parameter.place().start(),
                    "The parameter :" + parameter.name() + " is not declared",
                    "Declare it.");
        }
        return given;
    }

    private Expr bound(Expr.Parameter parameter, boolean isWholeList) {
        List<Binding> given = given(parameter);
        String name = ":" + parameter.name();
        if (given.size() > 1 && !isWholeList) {
            throw Refusal.unsupported(
                    parameter.place().start(), "The parameter " + name + " is a list", "Write IN (" + name + ").");
        }
        if (!given.stream().allMatch(value -> value.kind().accepts(value.value()))) {
            throw Refusal.unsupported(
                    parameter.place().start(), "A value of " + name + " is not of its type", "Send a valid one.");
        }
        return given.isEmpty()
                ? Word.of("NULL")
                : new Expr.Group(
                        ' ',
                        given.stream()
                                .<Node>map(value -> Claims.parameter(value, dialect))
                                .toList());
    }
}
