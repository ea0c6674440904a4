package com.example.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.jdbc.Warehouse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MainTest {
    private static final Caller ANALYST =
            Caller.named("analyst").scopes("warehouse:read").build();

    private Warehouse warehouse;
    private WarehouseServer server;

    @BeforeEach
    void start() throws SQLException, IOException {
        warehouse = Main.warehouse(SampleData.load(), SampleData.manifest(), SampleData.hashKey());
        server = Main.server(warehouse);
    }

    @AfterEach
    void stop() {
        server.close();
        warehouse.close();
    }

    @Test
    void anAnalystFindsTheTopRegion() {
        String query = "SELECT region, sum(total_cents) AS cents FROM fct_orders GROUP BY region ORDER BY cents DESC";
        assertThat(run(ANALYST, query)).startsWith("region,cents\nUS,205110\n");
    }

    @Test
    void anAnalystNeitherWritesNorSeesSalaries() {
        assertThat(run(ANALYST, "DELETE FROM fct_orders")).startsWith("NOT_A_QUERY: ");
        assertThat(run(ANALYST, "SELECT * FROM finance.salaries")).startsWith("UNKNOWN_TABLE: ");
    }

    @Test
    void aTagAtTheSourceMasksWhatIsMadeFromItAndCountsStayRight() {
        assertThat(run(ANALYST, "SELECT email, login, region FROM dim_users WHERE id = 1"))
                .matches("email,login,region\n[0-9a-f]{32},\\*{3},US");
        assertThat(run(ANALYST, "SELECT count(DISTINCT email) AS people FROM dim_users"))
                .isEqualTo("people\n2");
    }

    @Test
    void aCallerWithoutTheScopeIsForbidden() {
        assertThat(run(Caller.named("guest").build(), "SELECT 1")).startsWith("FORBIDDEN: ");
    }

    private String run(Caller caller, String query) {
        try (Client client = server.connect(caller)) {
            return client.call("run_sql", Map.of("query", query)).text();
        }
    }
}
