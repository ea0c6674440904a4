package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.http.OAuth;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where {@code serve --http} listens, and whom it answers. */
record HttpSection(InetAddress bind, HttpOptions options) {
    static HttpSection defaults(Caller identity) {
        return new HttpSection(
                InetAddress.getLoopbackAddress(),
                HttpOptions.builder().localCaller(identity).build());
    }

    static HttpSection read(Section section, Caller identity, boolean hasKey) {
        HttpOptions.Builder options = HttpOptions.builder().localCaller(identity);
        Optional<Value> bind = section.get("bind");
        Optional<Value> publicUrl = section.get("public_url");
        publicUrl.ifPresent(value -> value.into(url -> url.as(HttpSection::uri), options::publicUrl));
        section.get("allowed_origins").ifPresent(value -> value.eachInto(options::allowedOrigins));
        section.get("allowed_hosts").ifPresent(value -> value.eachInto(options::allowedHosts));
        section.get("max_request_size")
                .ifPresent(value -> value.into(
                        Value::bytes, bytes -> options.maxRequestBytes((int) Math.min(bytes, Integer.MAX_VALUE))));
        section.get("max_sessions").ifPresent(value -> value.into(Value::count, options::maxSessions));
        section.get("max_streams").ifPresent(value -> value.into(Value::count, options::maxStreams));
        Optional<OAuth> oauth = section.get("oauth").map(value -> value.section(HttpSection::oauth));
        oauth.ifPresent(options::oauth);
        section.rejectUnknown();
        InetAddress address =
                bind.map(value -> value.as(HttpSection::address)).orElseGet(InetAddress::getLoopbackAddress);
        if (!address.isLoopbackAddress() && oauth.isEmpty()) {
            throw bind.orElseThrow().error("Beyond loopback every caller must be authenticated. Set http.oauth.");
        }
        HttpOptions built;
        try {
            built = options.build();
        } catch (IllegalStateException e) {
            throw section.error(String.valueOf(e.getMessage()));
        }
        if (!hasKey
                && built.publicUrl()
                        .filter(url -> !url.getHost().matches("(?i)localhost|127\\.0\\.0\\.1|\\[::1]"))
                        .isPresent()) {
            throw publicUrl
                    .orElseThrow()
                    .error(
                            "A public server needs state.key, so that sessions and confirmations survive a restart. Make one with: openssl rand -hex 32");
        }
        return new HttpSection(address, built);
    }

    private static OAuth oauth(Section section) {
        List<Value> keys = section.get("jwks_url").stream().toList();
        List<Value> audience = section.get("audience").stream().toList();
        Optional<Value> grants = section.get("grants");
        List<Value> prefix = section.get("scope_prefix").stream().toList();
        OAuth issuer = section.require("issuer", "https://login.example.com").as(OAuth::issuer);
        OAuth oauth = Value.applyEach(
                Value.applyEach(Value.applyEach(issuer, audience, OAuth::withAudience), prefix, OAuth::withScopePrefix),
                keys,
                (before, url) -> before.withJwksUrl(uri(url)));
        return grants.map(value -> value.section(inner -> {
                    String claim = inner.get("claim").map(Value::text).orElse(oauth.groupClaim());
                    Map<String, List<String>> scopes = new HashMap<>();
                    inner.require("scopes", "{data-admins: [\"pii:read\"]}")
                            .entries()
                            .forEach((group, list) -> scopes.put(group, IdentitySection.scopes(list)));
                    return oauth.withGrants(claim, scopes);
                }))
                .orElse(oauth);
    }

    /** The parser's own message would quote the address, and a password in it. */
    static URI uri(String text) {
        try {
            return new URI(text.strip());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException("Expected an address like https://example.com/path.");
        }
    }

    private static InetAddress address(String text) {
        try {
            return InetAddress.getByName(text.strip());
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException(
                    "Expected an address of this machine, like 127.0.0.1 or 0.0.0.0, with no port.");
        }
    }
}
