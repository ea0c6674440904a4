package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.PolicyFault;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.TableKind;
import dev.mcpwarehouse.jdbc.engine.Engine;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The catalog at one moment, with the guard and the engine that go with it. */
public final class Snapshot {
    private static final int MOST_VIEWS = 32;

    private final Engine engine;
    private final Catalog whole;
    private final Guard guard;
    private final boolean databaseFilters;
    private final Set<String> scopesThatMatter;
    private final List<String> blockers;

    /** What a caller sees depends on the policy's scopes alone, and few sets of them are in use. */
    private final Map<Set<String>, View> views = new ConcurrentHashMap<>();

    private final List<String> faults;
    final Set<ForeignKey> doubtful;
    final Ddl ddl;

    /** The faults that hide a table whose rule no longer fits it. */
    final List<String> hiding;
    /** What the engine said of the catalog when it was last found to be this one. */
    volatile String version = "";

    Snapshot(
            Engine engine,
            Catalog whole,
            Ddl ddl,
            Enrichment enriched,
            Policy policy,
            boolean databaseFilters,
            boolean proven) {
        faults = List.copyOf(enriched.faults);
        doubtful = Set.copyOf(enriched.doubtful);
        this.engine = engine;
        this.whole = whole;
        this.ddl = ddl;
        this.databaseFilters = databaseFilters;
        guard = Guard.of(whole.dialect(), policy, Shapes.of(whole, ddl));
        scopesThatMatter = policy.namedScopes();
        List<PolicyFault> misfits = policy.needsCatalog() ? guard.faults() : List.of();
        hiding = misfits.stream()
                .filter(fault -> fault.severity() == PolicyFault.Severity.HIDES && proven)
                .map(PolicyFault::message)
                .toList();
        blockers = misfits.stream()
                .filter(fault -> fault.severity() == PolicyFault.Severity.EXPOSES
                        || (fault.severity() == PolicyFault.Severity.HIDES && !proven))
                .map(PolicyFault::message)
                .toList();
    }

    /** What in the dbt manifest and the declared joins does not fit. */
    public List<String> faults() {
        return faults;
    }

    public Engine engine() {
        return engine;
    }

    /** Every table that the role can read. Not for callers. */
    public Catalog whole() {
        return whole;
    }

    /** The faults of the policy that keep it from being served. */
    public List<String> blockers() {
        return blockers;
    }

    /** The guard, even if its policy must not be served. */
    public Guard anyGuard() {
        return guard;
    }

    public Guard guard() {
        if (!blockers.isEmpty()) {
            throw new CallException(
                    ErrorCode.UNAVAILABLE,
                    "The server's policy does not fit the database, so nothing is served. Its operator should run doctor.");
        }
        return guard;
    }

    /** The catalog as this caller may see it. */
    public View view(Caller caller) {
        return view(scopesThatMatter.stream().filter(caller::hasScope).collect(toSet()));
    }

    private View view(Set<String> held) {
        if (views.size() > MOST_VIEWS) {
            views.clear();
        }
        return views.computeIfAbsent(
                held,
                scopes -> new View(
                        whole,
                        guard(),
                        Grants.of(scopes, Map.of()),
                        databaseFilters,
                        doubtful,
                        () -> view(scopesThatMatter)));
    }

    /** Whether any of these tables is a view, whose own text and tables may be what fails or warns. */
    public boolean hasView(List<TableName> tables) {
        return tables.stream()
                .flatMap(name -> whole.find(name).stream())
                .anyMatch(table -> table.kind() == TableKind.VIEW);
    }
}
