package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.NameCase;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.tree.Name;
import java.util.Locale;

/** Spells the names of columns and aliases so that two which the engine takes for the same are equal. */
final class Keys {
    private final Dialect dialect;
    private final boolean caseless;

    Keys(Dialect dialect) {
        this.dialect = dialect;
        caseless = dialect.nameCase() == NameCase.IGNORED || dialect.has(Syntax.CASELESS_COLUMNS);
    }

    String stored(Name name) {
        return name.stored(dialect);
    }

    String of(Name name) {
        return of(stored(name));
    }

    String of(String stored) {
        return caseless ? stored.toLowerCase(Locale.ROOT) : stored;
    }
}
