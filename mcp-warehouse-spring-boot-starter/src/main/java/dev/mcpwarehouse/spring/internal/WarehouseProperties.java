package dev.mcpwarehouse.spring.internal;

import dev.mcpwarehouse.config.ConfigException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The starter's properties.
 *
 * @param enabled Whether the endpoint and its beans exist.
 * @param config The YAML file with the policy and the rest, as a path or with classpath: before it.
 * @param schemas The schemas that may be read, where there is no file and no Policy bean. The first is the default.
 * @param tenantColumn With schemas, the column that holds each row's tenant. The caller's claim of the same name says whose rows they see.
 * @param dataSources The name of the DataSource bean for each warehouse. The default is the primary one.
 * @param path Where the endpoint is mounted.
 * @param name The server's name, as clients show it.
 * @param publicUrl The address at which clients reach the endpoint. Without it, or allowed hosts, only requests to localhost are answered.
 * @param allowedHosts Further values of the Host header to answer.
 * @param allowedOrigins The origins of web pages that may call the endpoint.
 * @param stateKey The secret of 32 characters or more that signs sessions and confirmations. Replicas must share it.
 * @param shutdownGrace How long running calls may take to finish when the application stops.
 */
@ConfigurationProperties(prefix = "mcp-warehouse", ignoreUnknownFields = false)
public record WarehouseProperties(
        @DefaultValue("true") boolean enabled,
        @Nullable String config,
        @DefaultValue List<String> schemas,
        @Nullable String tenantColumn,
        @DefaultValue Map<String, String> dataSources,
        @DefaultValue("/mcp") String path,
        @DefaultValue("mcp-warehouse") String name,
        @Nullable URI publicUrl,
        @DefaultValue List<String> allowedHosts,
        @DefaultValue List<String> allowedOrigins,
        @Nullable String stateKey,
        @DefaultValue("5s") Duration shutdownGrace) {
    /** Runs something that takes a property's value, and names the property if that is wrong. */
    static void checking(String property, Runnable use) {
        try {
            use.run();
        } catch (IllegalArgumentException e) {
            throw new ConfigException("mcp-warehouse." + property + ": " + e.getMessage());
        }
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return "WarehouseProperties";
    }
}
