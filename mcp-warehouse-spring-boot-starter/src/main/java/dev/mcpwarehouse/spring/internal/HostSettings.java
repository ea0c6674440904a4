package dev.mcpwarehouse.spring.internal;

import dev.mcpwarehouse.config.ConfigException;
import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.config.WarehouseSettings;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.jdbc.Engines;
import dev.mcpwarehouse.jdbc.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.context.ApplicationContext;

/** Finds the configuration and the data sources in the host's properties and beans. */
record HostSettings(WarehouseProperties properties, ApplicationContext context) {
    private static final String CLASSPATH = "classpath:";

    Configuration read() {
        String file = properties.config();
        Policy bean = context.getBeanProvider(Policy.class).getIfAvailable();
        if (Stream.of(file != null, bean != null, !properties.schemas().isEmpty())
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new ConfigException(
                    "Say what may be read in exactly one way: mcp-warehouse.schemas, mcp-warehouse.config, or a Policy bean.");
        }
        if (properties.tenantColumn() != null && properties.schemas().isEmpty()) {
            throw new ConfigException(
                    "mcp-warehouse.tenant-column goes with mcp-warehouse.schemas. Put the tenant in the policy instead.");
        }
        Configuration configuration = file != null
                ? Configuration.readHosted(path(file), context.getEnvironment()::getProperty, this::engine)
                : Configuration.ofHosted(engine("wh"), bean != null ? bean : policy());
        List<String> names =
                configuration.warehouses().stream().map(WarehouseSettings::name).toList();
        properties.dataSources().keySet().stream()
                .filter(name -> !names.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new ConfigException("mcp-warehouse.data-sources." + name + " names no warehouse. They are "
                            + String.join(", ", names) + ".");
                });
        return configuration;
    }

    private Policy policy() {
        Policy.Builder policy = Policy.builder();
        WarehouseProperties.checking(
                "schemas", () -> policy.schemas(properties.schemas().toArray(String[]::new)));
        WarehouseProperties.checking(
                "tenant-column",
                () -> Optional.ofNullable(properties.tenantColumn())
                        .map(Tenant::inColumn)
                        .ifPresent(policy::tenant));
        return policy.build();
    }

    /** A file inside a jar cannot change or have neighbours, so a copy of it serves. */
    private Path path(String location) {
        if (!location.startsWith(CLASSPATH)) {
            return Path.of(location.replaceFirst("^file:", ""));
        }
        org.springframework.core.io.Resource resource = context.getResource(location);
        try {
            if (resource.isFile()) {
                return resource.getFile().toPath();
            }
            Path copy = Files.write(Files.createTempFile("mcp-warehouse", ".yaml"), resource.getContentAsByteArray());
            copy.toFile().deleteOnExit();
            return copy;
        } catch (IOException e) {
            throw new ConfigException("mcp-warehouse.config: " + location + " cannot be read.");
        }
    }

    DataSource dataSource(String warehouse) {
        String bean = properties.dataSources().get(warehouse);
        DataSource found = bean == null
                ? context.getBeanProvider(DataSource.class).getIfUnique()
                : context.containsBean(bean) && context.getBean(bean) instanceof DataSource named ? named : null;
        if (found == null) {
            throw new ConfigException("mcp-warehouse.data-sources." + warehouse + " must name a DataSource bean"
                    + (bean == null ? ", since there is no single or primary one." : "."));
        }
        return found;
    }

    /** A pool's URL tells the engine without a connection, so the host can start while the database is down. */
    private Engine engine(String warehouse) {
        DataSource source = dataSource(warehouse);
        BeanWrapper pool = new BeanWrapperImpl(source);
        try {
            return pool.isReadableProperty("jdbcUrl")
                            && pool.getPropertyValue("jdbcUrl") instanceof String url
                            && url.matches("jdbc:(postgresql|h2|duckdb|trino|snowflake|redshift):.*")
                    ? Engines.forUrl(url)
                    : Engines.detect(source);
        } catch (SQLException e) {
            throw new ConfigException("The database of the warehouse " + warehouse
                    + " did not answer. To start while it is down, name it in the file's database.engine.");
        }
    }
}
