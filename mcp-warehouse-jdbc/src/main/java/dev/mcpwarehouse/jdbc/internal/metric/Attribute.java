package dev.mcpwarehouse.jdbc.internal.metric;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dimension or an entity, fitted to its table.
 *
 * @param hop the join that brings its table, or null for the table that is aggregated
 * @param sql an expression over that table's columns
 * @param grain the finest period, if it is a time
 */
record Attribute(
        @Nullable Hop hop,
        String sql,
        ValueKind kind,
        @Nullable Grain grain,
        Mask.@Nullable Kind mask) {
    /** A join that matches at most one row of a table or a subquery. */
    record Hop(String table, List<Match> on) {}

    /** A comparison of something that is joined already with an expression over the new table. */
    record Match(Attribute left, String operator, String right, boolean holdsForNull) {
        static Match equal(Attribute left, String right) {
            return new Match(left, "=", right, false);
        }
    }

    static Attribute of(String sql) {
        return new Attribute(null, sql, ValueKind.OTHER, null, null);
    }

    Attribute behind(@Nullable Hop join) {
        return new Attribute(join, sql, kind, grain, mask);
    }

    /** All the joins that it needs. */
    Stream<Hop> hops() {
        return Stream.ofNullable(hop)
                .flatMap(last -> Stream.concat(last.on.stream().flatMap(match -> match.left.hops()), Stream.of(last)));
    }
}
