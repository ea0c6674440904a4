package dev.mcpwarehouse.spring.internal;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.spring.CallerCustomizer;
import dev.mcpwarehouse.spring.CurrentCaller;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.AuthenticationTrustResolver;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.concurrent.DelegatingSecurityContextRunnable;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/** Takes each caller from Spring Security, and carries its context to handlers. */
@org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.security.core.context.SecurityContextHolder")
class SecurityCallers implements WarehouseAutoConfiguration.Extension {
    private static final String SCOPE = "SCOPE_";
    private static final boolean HAS_OAUTH = ClassUtils.isPresent(
            "org.springframework.security.oauth2.core.ClaimAccessor", SecurityCallers.class.getClassLoader());

    @Override
    public void extend(WarehouseServer.Builder server) {
        server.propagate(DelegatingSecurityContextRunnable::new);
    }

    @Bean
    @ConditionalOnMissingBean
    CurrentCaller mcpWarehouseCaller(ObjectProvider<CallerCustomizer> customizers) {
        AuthenticationTrustResolver trust = new AuthenticationTrustResolverImpl();
        Supplier<List<CallerCustomizer>> all =
                SingletonSupplier.of(() -> customizers.orderedStream().toList());
        return () -> Optional.ofNullable(SecurityContextHolder.getContext().getAuthentication())
                .filter(user -> trust.isAuthenticated(user) && StringUtils.hasText(user.getName()))
                .map(user -> caller(user, all.get()));
    }

    private static Caller caller(Authentication user, List<CallerCustomizer> customizers) {
        Caller.Builder caller = Caller.named(user.getName())
                .scopes(user.getAuthorities().stream()
                        .map(GrantedAuthority::getAuthority)
                        .filter(authority -> authority != null && authority.startsWith(SCOPE))
                        .map(authority -> authority.substring(SCOPE.length()))
                        .toList());
        if (HAS_OAUTH) {
            TokenClaims.addTo(caller, user.getPrincipal());
        }
        customizers.forEach(customizer -> customizer.customize(user, caller));
        return caller.build();
    }
}
