package dev.mcpwarehouse.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Health;
import dev.mcpwarehouse.jdbc.Warehouse;
import java.util.Locale;

/** Times health checks that come ten milliseconds apart, on a PostgreSQL that holds {@code warehouse.sql}. */
public final class HealthCost {
    private static final int CHECKS = 2_000;

    private HealthCost() {}

    /** Takes the JDBC URL, with the user and the password in it. */
    public static void main(String[] arguments) throws InterruptedException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(arguments[0]);
            try (Warehouse warehouse = Warehouse.builder(pool)
                    .policy(Policy.builder().schemas("analytics").build())
                    .build()) {
                warehouse.warmUp();
                Samples times = new Samples();
                for (int i = 0; i < CHECKS; i++) {
                    Health health = times.time(warehouse::health);
                    if (!health.isReady()) {
                        throw new IllegalStateException(health.message());
                    }
                    Thread.sleep(10);
                }
                System.out.printf(Locale.ROOT, "health check: median %.4f ms%n", times.median());
            }
        }
    }
}
