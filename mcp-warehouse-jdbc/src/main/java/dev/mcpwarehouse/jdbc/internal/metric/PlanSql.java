package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.SqlText;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Idiom;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a plan as one SELECT of its keys and its figures. Parts are aggregated apart, so that none multiplies another's rows, and their
 * groups are then merged. The merge is a union, which unlike a full join every engine has, and which matches NULLs.
 */
final class PlanSql {
    private static final int LONGEST_FIGURE = 100_000;

    private final Plan plan;
    private final Dialect dialect;

    /** Whether each part has one more value, which says that it has the group. */
    private final boolean marksParts;

    private final Select merged;

    private PlanSql(Plan plan, Dialect dialect) {
        this.plan = plan;
        this.dialect = dialect;
        marksParts = plan.figures().stream().anyMatch(this::needsMark);
        List<Select> parts = plan.parts().stream()
                .map(part -> ScanSql.of(part, new TimeSql(dialect)))
                .map(part -> marksParts ? part.withValues(Select.concat(part.values(), List.of("1"))) : part)
                .toList();
        Select union = union(parts);
        merged = parts.size() == 1
                ? union
                : union.grouped(union.values().stream()
                        .map(value -> "max(" + value + ")")
                        .toList());
    }

    static Select of(Plan plan, Dialect dialect) {
        PlanSql sql = new PlanSql(plan, dialect);
        return sql.merged.withValues(plan.figures().stream().map(sql::figure).toList());
    }

    /** Two at a time: PostgreSQL takes a column that is NULL in a union's first two parts for text. */
    private static Select union(List<Select> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Select left = union(parts.subList(0, parts.size() / 2));
        Select right = union(parts.subList(parts.size() / 2, parts.size()));
        return Select.from(
                left.withValues(Select.concat(left.values(), nulls(right))).sql() + " UNION ALL "
                        + right.withValues(Select.concat(nulls(left), right.values()))
                                .sql(),
                "u",
                left.keys().size(),
                left.values().size() + right.values().size());
    }

    private static List<String> nulls(Select other) {
        return Collections.nCopies(other.values().size(), "NULL");
    }

    /** An expression such as {@code coalesce(a, 0) + 1} must not give a value to a group that only other metrics have. */
    private boolean needsMark(Plan.Figure figure) {
        if (figure instanceof Plan.Quotient quotient) {
            return needsMark(quotient.numerator()) || needsMark(quotient.denominator());
        }
        return figure instanceof Plan.Expression expression
                && (lacksGroups(expression)
                        || expression.inputs().values().stream().anyMatch(this::needsMark));
    }

    private boolean lacksGroups(Plan.Expression expression) {
        return !plan.parts().get(0).scan().keys().isEmpty()
                && parts(expression).size() < plan.parts().size();
    }

    private static List<Integer> parts(Plan.Figure figure) {
        return figure.slots().map(Plan.Slot::part).distinct().sorted().toList();
    }

    private String figure(Plan.Figure figure) {
        if (figure instanceof Plan.Slot slot) {
            return ScanSql.orFill(
                    value(slot.part(), slot.output()),
                    plan.parts().get(slot.part()).outputs().get(slot.output()));
        }
        if (figure instanceof Plan.Quotient quotient) {
            return dialect.spell(Idiom.DECIMAL, figure(quotient.numerator())) + " / NULLIF("
                    + figure(quotient.denominator()) + ", 0)";
        }
        Plan.Expression expression = (Plan.Expression) figure;
        String sql = expression(expression);
        return lacksGroups(expression)
                ? parts(expression).stream()
                        .map(part ->
                                value(part, plan.parts().get(part).outputs().size()) + " = 1")
                        .collect(joining(" OR ", "CASE WHEN ", " THEN " + sql + " END"))
                : sql;
    }

    /** A division keeps its fraction on every engine. */
    private String expression(Plan.Expression expression) {
        Map<String, String> words =
                new HashMap<>(Map.of("/", dialect.spell(Idiom.FRACTIONAL, "").strip() + " /"));
        expression
                .inputs()
                .forEach((alias, input) -> words.put(
                        alias,
                        input instanceof Plan.Slot slot && !isWritten(slot)
                                ? figure(input)
                                : "(" + figure(input) + ")"));
        int[] length = {0};
        return "("
                + SqlText.replace(expression.sql(), dialect, word -> {
                    Optional<String> sql = Optional.ofNullable(words.get(word.toLowerCase(Locale.ROOT)));
                    length[0] += sql.map(String::length).orElse(0);
                    if (length[0] > LONGEST_FIGURE) {
                        throw invalid("A derived metric comes to more than " + LONGEST_FIGURE + " characters of SQL.");
                    }
                    return sql;
                })
                + ")";
    }

    private boolean isWritten(Plan.Slot slot) {
        return plan.parts().get(slot.part()).scan().rows().isBare();
    }

    private String value(int part, int output) {
        return merged.values()
                .get(plan.parts().stream()
                                .limit(part)
                                .mapToInt(earlier -> earlier.outputs().size() + (marksParts ? 1 : 0))
                                .sum()
                        + output);
    }
}
