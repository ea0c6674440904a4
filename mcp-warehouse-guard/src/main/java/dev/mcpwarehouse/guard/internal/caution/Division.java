package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a division of whole numbers, of which one is an aggregate, on an engine that drops the remainder. */
final class Division {
    private static final Set<String> FLOORS = Set.of("floor", "trunc", "truncate");

    private Division() {}

    static List<String> notes(Facts facts, Types types) {
        if (!facts.dialect.has(Syntax.INTEGER_DIVISION)
                || facts.meanings.aggregates().isEmpty()) {
            return List.of();
        }
        List<String> notes = new ArrayList<>(0);
        Expr before = null;
        for (Expr operation : facts.meanings.operations()) {
            if (operation instanceof Expr.Chain chain && chain.rank() == Expr.Rank.PRODUCT) {
                int at = truncation(chain, types);
                if (at > 0 && !floors(before, chain) && !isIdiom(chain, at)) {
                    Expr shown = new Expr.Chain(
                            chain.rank(),
                            chain.operands().subList(0, at + 1),
                            chain.operators().subList(0, at));
                    notes.add(
                            facts.show(shown)
                                    + " is integer division, which drops the remainder; cast one side to a decimal before dividing.");
                }
            }
            before = operation instanceof Expr.Group ? before : operation;
        }
        return notes;
    }

    /** The index of the first divisor that meets a whole number, or else 0. */
    private static int truncation(Expr.Chain chain, Types types) {
        if (!chain.operators().contains(Word.of("/"))) {
            return 0;
        }
        Types.Typed sofar = types.of(chain.operands().get(0));
        for (int i = 1; i < chain.operands().size(); i++) {
            sofar = sofar.or(types.of(chain.operands().get(i)));
            if (sofar.type().isWhole()
                    && sofar.aggregated()
                    && chain.operators().get(i - 1).equals(Word.of("/"))) {
                return i;
            }
        }
        return 0;
    }

    private static boolean floors(@Nullable Expr outer, Expr.Chain chain) {
        return outer instanceof Expr.Cast cast
                ? cast.operand().unbracketed().equals(chain)
                        && Types.named(Facts.word(cast.type())).isWhole()
                : outer instanceof Expr.Call call
                        && FLOORS.contains(call.function())
                        && call.arguments().size() == 1
                        && call.arguments().get(0).unbracketed().equals(chain);
    }

    /** {@code n / 10 * 10} makes buckets, and {@code (n + 1) / 2} finds a median's row. */
    private static boolean isIdiom(Expr.Chain chain, int at) {
        List<Expr> operands = chain.operands();
        return operands.get(at) instanceof Expr.Literal divisor
                && (at + 1 < operands.size()
                        ? operands.get(at + 1).equals(divisor)
                                && chain.operators().get(at).equals(Word.of("*"))
                        : divisor.count() == 2
                                && operands.get(at - 1).unbracketed() instanceof Expr.Chain sum
                                && sum.operator().equals("+")
                                && sum.operands().get(1) instanceof Expr.Literal);
    }
}
