package dev.mcpwarehouse.server.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpwarehouse.config.Login;
import dev.mcpwarehouse.core.Client;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SampleDatabaseTest {
    @Test
    void itsUserReadsEverySchemaAndWritesNothing() throws SQLException {
        Login login = SampleDatabase.config().warehouses().get(0).login().orElseThrow();
        try (SampleDatabase sample = new SampleDatabase(login.url());
                Connection connection = new DriverSource(login, Map.of()).getConnection();
                Statement statement = connection.createStatement()) {
            try (ResultSet rows = statement.executeQuery("SELECT count(*) FROM finance.salaries")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(2);
            }
            for (String write : List.of(
                    "DELETE FROM analytics.fct_orders", "CREATE TABLE analytics.t (a int)", "CREATE TABLE t (a int)")) {
                assertThatThrownBy(() -> statement.execute(write)).hasMessageContaining("Not enough rights");
            }
        }
    }

    @Test
    void itTellsTheModelThatItIsASampleAndItsMartAgreesWithItsOrders() {
        try (Service service = Service.sample();
                Client client =
                        service.server(record -> {}).connect(service.config().identity())) {
            assertThat(client.instructions()).contains("sample");
            assertThat(service.warehouses()
                            .get(service.config().warehouses().get(0).name())
                            .warmUp())
                    .isEmpty();
            String query =
                    "SELECT region, sum(revenue_cents) AS c FROM marts.revenue_monthly GROUP BY region ORDER BY c";
            assertThat(client.call("run_sql", Map.of("query", query)).text().lines())
                    .containsExactly("region,c", "APAC,98765", "EU,182340", "US,205110");
        }
    }
}
