package com.example.modular;

import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.config.Warehouses;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.control.Budget;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.Engines;
import jakarta.validation.constraints.Size;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javax.sql.DataSource;

/** Calls each part of the library that uses reflection, a resource or a bundled library. */
public final class Main {
    private Main() {}

    record Greeting(@Size(max = 9) String name) {}

    public static void main(String[] arguments) throws Exception {
        Path file = Files.writeString(
                Files.createTempFile("warehouse", ".yaml"),
                "database: {engine: h2}\npolicy: {schemas: [public]}\nstructured_results: true");
        Configuration configuration = Configuration.readHosted(file, name -> null, name -> Engines.h2());
        DataSource source = (DataSource)
                Class.forName("org.h2.jdbcx.JdbcDataSource").getConstructor().newInstance();
        source.getClass()
                .getMethod("setURL", String.class)
                .invoke(
                        source,
                        "jdbc:h2:mem:modular;DB_CLOSE_DELAY=-1;INIT=CREATE TABLE IF NOT EXISTS orders AS SELECT 42 AS total");
        try (Warehouses warehouses = Warehouses.open(configuration, settings -> settings.builder(source));
                WarehouseServer server = configuration
                        .server("modular", "1")
                        .include(warehouses.tools())
                        .tool(Tool.named("greet")
                                .description("Greets.")
                                .handle(
                                        Greeting.class,
                                        (greeting, call) -> ToolResult.text("Hello, " + greeting.name())))
                        .budget(Budget.per(Duration.ofMinutes(1)).calls(9))
                        .build();
                Client client = server.connect(Caller.local())) {
            System.out.println(String.join(
                    "|",
                    Warehouses.class.getModule().getName(),
                    client.call("greet", Map.of("name", "module")).text(),
                    client.call("run_sql", Map.of("query", "SELECT total FROM orders"))
                            .text()
                            .lines()
                            .toList()
                            .get(1),
                    client.call("search_tables", Map.of("question", "orders"))
                            .text()
                            .lines()
                            .toList()
                            .get(1)));
        } finally {
            Files.delete(file);
        }
    }
}
