package dev.mcpwarehouse.guard.policy;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables and views that exist, whether or not a policy allows them. Immutable. */
public final class Tables {
    private final List<TableShape> shapes;
    private final @Nullable Ddl ddl;

    private Tables(List<TableShape> shapes, @Nullable Ddl ddl) {
        this.shapes = shapes;
        this.ddl = ddl;
    }

    /** Returns a snapshot of the given tables. */
    public static Tables of(Collection<TableShape> shapes) {
        return new Tables(List.copyOf(shapes), null);
    }

    /** Returns a snapshot of the given tables, with the definitions behind them. The guard takes these to list every function of the database's users. */
    public static Tables of(Collection<TableShape> shapes, Ddl ddl) {
        return new Tables(List.copyOf(shapes), requireNonNull(ddl, "ddl"));
    }

    /** Returns every table, in the order given. */
    public List<TableShape> all() {
        return shapes;
    }

    /** Returns the definitions, if they were given. */
    public Optional<Ddl> ddl() {
        return Optional.ofNullable(ddl);
    }
}
