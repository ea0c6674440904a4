package com.example.warehouse;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.control.AuditLog;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.WarehouseTools;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;

/** Serves a warehouse over stdio. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws SQLException, IOException {
        try (Warehouse warehouse = warehouse(SampleData.load(), SampleData.manifest(), SampleData.hashKey());
                WarehouseServer server = server(warehouse)) {
            server.serveStdio(Caller.named("analyst").scopes("warehouse:read").build());
        }
    }

    static Warehouse warehouse(DataSource dataSource, Path dbtManifest, String hashKey) {
        // dbt tags the email address once, at its source. The mask follows it into every model that is made from it.
        Policy policy = Policy.builder()
                .schemas("analytics")
                .tag("pii", Mask.hash().unlessScope("pii:read"))
                .hashKey(hashKey)
                .followLineage(true)
                .build();
        return Warehouse.builder(dataSource)
                .policy(policy)
                .catalog(CatalogOptions.builder().dbtManifest(dbtManifest).build())
                .limits(Limits.builder().timeout(Duration.ofSeconds(10)).build())
                .build();
    }

    static WarehouseServer server(Warehouse warehouse) {
        return WarehouseServer.builder("analytics", "1.0.0")
                .include(WarehouseTools.of(warehouse))
                .audit(AuditLog.stderr())
                .build();
    }
}
