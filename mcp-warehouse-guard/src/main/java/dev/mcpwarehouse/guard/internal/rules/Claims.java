package dev.mcpwarehouse.guard.internal.rules;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Author;
import dev.mcpwarehouse.guard.internal.lex.Lexer;
import dev.mcpwarehouse.guard.internal.lex.Refusal;
import dev.mcpwarehouse.guard.internal.lex.Token;
import dev.mcpwarehouse.guard.internal.tree.Expr;
import dev.mcpwarehouse.guard.internal.tree.Node;
import dev.mcpwarehouse.guard.internal.tree.TypeName;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Turns a caller's claims, and other values, into parameters. */
public final class Claims {
    private static final int MOST_VALUES = 1_000;

    private Claims() {}

    /** The names of the claims that a policy's rules bind. A rule that cannot be read binds none, since it hides its table. */
    public static Set<String> of(Policy policy, Dialect dialect) {
        Set<String> claims = new HashSet<>();
        policy.tenant().ifPresent(tenant -> claims.add(tenant.claim()));
        Stream.concat(
                        policy.rowFilters().values().stream().map(RowFilter::sql),
                        policy.everyMask().flatMap(mask -> mask.sql().stream()))
                .flatMap(sql -> tokens(sql, dialect))
                .filter(token -> token.kind() == Token.Kind.PARAMETER)
                .forEach(token -> claims.add(token.text()));
        return Set.copyOf(claims);
    }

    private static Stream<Token> tokens(String sql, Dialect dialect) {
        try {
            return Lexer.lex(sql, dialect, Author.POLICY).all().stream();
        } catch (Refusal unreadable) {
            return Stream.empty();
        }
    }

    /** Some engines read '7x' as 7, so a value must be of its column's kind before it is bound. */
    static Expr bind(
            Map<String, List<String>> claims, String name, ValueKind kind, boolean takesList, Dialect dialect) {
        List<String> values = claims.getOrDefault(name, List.of());
        int most = takesList ? MOST_VALUES : 1;
        String problem = values.isEmpty() || values.stream().anyMatch(String::isBlank)
                ? "which this caller lacks"
                : values.size() > most
                        ? "with at most " + most + " of this caller's " + values.size() + " values"
                        : !values.stream().allMatch(kind::accepts)
                                ? "as a valid " + kind.name().toLowerCase(Locale.ROOT) + " value"
                                : null;
        if (problem != null) {
            throw Refusal.of(
                    RefusalCode.FORBIDDEN,
                    "This query needs the claim " + name + ", " + problem,
                    "Ask the server's operator.");
        }
        boolean asBytes = dialect.has(Syntax.LOOSE_TEXT) && (kind == ValueKind.TEXT || kind == ValueKind.OTHER);
        return new Expr.Group(
                ' ',
                values.stream()
                        .map(value -> parameter(Binding.of(value, kind), dialect))
                        .<Node>map(value -> asBytes ? Expr.Cast.of(value, TypeName.of("BINARY")) : value)
                        .toList());
    }

    /** The {@code ?} of one value, with a cast where the engine converts no text by itself. */
    public static Expr parameter(Binding value, Dialect dialect) {
        Expr bound = new Expr.Bound(value);
        return !dialect.has(Syntax.STRICT_TYPES)
                ? bound
                : switch (value.kind()) {
                    case DATE -> Expr.Cast.of(bound, TypeName.of("date"));
                    case TIMESTAMP ->
                        Expr.Cast.of(
                                Expr.Call.of("replace", bound, Expr.Literal.of("T"), Expr.Literal.of(" ")),
                                TypeName.of("timestamp", Expr.Group.round(Expr.Literal.of(6))));
                    case UUID -> Expr.Cast.of(bound, TypeName.of("uuid"));
                    default -> bound;
                };
    }
}
