package dev.mcpwarehouse.jdbc.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.Outages;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A deadline holds whatever a database server does, and the next call works once it is back. */
abstract class OutageContract extends Contract {
    private static final String REGIONS = "SELECT count(*) AS n FROM dim_region";

    OutageContract(Fixture fixture) {
        super(fixture);
    }

    private Outages outages() {
        Optional<Outages> outages = fixture.outages();
        assumeTrue(outages.isPresent(), "There is no server of the test's own.");
        return outages.orElseThrow();
    }

    private CompletableFuture<ToolResult> startSlowQuery(Served on) {
        recovers(on);
        CompletableFuture<ToolResult> slow = on.client.callAsync("run_sql", Map.of("query", fixture.slowQuery()));
        await().until(() -> fixture.runningSlowQueries() > 0);
        return slow;
    }

    private static void recovers(Served on) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(on.run(REGIONS)).isEqualTo("n\n5"));
    }

    /** The database is thawed only once the calls have ended, so one that waits for it fails the test. */
    @Test
    void callsEndWhileTheDatabaseIsFrozen() throws Exception {
        Outages outages = outages();
        try (Served quick = new Served(
                fixture,
                fixture.readerPool(2),
                builder -> builder.limits(
                        Limits.builder().timeout(Duration.ofSeconds(2)).build()))) {
            CompletableFuture<ToolResult> slow = startSlowQuery(quick);
            outages.freeze();
            try {
                CompletableFuture<ToolResult> next = quick.client.callAsync("run_sql", Map.of("query", REGIONS));
                assertThat(slow.get(9, TimeUnit.SECONDS).text()).startsWith("TIMEOUT: ");
                assertThat(next.get(9, TimeUnit.SECONDS).text()).containsPattern("^(TIMEOUT|UNAVAILABLE): ");
            } finally {
                outages.thaw();
            }
            recovers(quick);
            await().atMost(Duration.ofMinutes(1)).until(() -> fixture.runningSlowQueries() == 0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRestartOrADroppedConnectionEndsTheCall(boolean restarts) throws Exception {
        Outages outages = outages();
        try (Served quick = new Served(
                fixture,
                fixture.readerPool(1),
                builder -> builder.limits(
                        Limits.builder().timeout(Duration.ofSeconds(3)).build()))) {
            CompletableFuture<ToolResult> slow = startSlowQuery(quick);
            if (restarts) {
                outages.restart();
            } else {
                outages.dropConnections();
            }
            // A query that had only just begun is tried again, and then runs out of time.
            assertThat(slow.get(9, TimeUnit.SECONDS).text()).containsPattern("^(UNAVAILABLE|TIMEOUT): ");
            recovers(quick);
            await().atMost(Duration.ofMinutes(1)).until(() -> fixture.runningSlowQueries() == 0);
        }
    }
}
