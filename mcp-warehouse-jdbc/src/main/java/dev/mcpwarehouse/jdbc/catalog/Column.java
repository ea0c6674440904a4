package dev.mcpwarehouse.jdbc.catalog;

import dev.mcpwarehouse.guard.policy.Mask;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One column of a {@link Table}. */
public final class Column {
    private static final Pattern SECRET = Pattern.compile(
            "passw(or)?d|passphrase|passcode|secret(?!ar)|credential|token\\b|(api|access|private|auth|signing|encryption|licen[cs]e|session|ssh) ?key|(?<!\\S)(key|keys|pwd?|pass|hash|hashed|salt|otp|totp|pin|cv[vc]2?|jwt|cookie|bearer|nonce|signature)(?!\\S)");

    private final String name;
    private final String type;
    private final boolean nullable;
    private final String description;

    private final Mask.@Nullable Kind mask;

    private final List<String> values;

    private Column(
            String name,
            String type,
            boolean nullable,
            String description,
            List<String> values,
            Mask.@Nullable Kind mask) {
        this.values = values;
        this.mask = mask;
        this.name = name;
        this.type = type;
        this.nullable = nullable;
        this.description = description;
    }

    /** A column with no description. The name is in its stored spelling. */
    public static Column of(String name, String type, boolean nullable) {
        return new Column(name, type, nullable, "", List.of(), null);
    }

    /** A copy with this description. */
    public Column withDescription(String description) {
        return new Column(name, type, nullable, description, values, mask);
    }

    /** A copy that is known to hold only these values. */
    public Column withValues(List<String> values) {
        return new Column(name, type, nullable, description, List.copyOf(values), mask);
    }

    /** All the values that the column may hold, where those are known, or none. */
    public List<String> values() {
        return values;
    }

    /** A copy as a caller with this mask sees it. */
    public Column withMask(Mask.Kind mask) {
        return new Column(
                name,
                mask == Mask.Kind.REDACT || mask == Mask.Kind.HASH ? "text" : type,
                nullable || (mask != Mask.Kind.REDACT && mask != Mask.Kind.HASH),
                description,
                List.of(),
                mask);
    }

    /** What stands in for the values, in a catalog that was narrowed for a caller. */
    public Optional<Mask.Kind> mask() {
        return Optional.ofNullable(mask);
    }

    /** Whether the name says that it holds a password, a token, a key or the like. Such a column is never sampled. */
    public boolean looksSecret() {
        return SECRET.matcher(
                        name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[\\W_]+", " ").toLowerCase(Locale.ROOT))
                .find();
    }

    /** The name as the database stores it, without quotes. */
    public String name() {
        return name;
    }

    /** The engine's own name for the type, such as {@code numeric(12,2)}. */
    public String type() {
        return type;
    }

    /** False only when the database promises a value in every row. */
    public boolean nullable() {
        return nullable;
    }

    /** The column's comment, or the empty string. */
    public String description() {
        return description;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Column that
                && name.equals(that.name)
                && type.equals(that.type)
                && nullable == that.nullable
                && mask == that.mask
                && values.equals(that.values)
                && description.equals(that.description);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type, nullable, description, mask);
    }

    @Override
    public String toString() {
        return name + " " + type;
    }
}
