package dev.mcpwarehouse.spring;

import dev.mcpwarehouse.core.call.Caller;
import org.springframework.security.core.Authentication;

/** A bean that adds to what a login says of a caller, such as the tenants that the host's own tables entitle them to. It runs for each request. */
@FunctionalInterface
public interface CallerCustomizer {
    /** Adds scopes and claims. A claim that is set here replaces the token's of the same name. */
    void customize(Authentication user, Caller.Builder caller);
}
