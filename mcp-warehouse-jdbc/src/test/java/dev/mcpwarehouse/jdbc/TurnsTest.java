package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TurnsTest {
    @Test
    void twoCallersWhoFloodLeaveAConnectionForAThird() {
        PostgresFixture postgres = PostgresFixture.shared();
        try (Served served = new Served(postgres, postgres.readerPool(8), builder -> builder.poolSize(8))) {
            List<CompletableFuture<ToolResult>> flood = new ArrayList<>();
            for (String name : List.of("ada", "bob")) {
                Client client = served.server.connect(
                        Caller.named(name).scopes(WarehouseTools.READ_SCOPE).build());
                IntStream.range(0, 10)
                        .forEach(i -> flood.add(client.callAsync("run_sql", Map.of("query", postgres.slowQuery()))));
            }
            await().atMost(Duration.ofSeconds(25)).until(() -> postgres.runningSlowQueries() >= 6);
            for (int i = 0; i < 5; i++) {
                assertThat(served.rows("SELECT 1")).containsExactly("1");
            }
            assertThat(flood).noneMatch(CompletableFuture::isDone);
            flood.forEach(call -> call.cancel(true));
            await().until(() -> postgres.runningSlowQueries() == 0);
        }
    }
}
