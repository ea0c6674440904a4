package dev.mcpwarehouse.guard.internal.caution;

import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.bind.Field;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.internal.tree.Word;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The few types that cautions need to tell apart. */
final class Types {
    enum Type {
        INTEGER,
        BIGINT,
        TIMESTAMP,
        OTHER;

        boolean isWhole() {
            return this == INTEGER || this == BIGINT;
        }

        /** The type of a value that may be of either. */
        Type or(Type other) {
            return this == other ? this : isWhole() && other.isWhole() ? BIGINT : OTHER;
        }
    }

    /** A value's type, and whether an aggregate went into it. */
    record Typed(Type type, boolean aggregated) {
        static final Typed UNKNOWN = new Typed(Type.OTHER, false);

        Typed or(Typed other) {
            return new Typed(type.or(other.type), aggregated || other.aggregated);
        }
    }

    private static final Set<String> OF_FIRST =
            Set.of("abs", "nullif", "lag", "lead", "first_value", "last_value", "zeroifnull");
    private static final Set<String> OF_ALL = Set.of("coalesce", "ifnull", "nvl", "greatest", "least");
    private static final Set<String> BIG = Set.of("bigint", "int8", "bigserial");

    private final Facts facts;
    private final IdentityHashMap<Node, Typed> known = new IdentityHashMap<>(0);
    private int depth;

    Types(Facts facts) {
        this.facts = facts;
    }

    Typed of(Node node) {
        Typed typed = known.get(node);
        if (typed == null) {
            known.put(node, Typed.UNKNOWN);
            typed = ++depth > Facts.DEEPEST
                    ? Typed.UNKNOWN
                    : find(node instanceof Expr value ? value.unbracketed() : node);
            depth--;
            known.put(node, typed);
        }
        return typed;
    }

    private Typed find(Node node) {
        if (node instanceof Expr.Literal literal) {
            return new Typed(literal.count() >= 0 ? Type.INTEGER : Type.OTHER, false);
        } else if (node instanceof Expr.Column) {
            return of(facts.meanings.likelyField(node));
        } else if (node instanceof Expr.Cast cast) {
            return new Typed(named(Facts.word(cast.type())), of(cast.operand()).aggregated);
        } else if (node instanceof Expr.Call call) {
            return call(call);
        } else if (node instanceof Expr.Case choice) {
            return common(Stream.concat(choice.thens().stream(), Stream.ofNullable(choice.otherwise())));
        } else if (node instanceof Expr.Prefix sign && sign.operator().is("-")) {
            return of(sign.operand());
        } else if (node instanceof Expr.Subquery rows && rows.query().core() instanceof Query.Select select) {
            return select.items().size() == 1 ? of(select.items().get(0).value()) : Typed.UNKNOWN;
        } else if (node instanceof Expr.Chain chain && chain.rank() == Expr.Rank.ZONE) {
            return of(chain.operands().get(0));
        } else if (node instanceof Expr.Chain chain
                && (chain.rank() == Expr.Rank.SUM || chain.rank() == Expr.Rank.PRODUCT)) {
            Typed all = common(chain.operands().stream());
            return all.type.isWhole() ? all : new Typed(Type.OTHER, all.aggregated);
        }
        return Typed.UNKNOWN;
    }

    private Typed of(@Nullable Field first) {
        Field field = first;
        for (int steps = 0; field != null && steps < Facts.DEEPEST; steps++) {
            ColumnName stored = field.stored();
            Expr value = field.value();
            if (stored != null) {
                return new Typed(
                        facts.unmasked(stored)
                                .map(column -> named(column.typeName()))
                                .orElse(Type.OTHER),
                        false);
            } else if (value != null) {
                return of(value);
            }
            field = field.copied().size() == 1 ? field.copied().get(0) : null;
        }
        return Typed.UNKNOWN;
    }

    private Typed call(Expr.Call call) {
        String function = call.function();
        if (function.equals("count") || function.equals("count_if")) {
            return new Typed(Type.BIGINT, true);
        } else if (call.arguments().isEmpty()) {
            return Typed.UNKNOWN;
        } else if (function.equals("sum")) {
            Type summed = of(call.arguments().get(0)).type;
            boolean whole =
                    summed == Type.INTEGER || (summed == Type.BIGINT && !facts.dialect.has(Syntax.DECIMAL_SUMS));
            return new Typed(whole ? Type.BIGINT : Type.OTHER, true);
        } else if (function.equals("min") || function.equals("max")) {
            return new Typed(of(call.arguments().get(0)).type, true);
        }
        return OF_FIRST.contains(function)
                ? of(call.arguments().get(0))
                : OF_ALL.contains(function) ? common(call.arguments().stream()) : Typed.UNKNOWN;
    }

    private Typed common(Stream<Expr> values) {
        return values.filter(value -> !(value instanceof Word word && word.is("NULL")))
                .map(this::of)
                .reduce(Typed::or)
                .orElse(Typed.UNKNOWN);
    }

    static Type named(String typeName) {
        return switch (ValueKind.of(typeName)) {
            case INTEGER -> BIG.contains(Name.asciiLower(typeName)) ? Type.BIGINT : Type.INTEGER;
            case TIMESTAMP -> Type.TIMESTAMP;
            default -> Type.OTHER;
        };
    }
}
