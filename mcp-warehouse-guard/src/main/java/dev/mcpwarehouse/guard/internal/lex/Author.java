package dev.mcpwarehouse.guard.internal.lex;

/** Who wrote a piece of SQL, which decides what it may hold. */
public enum Author {
    /** A model or a person who is asking. */
    CALLER,
    /** The operator, in a saved query or a metric. It may hold {@code :name} parameters. */
    TEMPLATE,
    /** The operator, in a filter or a mask. It may also ask about the session. */
    POLICY,
    /** The database, in the definition of a view or a function. It is read and never run. */
    DATABASE,
    /** The guard itself, or the library on its way to the guard. It may hold {@code ?}, {@code :name} and the guard's own names. */
    GUARD;

    boolean mayUseAnyName() {
        return this == DATABASE || this == GUARD;
    }

    boolean hasParameters() {
        return this == TEMPLATE || this == POLICY || this == GUARD;
    }
}
