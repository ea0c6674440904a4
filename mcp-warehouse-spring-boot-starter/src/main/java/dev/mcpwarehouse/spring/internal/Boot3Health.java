package dev.mcpwarehouse.spring.internal;

import dev.mcpwarehouse.config.Warehouses;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/** The health indicator, in the types of Spring Boot 3. */
@org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
class Boot3Health {
    @Bean
    @ConditionalOnProperty(
            name = "management.health.mcp-warehouse.enabled",
            matchIfMissing = true,
            havingValue = "true")
    HealthIndicator mcpWarehouseHealthIndicator(Warehouses warehouses) {
        return () -> {
            Readiness now = Readiness.of(warehouses);
            return (now.isUp() ? Health.up() : Health.down())
                    .withDetails(now.details())
                    .build();
        };
    }
}
