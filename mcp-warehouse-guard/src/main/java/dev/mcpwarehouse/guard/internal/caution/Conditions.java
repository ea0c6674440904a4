package dev.mcpwarehouse.guard.internal.caution;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.tree.Clause;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads in ON and WHERE what ties sources together, and what may leave one row of a source. */
final class Conditions {
    /** Names of columns that mark one version of a row, or one row of several. */
    private static final Pattern MARKS_ONE = Pattern.compile(
            "(?i)(.*_|is|^)(current|latest|primary|default|main|first|last)(_?(flag|ind|row|record|version))?|.*(valid|effective|active)_?(to|until|end)(_.*)?|.*end_?(date|at|ts|time)|.*_rank|rank|rn");

    private final Block block;
    private final Dependencies dependencies;

    Conditions(Block block, Dependencies dependencies) {
        this.block = block;
        this.dependencies = dependencies;
    }

    void add(Clause clause) {
        clause.items().stream().flatMap(Expr::conjuncts).forEach(this::add);
    }

    private void add(Node condition) {
        if (condition instanceof Expr.Chain test
                && Set.of("=", "==", "<=>", "IS NOT DISTINCT FROM", "IN").contains(test.operator())) {
            List<Node> left = cells(test.operands().get(0));
            List<Node> right = cells(test.operands().get(1));
            boolean isList =
                    test.operator().equals("IN") && (right.size() > 1 || right.get(0) instanceof Expr.Subquery);
            if (!isList && left.size() == right.size()) {
                IntStream.range(0, left.size())
                        .forEach(i -> equal(block.value(left.get(i)), block.value(right.get(i))));
                return;
            }
        }
        Value tested = new Value();
        block.take(tested, condition, false);
        boolean ties = tested.sources().size() > 1;
        for (Value column : tested.columns) {
            Source source = requireNonNull(column.source);
            source.isTied |= ties;
            source.isPicked |= MARKS_ONE.matcher(column.name).matches()
                    || column.name.equals(Field.UNKNOWN)
                    || (ties
                            && isTime(source, column)
                            && !(condition instanceof Expr.Chain test
                                    && test.operator().equals("<>")))
                    || (tested.isFolded
                            && condition instanceof Expr.Chain test
                            && test.operator().equals("IN"))
                    || (condition instanceof Expr.Prefix not
                            && not.operator().is("NOT")
                            && condition.contains(Query.class::isInstance)
                            && !ties
                            && isTime(source, column));
        }
        // A NULL where a join or the table promises a value keeps only the rows that an outer join left unmatched.
        if (condition instanceof Expr.Postfix test && test.operator().is("IS NULL")) {
            Value column = block.value(test.operand());
            Source source = column.source;
            if (source != null
                    && (dependencies.equalities.stream()
                                    .anyMatch(each -> each.one().equals(column))
                            || definition(source, column)
                                    .filter(stored -> !stored.nullable())
                                    .isPresent())) {
                dependencies.add(List.of(), source);
            }
        }
    }

    private static List<Node> cells(Expr side) {
        return side.unbracketed() instanceof Expr.Group row
                        && row.bracket() == '('
                        && !row.items().isEmpty()
                ? row.items()
                : List.of(side.unbracketed());
    }

    void equal(Value one, Value other) {
        dependencies.same(one, other);
        for (Dependencies.Equality each :
                List.of(new Dependencies.Equality(one, other), new Dependencies.Equality(other, one))) {
            dependencies.equalities.add(each);
            for (Value column : each.one().columns) {
                Source source = requireNonNull(column.source);
                source.isTied |= each.one().sources().size() > 1;
                // Equal to a maximum, as the latest row is; or first by a rank, or marked as the current one.
                source.isPicked |= each.other().isFolded
                        || (each.other().columns.isEmpty()
                                && (column.name.equals(Field.UNKNOWN)
                                        || MARKS_ONE.matcher(column.name).matches()));
            }
        }
    }

    private static boolean isTime(Source source, Value column) {
        return definition(source, column)
                .map(stored -> ValueKind.of(stored.typeName()))
                .filter(kind -> kind == ValueKind.DATE || kind == ValueKind.TIMESTAMP)
                .isPresent();
    }

    private static Optional<TableShape.Column> definition(Source source, Value column) {
        return source.table == null ? Optional.empty() : source.table.unmasked(column.name);
    }
}
