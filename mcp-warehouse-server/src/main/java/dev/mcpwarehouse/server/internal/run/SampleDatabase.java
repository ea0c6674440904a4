package dev.mcpwarehouse.server.internal.run;

import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.config.Login;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.metric.Metric;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;

/** A small made-up warehouse in memory. H2 has no read-only transaction, so it is served through a limited user. */
final class SampleDatabase implements AutoCloseable {
    private static final String SCRIPT = "classpath:/dev/mcpwarehouse/server/internal/run/sample.sql";

    private static final String GLOSSARY = """
    # Glossary

    - **Sales**, also turnover: the metric revenue, from analytics.fct_orders.
    - **Client**: a customer, in analytics.dim_customer.
    - **Territory**: one of the three regions in analytics.dim_region.
    """;

    /** H2 drops the database when its last connection closes. */
    private final Connection owner;

    SampleDatabase(String url) {
        try {
            owner = Login.of(url, Map.of()).driver().connect(url, new Properties());
            try (Statement statement = owner.createStatement()) {
                statement.execute("RUNSCRIPT FROM '" + SCRIPT + "' CHARSET 'UTF-8'");
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The sample warehouse did not load.", e);
        }
    }

    /** The settings of a new copy, which its URL names. */
    static Configuration config() {
        String url = "jdbc:h2:mem:sample-" + UUID.randomUUID() + ";DATABASE_TO_LOWER=TRUE";
        return Configuration.of(
                Login.of(url, "reader", ""),
                Policy.builder()
                        .schemas("analytics", "marts")
                        .mask("analytics.dim_customer.email", Mask.redact().unlessScope("pii:read"))
                        .mask("analytics.fct_visits.ip_address", Mask.hash().unlessScope("pii:read"))
                        .hashKey("The sample is made up, so its key is no secret.")
                        .followLineage(true)
                        .build());
    }

    /** Adds its glossary and its metrics. */
    static Warehouse.Builder described(Warehouse.Builder warehouse) {
        return warehouse
                .catalog(CatalogOptions.builder().glossary(GLOSSARY).build())
                .metric(orders("revenue", "The value of paid orders, in US cents.", "sum(total_cents)"))
                .metric(orders("orders", "The number of paid orders.", "count(*)"))
                .metric(Metric.named("average_order")
                        .description("Revenue for each order, in US cents.")
                        .ratio("revenue", "orders")
                        .build());
    }

    private static Metric orders(String name, String description, String expression) {
        return Metric.named(name)
                .description(description)
                .aggregate("analytics.fct_orders", expression)
                .time("order_date")
                .dimensions("region", "status", "analytics.dim_region.name")
                .build();
    }

    @Override
    public void close() throws SQLException {
        owner.close();
    }
}
