package dev.mcpwarehouse.guard.verdict;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The value of one {@code ?} in admitted SQL. Immutable. */
public final class Binding {
    private final String value;
    private final ValueKind kind;

    private final boolean secret;

    private Binding(String value, ValueKind kind, boolean secret) {
        this.secret = secret;
        this.value = value;
        this.kind = kind;
    }

    /** Returns a value of a kind. The guard refuses a parameter whose kind does not {@linkplain ValueKind#accepts accept} its text. */
    public static Binding of(String value, ValueKind kind) {
        return new Binding(Objects.requireNonNull(value, "value"), Objects.requireNonNull(kind, "kind"), false);
    }

    /** Returns text that must reach nothing but the database. */
    public static Binding secret(String value) {
        return new Binding(Objects.requireNonNull(value, "value"), ValueKind.TEXT, true);
    }

    /** Returns whether the value must be kept out of every message and log. */
    public boolean isSecret() {
        return secret;
    }

    /** Returns the value as text. */
    public String value() {
        return value;
    }

    /** Returns how to bind it. */
    public ValueKind kind() {
        return kind;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Binding that && value.equals(that.value) && kind == that.kind;
    }

    @Override
    public int hashCode() {
        return Objects.hash(value, kind);
    }

    @Override
    public String toString() {
        return kind + " " + (secret ? "***" : value);
    }
}
