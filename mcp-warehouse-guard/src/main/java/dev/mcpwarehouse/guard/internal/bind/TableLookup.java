package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.policy.TableName;
import java.util.List;
import java.util.Set;

/** The tables that a query may read. */
public interface TableLookup {
    /** Returns the tables that a name may mean, or none. A caller's name means at most one. */
    List<Found> find(List<Name> name);

    /** Returns whether the engine resolves the names itself, so that a table may win over a CTE of the same name. */
    default boolean isLeftToEngine() {
        return false;
    }

    /**
     * A table, as far as it may be seen.
     *
     * @param complete whether it has no columns but these and the unlisted ones
     * @param unlisted columns that can be named, but that {@code *} leaves out
     */
    record Found(TableName name, List<String> columns, boolean complete, Set<String> unlisted) {}
}
