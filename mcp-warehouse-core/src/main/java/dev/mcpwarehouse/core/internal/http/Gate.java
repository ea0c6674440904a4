package dev.mcpwarehouse.core.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.CallerResolver;
import dev.mcpwarehouse.core.http.HttpOptions;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides whether a request may be heard at all, and who makes it. */
final class Gate {
    private static final Pattern HEADER_NAMES = Pattern.compile("[\\w, -]{0,2000}");

    private final HttpOptions options;

    final @Nullable Bearer bearer;

    Gate(HttpOptions options, Supplier<Set<String>> scopes) {
        bearer = options.oauth()
                .map(oauth -> new Bearer(oauth, options.publicUrl(), scopes))
                .orElse(null);
        this.options = options;
    }

    /** Keeps out web pages of other origins, also when they reach loopback by rebinding a name of their own. */
    void checkOriginAndHost(HttpServletRequest request, HttpServletResponse response) throws Refusal {
        String host = requireNonNullElse(request.getHeader("Host"), request.getServerName())
                .toLowerCase(Locale.ROOT);
        int colon = host.lastIndexOf(':');
        if (!options.allowedHosts().contains(colon > host.lastIndexOf(']') ? host.substring(0, colon) : host)) {
            throw new Refusal(403, "This Host is not allowed. The operator can set the public URL to allow it.");
        }
        String origin = request.getHeader("Origin");
        if (origin == null || origin.equalsIgnoreCase(request.getScheme() + "://" + host)) {
            return;
        }
        if (!options.allowedOrigins().contains(origin.toLowerCase(Locale.ROOT))) {
            throw new Refusal(403, "This Origin is not allowed. The operator can add it to the allowed origins.");
        }
        response.addHeader("Vary", "Origin");
        response.setHeader("Access-Control-Allow-Origin", origin);
        response.setHeader("Access-Control-Expose-Headers", "Mcp-Session-Id, WWW-Authenticate, Retry-After");
    }

    /** Answers a browser's question before a call. It carries no credentials. */
    void preflight(HttpServletRequest request, HttpServletResponse response) {
        String asked = requireNonNullElse(request.getHeader("Access-Control-Request-Headers"), "");
        response.setHeader("Access-Control-Allow-Methods", McpServlet.METHODS);
        response.setHeader(
                "Access-Control-Allow-Headers", HEADER_NAMES.matcher(asked).matches() ? asked : "");
        response.setStatus(HttpServletResponse.SC_NO_CONTENT);
    }

    Caller authenticate(HttpServletRequest request) throws Refusal, IOException {
        if (bearer != null) {
            return bearer.authenticate(request);
        }
        Optional<CallerResolver> resolver = options.callers();
        if (resolver.isPresent()) {
            return resolver.get()
                    .resolve(request)
                    .orElseThrow(() -> new Refusal(401, "This server needs an authenticated caller."));
        }
        // The remote address is a literal, so no name is looked up.
        if (!InetAddress.getByName(request.getRemoteAddr()).isLoopbackAddress()) {
            throw new Refusal(403, "This server has no authentication, so it answers only its own machine.");
        }
        return options.localCaller();
    }
}
