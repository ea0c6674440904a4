package dev.mcpwarehouse.core.internal.http;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.OAuth;
import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.oauth.Tokens;
import dev.mcpwarehouse.core.internal.path.CallPath;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The server's side of OAuth: reads the token, words the challenges, and publishes where tokens come from. */
final class Bearer {
    private static final String WELL_KNOWN = "/.well-known/oauth-protected-resource";
    private static final Pattern AUTHORIZATION = Pattern.compile("(?i:Bearer) +(\\S+) *");

    private final OAuth oauth;
    private final Optional<URI> publicUrl;
    private final Tokens tokens;
    private final Supplier<Set<String>> offered;

    Bearer(OAuth oauth, Optional<URI> publicUrl, Supplier<Set<String>> offered) {
        this.offered = offered;
        this.oauth = oauth;
        this.publicUrl = publicUrl;
        tokens = new Tokens(oauth, oauth.audience().map(Set::of).orElseGet(() -> spellings(publicUrl.orElseThrow())));
    }

    /** An address without a path is the same with a final slash, which clients add when they parse it. */
    private static Set<String> spellings(URI address) {
        String bare = address.toString().replaceFirst("/$", "");
        return address.getRawPath().length() <= 1 ? Set.of(bare, bare + "/") : Set.of(address.toString());
    }

    Caller authenticate(HttpServletRequest request) throws Refusal {
        List<String> headers = Collections.list(request.getHeaders("Authorization"));
        Matcher bearer = AUTHORIZATION.matcher(headers.size() == 1 ? headers.get(0) : "");
        if (!bearer.matches()) {
            throw challenge(request, 401, "This server needs a bearer token.", scope(askable()));
        }
        try {
            return tokens.caller(bearer.group(1));
        } catch (Tokens.Invalid e) {
            throw challenge(
                    request,
                    401,
                    String.valueOf(e.getMessage()),
                    "error=\"invalid_token\", error_description=\"" + e.getMessage() + "\", " + scope(askable()));
        } catch (IOException e) {
            throw Refusal.busy("The token cannot be checked, because its issuer does not answer.");
        }
    }

    /** Names the scopes that the caller has as well, since a client asks for a new token with just those named here. */
    Refusal insufficient(HttpServletRequest request, Set<String> needed, Caller caller) {
        Set<String> scopes = new TreeSet<>(needed);
        offered.get().stream().filter(caller::hasScope).forEach(scopes::add);
        return challenge(
                request,
                403,
                CallPath.forbidden(caller, needed).text(),
                "error=\"insufficient_scope\", " + scope(prefixed(scopes.stream())));
    }

    /** Scopes that only a group gives are left out, since asking for one is of no use. */
    private List<String> askable() {
        return prefixed(
                offered.get().stream().filter(scope -> !oauth.isGranted(scope)).sorted());
    }

    private List<String> prefixed(Stream<String> scopes) {
        return scopes.map(scope -> oauth.scopePrefix() + scope).toList();
    }

    private static String scope(List<String> scopes) {
        return scopes.isEmpty() ? "" : "scope=\"" + String.join(" ", scopes).replaceAll("[\"\\\\]", "") + "\", ";
    }

    static boolean asksForMetadata(HttpServletRequest request) {
        return request.getMethod().equals("GET")
                && request.getRequestURI()
                        .startsWith(WELL_KNOWN, request.getContextPath().length());
    }

    /** RFC 9728. */
    void writeMetadata(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getRequestURI().substring(request.getContextPath().length() + WELL_KNOWN.length());
        response.setContentType("application/json");
        response.getOutputStream()
                .write(Json.write(Map.of(
                        "resource",
                                publicUrl.orElseGet(() -> requested(request)
                                        .resolve(request.getContextPath()
                                                + (path.matches("(/[\\w.-]+)+") ? path : "/mcp"))),
                        "authorization_servers", List.of(oauth.issuer()),
                        "bearer_methods_supported", List.of("header"),
                        "scopes_supported", askable())));
    }

    private Refusal challenge(HttpServletRequest request, int status, String message, String parameters) {
        URI resource = publicUrl.orElseGet(() -> requested(request));
        String path = resource.getRawPath().replaceFirst("^/$", "");
        // The servlet answers only within its context.
        String context = path.startsWith(request.getContextPath() + "/") ? request.getContextPath() : "";
        URI metadata = resource.resolve(context + WELL_KNOWN + path.substring(context.length()));
        return new Refusal(status, message)
                .with(
                        "WWW-Authenticate",
                        "Bearer " + parameters + "resource_metadata=\"" + metadata.toASCIIString() + "\"");
    }

    private static URI requested(HttpServletRequest request) {
        return URI.create(request.getRequestURL().toString());
    }
}
