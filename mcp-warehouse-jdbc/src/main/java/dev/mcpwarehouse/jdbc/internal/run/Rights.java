package dev.mcpwarehouse.jdbc.internal.run;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.jdbc.internal.catalog.CatalogLoader;
import dev.mcpwarehouse.jdbc.internal.catalog.Snapshots;
import dev.mcpwarehouse.jdbc.internal.connect.Deadline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** All that decides which rows and values a caller gets. A stored result is kept under it, and so is lost to them once any of it changes. */
public final class Rights {
    private final Policy policy;
    private final String digest;
    private final Set<String> bound;
    private final Snapshots snapshots;
    private final boolean isFirst;

    /** The last argument says whether these are the rules that the warehouse was built with. */
    public Rights(Policy policy, Dialect dialect, SessionSettings settings, Snapshots snapshots, boolean isFirst) {
        this.policy = policy;
        this.snapshots = snapshots;
        this.isFirst = isFirst;
        digest = policy.digest();
        bound = Stream.concat(Guard.of(dialect, policy, Tables.of(List.of())).claims().stream(), settings.claims())
                .collect(toSet());
    }

    /** The names of the claims that count. */
    public Set<String> claims() {
        return bound;
    }

    public List<Object> of(Caller caller) {
        String tags = policy.tags().isEmpty()
                ? ""
                : snapshots.current(Deadline.after(CatalogLoader.TIMEOUT)).tags();
        return List.of(scopes(caller), claims(caller), digest, tags);
    }

    /** Format 1 of exports may also have no policy in its key. Such a file is served until the rules are first replaced. */
    public Optional<List<Object>> withoutPolicy(Caller caller) {
        return isFirst ? Optional.of(List.of(scopes(caller), claims(caller))) : Optional.empty();
    }

    private List<String> scopes(Caller caller) {
        return policy.namedScopes().stream().filter(caller::hasScope).sorted().toList();
    }

    /** A token's other claims, such as its time, differ from call to call. */
    private Map<String, Set<String>> claims(Caller caller) {
        Map<String, Set<String>> claims = new TreeMap<>();
        bound.stream()
                .filter(caller.claims()::containsKey)
                .forEach(name -> claims.put(name, new TreeSet<>(caller.claims().getOrDefault(name, List.of()))));
        return claims;
    }
}
