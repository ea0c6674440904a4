package dev.mcpwarehouse.server.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.server.internal.run.Service;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeveralWarehousesTest {
    private static final String FILE = """
            reload: 50ms
            instructions: Amounts are in cents.
            limits: {budget: {calls: 1000, per: 1h}}
            warehouses:
              sales:
                about: Orders.
                database: {url: "jdbc:duckdb:", files: {shop.orders: orders.csv}}
                policy: {schemas: [shop]}
              hr:
                database: {url: "jdbc:h2:file:%s/missing;IFEXISTS=TRUE"}
                limits: {timeout: 250ms}
                policy: {schemas: [people]}
            """;

    @TempDir
    Path folder;

    private Path write(String text) throws IOException {
        Files.writeString(folder.resolve("orders.csv"), "id,email\n1,a@example.com\n");
        return Files.writeString(folder.resolve("wh.yaml"), text.formatted(folder));
    }

    private String run(String... arguments) {
        StringWriter text = new StringWriter();
        int status = Cli.run(
                Map.of(),
                new PrintWriter(text),
                new PrintWriter(text),
                Stream.concat(
                                Stream.of(arguments),
                                Stream.of("--config", folder.resolve("wh.yaml").toString()))
                        .toArray(String[]::new));
        return status + " " + text;
    }

    @Test
    void oneThatIsDownStopsNeitherTheOthersCallsNorItsReload() throws IOException {
        try (Service service = Service.of(Configuration.read(write(FILE), Map.of()));
                WarehouseServer server = service.server(record -> {});
                Client client = server.connect(Caller.local())) {
            service.warehouses().follow(server);
            Supplier<String> email = () -> client.call("sales_run_sql", Map.of("query", "SELECT email FROM orders"))
                    .text();
            assertThat(client.instructions())
                    .contains("Amounts are in cents.", "The warehouse sales is on DuckDB. Orders.", "hr_search_tables");
            assertThat(client.call("hr_list_tables", Map.of()).text()).startsWith("UNAVAILABLE");
            assertThat(email.get()).isEqualTo("email\na@example.com");
            write(FILE.replace("[shop]}", "[shop], columns: {shop.orders.email: {mask: redact}}}")
                    .replace("[people]", "[staff]"));
            await().until(() ->
                    email.get().equals("email\n***") && service.warehouses().reloadFailed());
            write(FILE.replace("cents", "euros"));
            await().until(() -> email.get().contains("a@example.com")
                    && !service.warehouses().reloadFailed());
            assertThat(client.instructions())
                    .contains("euros", "hr_search_tables")
                    .doesNotContain("cents");
        }
    }

    @Test
    void theCommandsTakeAWarehouse() throws IOException {
        write(FILE);
        assertThat(run("check", "SELECT 1")).startsWith("2 ").contains("Give --warehouse one of sales, hr.");
        assertThat(run("check", "--warehouse", "sale", "SELECT 1")).contains("There is no warehouse sale.");
        assertThat(run("check", "--warehouse", "sales", "SELECT id FROM orders"))
                .startsWith("0 ");
        assertThat(run("access", "--warehouse", "sales")).contains("shop.orders,email,clear");
        assertThat(run("doctor", "--warehouse", "sales")).startsWith("0 ").doesNotContain("hr:");
        assertThat(run("doctor")).startsWith("1 ").contains("ok       sales: ", "failure  hr: ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "reload: 50ms | policy: {schemas: a} | each warehouse has its own",
                "timeout: 250ms | budget: {calls: 1, per: 1h} | one budget for all warehouses",
                "hr: | 'h r:' | before each tool",
                "about: | abuot: | Did you mean 'about'"
            })
    void aMistakeIsNamed(String right, String wrong, String advice) throws IOException {
        write(FILE.replace(right, wrong));
        assertThat(run("doctor")).startsWith("2 ").contains(advice);
    }
}
