package dev.mcpwarehouse.core.internal.state;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.internal.json.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Short, fixed names for things of any size. */
public final class Digests {
    private Digests() {}

    /** 43 characters that stand for these JSON values. The order of an object's keys plays no part. */
    public static String of(Object... values) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(sha256(values));
    }

    /** The same as 32 bytes. */
    public static byte[] sha256(Object... values) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(Json.write(sorted(List.of(values))));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    /** Stands for who a caller is, whatever they were granted. */
    public static String identity(Caller caller) {
        return of(who(caller).toArray());
    }

    /** What {@link #identity} is a digest of. It is cheaper to make, for a key that is never stored. */
    public static List<String> who(Caller caller) {
        return List.of(caller.issuer().orElse(""), caller.subject());
    }

    private static @Nullable Object sorted(@Nullable Object value) {
        if (value instanceof Map<?, ?> object) {
            Map<String, @Nullable Object> sorted = new TreeMap<>();
            object.forEach((key, member) -> sorted.put(String.valueOf(key), sorted(member)));
            return sorted;
        }
        return value instanceof List<?> items
                ? items.stream().map(Digests::sorted).toList()
                : value;
    }
}
