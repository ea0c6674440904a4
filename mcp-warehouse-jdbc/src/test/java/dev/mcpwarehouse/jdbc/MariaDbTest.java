package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.MySqlFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MariaDbTest {
    private final Fixture mariadb = MySqlFixture.shared("mariadb");

    @Test
    void aWarningIsANoteUnlessItCouldTellOfAHiddenRow() {
        String sql = "SELECT order_id FROM fct_orders WHERE order_date > '2024-13-45'";
        Policy policy = mariadb.policy()
                .tenant(Tenant.inColumn("tenant_id").unlessScope("all"))
                .build();
        try (Served served = new Served(mariadb, mariadb.readerPool(1), builder -> builder.policy(policy))) {
            Client all = served.server.connect(Served.analyst().scopes("all").build());
            Client acme = served.server.connect(
                    Served.analyst().claim("tenant_id", "acme").build());
            assertThat(all.call("run_sql", Map.of("query", sql)).text())
                    .contains("more matched", "The database warned", "incorrect datetime value: '2024-13-45'");
            assertThat(all.call("run_sql", Map.of("query", "SELECT length(repeat('x', 20000000)) AS n"))
                            .text())
                    .contains("n\nNULL", "max_allowed_packet");
            assertThat(all.call("run_sql", Map.of("query", "SELECT sum(tenant_id) FROM marts.customer_value"))
                            .text())
                    .contains("The database warned")
                    .doesNotContain("acme");
            assertThat(all.call("run_sql", Map.of("query", "SELECT 1 AS n")).text())
                    .isEqualTo("n\n1");
            assertThat(acme.call("run_sql", Map.of("query", sql)).text()).doesNotContain("warned");
        }
    }

    @Test
    void sixtyFourBitsAreUnsignedAndAFilteredIndexHasAnEstimate() throws SQLException {
        mariadb.execute(
                "CREATE OR REPLACE TABLE marts.flags (id int PRIMARY KEY, a int, b int, bits bit(64), pad char(200), KEY (a), KEY (b))",
                "INSERT INTO marts.flags SELECT seq, seq % 100, seq % 997, ~0, '' FROM marts.seq_1_to_50000",
                "ANALYZE TABLE marts.flags");
        String sql = "SELECT max(bits), count(*) FROM marts.flags WHERE a = 7 AND b BETWEEN 1 AND 40";
        try (Served served = new Served(
                        mariadb,
                        mariadb.readerPool(1),
                        builder -> builder.limits(
                                Limits.builder().maxCost(1_000_000).build()));
                Connection admin = mariadb.admin();
                Statement statement = admin.createStatement();
                ResultSet plan = statement.executeQuery("EXPLAIN " + sql)) {
            plan.next();
            assertThat(plan.getString("rows")).contains("%");
            assertThat(served.call("explain_sql", Map.of("query", sql))).startsWith("Estimated cost: ");
            assertThat(served.rows("SELECT bits FROM marts.flags WHERE id = 1"))
                    .containsExactly("18446744073709551615");
        } finally {
            mariadb.execute("DROP TABLE marts.flags");
        }
    }
}
