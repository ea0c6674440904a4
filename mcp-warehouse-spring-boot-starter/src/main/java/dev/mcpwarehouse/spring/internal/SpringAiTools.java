package dev.mcpwarehouse.spring.internal;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.spring.CurrentCaller;
import dev.mcpwarehouse.spring.WarehouseToolCallbacks;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Offers the tools to Spring AI, where that is present. */
@org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.ai.tool.ToolCallback")
class SpringAiTools {
    @Bean
    @ConditionalOnMissingBean
    WarehouseToolCallbacks mcpWarehouseToolCallbacks(WarehouseServer server, ObjectProvider<CurrentCaller> current) {
        return new WarehouseToolCallbacks(server, current.getIfAvailable(() -> Optional::empty));
    }
}
