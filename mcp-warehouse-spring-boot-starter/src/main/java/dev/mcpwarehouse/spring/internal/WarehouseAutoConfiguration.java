package dev.mcpwarehouse.spring.internal;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.config.ConfigException;
import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.config.Warehouses;
import dev.mcpwarehouse.core.Toolkit;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Interceptor;
import dev.mcpwarehouse.core.control.AuditLog;
import dev.mcpwarehouse.core.control.AuditRecord;
import dev.mcpwarehouse.core.control.StateStore;
import dev.mcpwarehouse.core.http.CallerResolver;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.spring.CurrentCaller;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshotFactory;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import io.opentelemetry.api.OpenTelemetry;
import jakarta.servlet.http.HttpServlet;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.event.ContextClosedEvent;

/** Makes the warehouses, the MCP server and its servlet. */
@AutoConfiguration
@ConditionalOnProperty(name = "mcp-warehouse.enabled", matchIfMissing = true, havingValue = "true")
@EnableConfigurationProperties(WarehouseProperties.class)
@Import({SecurityCallers.class, Boot3Health.class, Boot4Health.class, CallMeters.class, SpringAiTools.class})
public class WarehouseAutoConfiguration {
    private static final Duration FIRST_CONTACT = Duration.ofSeconds(10);

    /** What an optional library adds to the server. */
    interface Extension {
        default void extend(WarehouseServer.Builder server) {}

        default void recorded(AuditRecord record) {}
    }

    @Bean
    HostSettings mcpWarehouseSettings(WarehouseProperties properties, ApplicationContext context) {
        return new HostSettings(properties, context);
    }

    @Bean
    Configuration mcpWarehouseConfiguration(HostSettings host) {
        return host.read();
    }

    @Bean
    Warehouses mcpWarehouses(Configuration configuration, HostSettings host) {
        return Warehouses.open(configuration, settings -> settings.builder(host.dataSource(settings.name())));
    }

    @Bean(destroyMethod = "")
    @Lazy
    @ConditionalOnMissingBean
    Warehouse mcpWarehouse(Warehouses warehouses) {
        if (warehouses.all().size() > 1) {
            throw new ConfigException("There are several warehouses. Inject Warehouses, and get one by its name.");
        }
        return warehouses.all().values().iterator().next();
    }

    @Bean
    WarehouseServer mcpWarehouseServer(
            Configuration configuration,
            Warehouses warehouses,
            WarehouseProperties properties,
            ApplicationContext context) {
        WarehouseServer.Builder server = configuration
                .server(
                        properties.name(),
                        requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unpackaged"))
                .include(warehouses.tools());
        context.getBeanProvider(Toolkit.class).orderedStream().forEach(server::include);
        context.getBeanProvider(Tool.class).orderedStream().forEach(server::tool);
        context.getBeanProvider(Interceptor.class).orderedStream().forEach(server::intercept);
        context.getBeanProvider(StateStore.class).ifAvailable(server::stateStore);
        context.getBeanProvider(OpenTelemetry.class).ifUnique(server::telemetry);
        WarehouseProperties.checking(
                "state-key", () -> Optional.ofNullable(properties.stateKey()).ifPresent(server::stateKey));
        List<Extension> extensions =
                context.getBeanProvider(Extension.class).stream().toList();
        extensions.forEach(extension -> extension.extend(server));
        AuditLog log = context.getBeanProvider(AuditLog.class).getIfAvailable(configuration::openAuditLog);
        return carryingContext(server)
                .audit(record -> {
                    log.write(record);
                    extensions.forEach(extension -> extension.recorded(record));
                })
                .build();
    }

    /** Micrometer's registry has the current observation, and whatever else the host has put there. It lacks the MDC. */
    private static WarehouseServer.Builder carryingContext(WarehouseServer.Builder server) {
        ContextSnapshotFactory registered = ContextSnapshotFactory.builder().build();
        ContextSnapshotFactory logging = ContextSnapshotFactory.builder()
                .contextRegistry(new ContextRegistry().registerThreadLocalAccessor(new Slf4jThreadLocalAccessor()))
                .build();
        return server.propagate(work -> registered.captureAll().wrap(work))
                .propagate(work -> logging.captureAll().wrap(work));
    }

    /** Settings that do not fit a database stop the start. A database that is down or slow does not. */
    @Bean
    SmartInitializingSingleton mcpWarehouseStart(Warehouses warehouses, WarehouseServer server) {
        return () -> {
            List<String> misfits = new CopyOnWriteArrayList<>();
            warehouses
                    .warmUp(misfits::add)
                    .completeOnTimeout(null, FIRST_CONTACT.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            if (!misfits.isEmpty()) {
                throw new ConfigException("The configuration does not fit the database. " + String.join(" ", misfits));
            }
            warehouses.follow(server);
        };
    }

    /** This comes before the web server's graceful stop, which would otherwise wait for streams that never end. */
    @Bean
    ApplicationListener<ContextClosedEvent> mcpWarehouseStop(
            WarehouseServer server, WarehouseProperties properties, ApplicationContext context) {
        return event -> {
            if (event.getApplicationContext().equals(context)) {
                server.close(properties.shutdownGrace());
            }
        };
    }

    @org.springframework.context.annotation.Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static class Endpoint {
        @Bean
        ServletRegistrationBean<HttpServlet> mcpWarehouseServlet(
                WarehouseServer server, WarehouseProperties properties, ApplicationContext context) {
            requireFreePath(properties.path(), context);
            HttpOptions.Builder http = HttpOptions.builder()
                    .callers(context.getBeanProvider(CallerResolver.class).getIfAvailable(() -> loggedIn(context)));
            WarehouseProperties.checking(
                    "public-url",
                    () -> Optional.ofNullable(properties.publicUrl()).ifPresent(http::publicUrl));
            WarehouseProperties.checking(
                    "allowed-hosts", () -> properties.allowedHosts().forEach(http::allowedHosts));
            WarehouseProperties.checking(
                    "allowed-origins", () -> properties.allowedOrigins().forEach(http::allowedOrigins));
            return new ServletRegistrationBean<>(server.servlet(http.build()), properties.path());
        }

        private static CallerResolver loggedIn(ApplicationContext context) {
            CurrentCaller current = context.getBeanProvider(CurrentCaller.class).getIfAvailable(() -> {
                throw new ConfigException(
                        "The MCP endpoint needs to know its callers. Add Spring Security, or a CallerResolver bean.");
            });
            return request -> current.find();
        }

        /** A servlet would win over Spring AI's route without a word. */
        private static void requireFreePath(String path, ApplicationContext context) {
            if (!path.matches("(/[\\w.~-]+)+")) {
                throw new ConfigException("mcp-warehouse.path: expected a path like /mcp.");
            }
            if (Stream.of(context.getBeanDefinitionNames())
                            .anyMatch(name -> name.matches("webMvc(Streamable|Stateless)Server.*"))
                    && path.equals(context.getEnvironment()
                            .getProperty("spring.ai.mcp.server.streamable-http.mcp-endpoint", "/mcp"))) {
                throw new ConfigException("mcp-warehouse.path: Spring AI's own MCP server is at " + path
                        + ". Choose another, like /warehouse/mcp.");
            }
        }
    }
}
