package dev.mcpwarehouse.jdbc.internal.run;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tables;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The scopes and claims that decide what a caller sees. */
public final class Rights {
    private Rights() {}

    /** Every claim that a policy's rules bind. */
    public static Set<String> claims(Policy policy, Dialect dialect) {
        return Guard.of(dialect, policy, Tables.of(List.of())).claims();
    }

    /** Equal for two callers who get the same rows. */
    public static List<Object> of(Caller caller, Policy policy, Set<String> bound, SessionSettings settings) {
        Map<String, Set<String>> claims = new TreeMap<>();
        Stream.concat(bound.stream(), settings.claims())
                .filter(caller.claims()::containsKey)
                .forEach(name -> claims.put(name, new TreeSet<>(caller.claims().getOrDefault(name, List.of()))));
        return List.of(
                policy.namedScopes().stream().filter(caller::hasScope).sorted().toList(), claims);
    }
}
