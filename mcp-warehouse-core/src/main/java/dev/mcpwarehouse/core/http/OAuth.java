package dev.mcpwarehouse.core.http;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.core.internal.Urls;
import java.net.URI;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whose tokens the server accepts, as an OAuth 2.1 resource server. Immutable; start with {@link #issuer(String)}. */
public final class OAuth {
    private final String issuer;
    private final @Nullable URI jwksUrl;
    private final @Nullable String audience;
    private final String groupClaim;
    private final Map<String, Set<String>> grants;
    private final String scopePrefix;

    private OAuth(
            String issuer,
            @Nullable URI jwksUrl,
            @Nullable String audience,
            String groupClaim,
            Map<String, Set<String>> grants,
            String scopePrefix) {
        this.scopePrefix = scopePrefix;
        this.issuer = issuer;
        this.jwksUrl = jwksUrl;
        this.audience = audience;
        this.groupClaim = groupClaim;
        this.grants = grants;
    }

    /** Accepts JWTs whose {@code iss} is exactly this address, a final slash included. It needs https, except on loopback. */
    public static OAuth issuer(String issuer) {
        Urls.requireSecure(Urls.parse(issuer));
        return new OAuth(issuer, null, null, "groups", Map.of(), "");
    }

    /** The same, with the address of the issuer's keys. Without it, that is read from the issuer's metadata. */
    public OAuth withJwksUrl(URI url) {
        return new OAuth(issuer, Urls.requireSecure(url), audience, groupClaim, grants, scopePrefix);
    }

    /** The same, with what a token's {@code aud} must hold. The default is the public URL. */
    public OAuth withAudience(String audience) {
        if (audience.isBlank()) {
            throw new IllegalArgumentException("The audience must not be empty.");
        }
        return new OAuth(issuer, jwksUrl, audience, groupClaim, grants, scopePrefix);
    }

    /**
     * The same, with scopes for the members of groups. These scopes then come from groups alone: an issuer may give a
     * client any scope that it asks for, so one in the token itself is ignored.
     *
     * @param claim the claim that lists a caller's groups or roles; dots lead into nested objects
     */
    public OAuth withGrants(String claim, Map<String, ? extends Collection<String>> scopesByGroup) {
        Map<String, Set<String>> copy = new HashMap<>();
        scopesByGroup.forEach((group, scopes) -> copy.put(group, Set.copyOf(scopes)));
        return new OAuth(issuer, jwksUrl, audience, requireNonNull(claim, "claim"), Map.copyOf(copy), scopePrefix);
    }

    /**
     * The same, with what the issuer puts before each scope's name, such as {@code api://warehouse/}. Clients are told to ask for
     * scopes with it, and a token may hold them with or without it.
     */
    public OAuth withScopePrefix(String prefix) {
        if (!prefix.matches("[!#-\\[\\]-~]+")) {
            throw new IllegalArgumentException(
                    "A scope's prefix is ASCII with no space, quote or backslash, like api://warehouse/.");
        }
        return new OAuth(issuer, jwksUrl, audience, groupClaim, grants, prefix);
    }

    /** What the issuer puts before each scope's name, or the empty string. */
    public String scopePrefix() {
        return scopePrefix;
    }

    /** Whether only a group gives this scope, so that a client cannot get it by asking. */
    public boolean isGranted(String scope) {
        return grants.values().stream().anyMatch(granted -> granted.contains(scope));
    }

    /** The scopes of a caller whose token lists these scopes and has these claims. */
    public Set<String> scopesOf(Collection<String> listed, Map<String, List<String>> claims) {
        Set<String> scopes = new LinkedHashSet<>();
        listed.stream()
                .map(scope -> scope.startsWith(scopePrefix) ? scope.substring(scopePrefix.length()) : scope)
                .filter(scope -> !scope.isEmpty() && !isGranted(scope))
                .forEach(scopes::add);
        claims.getOrDefault(groupClaim, List.of())
                .forEach(group -> scopes.addAll(grants.getOrDefault(group, Set.of())));
        return scopes;
    }

    /** The issuer. */
    public String issuer() {
        return issuer;
    }

    /** The address of the issuer's keys, if it is set. */
    public Optional<URI> jwksUrl() {
        return Optional.ofNullable(jwksUrl);
    }

    /** The audience, if it is set. */
    public Optional<String> audience() {
        return Optional.ofNullable(audience);
    }

    /** The claim that lists a caller's groups. */
    public String groupClaim() {
        return groupClaim;
    }

    /** The scopes of each group. */
    public Map<String, Set<String>> grants() {
        return grants;
    }
}
