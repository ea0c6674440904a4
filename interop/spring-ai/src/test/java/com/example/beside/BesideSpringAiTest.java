package com.example.beside;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.http.CallerResolver;
import dev.mcpwarehouse.spring.WarehouseToolCallbacks;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.SecurityFilterChain;

/** The host's own copy of the SDK is the client of both servers. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "server.address=127.0.0.1",
            "server.shutdown=immediate",
            "spring.ai.mcp.server.protocol=STREAMABLE",
            "mcp-warehouse.schemas=public",
            "mcp-warehouse.path=/warehouse/mcp"
        })
class BesideSpringAiTest {
    @Value("${local.server.port}")
    int port;

    @SpringBootApplication
    static class Host {
        @Bean
        ToolCallbackProvider theirs() {
            return MethodToolCallbackProvider.builder()
                    .toolObjects(new Greeter())
                    .build();
        }

        /** Every request counts as the same user's. */
        @Bean
        SecurityFilterChain security(HttpSecurity http) throws Exception {
            return http.csrf(csrf -> csrf.disable()).build();
        }

        @Bean
        CallerResolver callers() {
            return request -> Optional.of(Caller.local());
        }
    }

    public static class Greeter {
        @Tool(description = "Says hello.")
        public String greet() {
            return "hello";
        }
    }

    private String call(String path, String tool, Map<String, Object> arguments) {
        try (McpSyncClient client = McpClient.sync(HttpClientStreamableHttpTransport.builder("http://127.0.0.1:" + port)
                        .endpoint(path)
                        .build())
                .build()) {
            client.initialize();
            return client.listTools().tools().stream().map(McpSchema.Tool::name).toList() + " "
                    + client.callTool(McpSchema.CallToolRequest.builder()
                                    .name(tool)
                                    .arguments(arguments)
                                    .build())
                            .content();
        }
    }

    @Test
    void bothServersAnswer() {
        assertThat(call("/mcp", "greet", Map.of())).startsWith("[greet]").contains("hello");
        assertThat(call("/warehouse/mcp", "run_sql", Map.of("query", "SELECT 6 * 7 AS answer")))
                .contains("42");
    }

    @Test
    void ourToolsAreCallbacksThatRunAsWhoeverIsLoggedIn(@Autowired WarehouseToolCallbacks callbacks) {
        ToolCallback runSql = callbacks.list().get(0);
        String arguments = "{\"query\": \"SELECT 6 * 7 AS answer\"}";
        assertThat(runSql.getToolDefinition().inputSchema()).contains("row_limit");
        assertThat(runSql.call(arguments)).startsWith("FORBIDDEN");
        SecurityContextHolder.getContext()
                .setAuthentication(new TestingAuthenticationToken("analyst", "", "SCOPE_warehouse:read"));
        try {
            assertThat(runSql.call(arguments)).contains("42");
        } finally {
            SecurityContextHolder.clearContext();
        }
    }
}
