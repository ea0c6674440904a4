package dev.mcpwarehouse.core.internal.path;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.state.Signer;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A link's promise: one resource, to be downloaded as one caller. It is encrypted, since links end up in histories and logs. */
public record SignedLink(String uri, Caller caller) {
    public static final String PARAMETER = "link";

    String seal(Set<String> claims, Instant expires, Signer signer) {
        Map<String, List<String>> kept = new TreeMap<>(caller.claims());
        kept.keySet().retainAll(claims);
        return signer.seal(
                Json.write(List.of(
                        expires.toEpochMilli(),
                        uri,
                        caller.subject(),
                        caller.issuer().stream().toList(),
                        caller.scopes(),
                        kept)),
                PARAMETER);
    }

    /** Nothing for a link that was changed, or has expired. */
    public static Optional<SignedLink> open(String token, Signer signer) throws IOException {
        byte[] sealed = signer.unseal(token, PARAMETER).orElse(null);
        List<?> parts = sealed == null ? List.of(0) : Json.array(Json.read(sealed));
        if (((Number) parts.get(0)).longValue() < System.currentTimeMillis()) {
            return Optional.empty();
        }
        Caller.Builder caller = Caller.named(String.valueOf(parts.get(2)))
                .scopes(Json.array(parts.get(4)).stream().map(String::valueOf).toList());
        Json.array(parts.get(3)).forEach(issuer -> caller.issuer(String.valueOf(issuer)));
        Json.object(parts.get(5)).forEach(caller::claim);
        return Optional.of(new SignedLink(String.valueOf(parts.get(1)), caller.build()));
    }
}
