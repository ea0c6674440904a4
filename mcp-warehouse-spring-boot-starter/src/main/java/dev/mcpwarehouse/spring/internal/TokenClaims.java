package dev.mcpwarehouse.spring.internal;

import dev.mcpwarehouse.core.call.Caller;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.oauth2.core.ClaimAccessor;
import org.springframework.security.oauth2.core.OAuth2AuthenticatedPrincipal;

/** Gives a caller the claims of their token, under the names that the runnable server gives them. */
final class TokenClaims {
    private TokenClaims() {}

    static void addTo(Caller.Builder caller, @Nullable Object principal) {
        Map<String, Object> claims = principal instanceof ClaimAccessor token
                ? token.getClaims()
                : principal instanceof OAuth2AuthenticatedPrincipal user ? user.getAttributes() : Map.of();
        // A nested claim gets a dotted name, unless the token has a claim of that very name.
        claims.entrySet().stream()
                .sorted(Comparator.comparing(claim -> !(claim.getValue() instanceof Map)))
                .forEach(claim -> add(caller, claim.getKey(), claim.getValue()));
        Optional.ofNullable(claims.get("iss")).map(String::valueOf).ifPresent(caller::issuer);
        if (claims.get("exp") instanceof Instant expiry) {
            caller.expiresAt(expiry);
        }
    }

    private static void add(Caller.Builder caller, String name, @Nullable Object value) {
        if (value instanceof Map<?, ?> object) {
            object.forEach((key, member) -> add(caller, name + "." + key, member));
        } else if (value != null) {
            caller.claim(
                    name,
                    (value instanceof Collection<?> items ? items : List.of(value))
                            .stream()
                                    .filter(item ->
                                            item != null && !(item instanceof Map) && !(item instanceof Collection))
                                    .toList());
        }
    }
}
