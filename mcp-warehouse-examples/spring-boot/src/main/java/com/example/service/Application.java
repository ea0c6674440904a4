package com.example.service;

import dev.mcpwarehouse.config.Warehouses;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.spring.CallerCustomizer;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Stands for your service. The starter adds the endpoint, and {@code warehouse.yaml} says what it serves. */
@SpringBootApplication
public class Application {
    public static void main(String[] args) {
        SpringApplication.run(Application.class, args);
    }

    /** The service's own table says whose rows each person may see. */
    @Bean
    CallerCustomizer entitlements(JdbcClient jdbc) {
        return (user, caller) -> caller.claim(
                "tenant_id",
                jdbc.sql("SELECT tenant_id FROM app.entitlements WHERE subject = ?")
                        .param(user.getName())
                        .query(String.class)
                        .list());
    }

    /** A tool of the service's own. */
    @Bean
    Tool orderCount(Warehouses warehouses) {
        return Tool.named("order_count")
                .description("Count the orders that you may see.")
                .readOnly()
                .scope("warehouse:read")
                .handle(call -> ToolResult.text(warehouses
                        .get("sales")
                        .query("SELECT count(*) AS orders FROM orders", call)
                        .text()));
    }
}
