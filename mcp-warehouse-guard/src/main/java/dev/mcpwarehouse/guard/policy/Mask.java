package dev.mcpwarehouse.guard.policy;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a caller gets in place of a column's values. Immutable. */
public final class Mask {
    /** The kinds, strictest first. Where several masks meet on a column, the strictest applies. More may be added. */
    public enum Kind {
        HIDE,
        NULLIFY,
        REDACT,
        EXPRESSION,
        /** Every value is a keyed hash of its text. */
        HASH
    }

    private final Kind kind;
    private final @Nullable String sql;
    private final @Nullable String liftedBy;

    private Mask(Kind kind, @Nullable String sql, @Nullable String liftedBy) {
        this.kind = kind;
        this.sql = sql;
        this.liftedBy = liftedBy;
    }

    /** The column does not exist for the caller. */
    public static Mask hide() {
        return new Mask(Kind.HIDE, null, null);
    }

    /** Every value is NULL, of the column's own type. */
    public static Mask nullify() {
        return new Mask(Kind.NULLIFY, null, null);
    }

    /** Every value is the text {@code ***}. */
    public static Mask redact() {
        return new Mask(Kind.REDACT, null, null);
    }

    /**
     * Every value is 32 hexadecimal digits, the same for the same text in every table, so that joins and distinct counts stay right. NULL stays
     * NULL. The policy needs a {@linkplain Policy.Builder#hashKey key}.
     */
    public static Mask hash() {
        return new Mask(Kind.HASH, null, null);
    }

    /**
     * Every value is an expression over the row's true values, written like a {@link RowFilter}. It must not be able to
     * fail, because a database's error may quote the value.
     */
    public static Mask expression(String sql) {
        return new Mask(Kind.EXPRESSION, Policy.text(sql, "A mask's SQL"), null);
    }

    /** Returns the same mask, which does not apply to callers with this scope. It replaces one given before. */
    public Mask unlessScope(String scope) {
        return new Mask(kind, sql, Policy.scope(scope));
    }

    /** Returns the kind. */
    public Kind kind() {
        return kind;
    }

    /** Returns the expression, for a mask of that kind. */
    public Optional<String> sql() {
        return Optional.ofNullable(sql);
    }

    /** Returns the scope that lifts the mask. */
    public Optional<String> liftedBy() {
        return Optional.ofNullable(liftedBy);
    }
}
