package dev.mcpwarehouse.server.internal.cli;

import dev.mcpwarehouse.config.ConfigException;
import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.OAuth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that say whom a command is about. */
final class CallerOptions {
    @Option(names = "--scope", paramLabel = "S", description = "The caller's scopes, in place of the file's.")
    private List<String> scopes = new ArrayList<>();

    @Option(names = "--claim", paramLabel = "K=V", description = "A claim of the caller. Repeat it to give a list.")
    private List<String> claims = new ArrayList<>();

    Caller caller(Configuration config) {
        return caller(config.identity(), config.http().oauth());
    }

    /** Under OAuth, a caller with a claim of groups stands for a token, and gets the scopes that the server would give it. */
    Caller caller(Caller configured, Optional<OAuth> oauth) {
        Map<String, List<String>> given = new LinkedHashMap<>();
        for (String claim : claims) {
            int equals = claim.indexOf('=');
            if (equals < 1) {
                throw new ConfigException("Write a claim as NAME=VALUE, like --claim tenant_id=acme.");
            }
            given.computeIfAbsent(claim.substring(0, equals), name -> new ArrayList<>())
                    .add(claim.substring(equals + 1));
        }
        Collection<String> listed = scopes.isEmpty() ? configured.scopes() : scopes;
        Caller.Builder caller = Caller.named(configured.subject())
                .scopes(oauth.filter(issuer -> given.containsKey(issuer.groupClaim()))
                        .<Collection<String>>map(issuer -> issuer.scopesOf(listed, given))
                        .orElse(listed));
        configured.claims().forEach(caller::claim);
        given.forEach(caller::claim);
        return caller.build();
    }
}
