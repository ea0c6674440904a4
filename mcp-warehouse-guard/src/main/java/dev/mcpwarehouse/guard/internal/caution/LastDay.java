package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds a bare date that is the inclusive end of a range of timestamps. */
final class LastDay {
    private LastDay() {}

    static List<String> notes(Facts facts, Types types) {
        List<String> notes = new ArrayList<>(0);
        for (Expr operation : facts.meanings.operations()) {
            if (operation instanceof Expr.Between range) {
                note(range.operand(), range.high(), facts, types, notes);
            } else if (operation instanceof Expr.Chain test && test.operator().equals("<=")) {
                note(test.operands().get(0), test.operands().get(1), facts, types, notes);
            } else if (operation instanceof Expr.Chain test && test.operator().equals(">=")) {
                note(test.operands().get(1), test.operands().get(0), facts, types, notes);
            }
        }
        return notes;
    }

    private static void note(Expr value, Expr bound, Facts facts, Types types, List<String> notes) {
        date(bound)
                .filter(day -> types.of(value).type() == Types.Type.TIMESTAMP)
                .ifPresent(day -> {
                    String name = facts.show(value);
                    notes.add(name + " is a timestamp, so the bound '" + day
                            + "' is midnight and leaves out the rest of that day; write " + name + " < DATE '"
                            + day.plusDays(1) + "'.");
                });
    }

    private static Optional<LocalDate> date(Expr bound) {
        if (bound.unbracketed() instanceof Expr.Cast cast) {
            return date(cast.operand());
        } else if (bound.unbracketed() instanceof Expr.Call call
                && (call.function().equals("date") || call.function().equals("to_date"))
                && !call.arguments().isEmpty()) {
            return date(call.arguments().get(0));
        }
        return Facts.text(bound).filter(ValueKind.DATE::accepts).map(LocalDate::parse);
    }
}
