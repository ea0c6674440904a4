package dev.mcpwarehouse.jdbc.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariConfig;
import dev.mcpwarehouse.jdbc.Engines;
import dev.mcpwarehouse.jdbc.engine.Engine;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** A real PostgreSQL with the benchmark's warehouse of 200,000 orders. {@code -Dpostgres.archive} names another version's folder as a tar.xz. */
public final class PostgresFixture extends Fixture {
    private static final PostgresFixture SHARED = new PostgresFixture();

    private final String url;

    private PostgresFixture() {
        try {
            EmbeddedPostgres.Builder server = EmbeddedPostgres.builder();
            Optional.ofNullable(System.getProperty("postgres.archive"))
                    .ifPresent(file ->
                            server.setPgBinaryResolver((system, machine) -> Files.newInputStream(Path.of(file))));
            url = "jdbc:postgresql://127.0.0.1:" + server.start().getPort() + "/postgres";
            execute(Files.readString(Path.of(System.getProperty("project.root"), "benchmarks", "warehouse.sql"))
                    .replace("VACUUM ANALYZE", "ANALYZE"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static PostgresFixture shared() {
        return SHARED;
    }

    public String url() {
        return url;
    }

    @Override
    public Engine engine() {
        return Engines.postgresql();
    }

    @Override
    public void grantRead(String table) {
        execute("GRANT SELECT ON " + table + " TO reader");
    }

    @Override
    public String caseDialect() {
        return "postgresql";
    }

    @Override
    public String slowQuery() {
        return "SELECT count(*) AS slow_marker FROM analytics.fct_orders a, analytics.fct_orders b";
    }

    @Override
    protected String countOfSlowQueries() {
        return "SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND backend_type = 'client backend'"
                + " AND query LIKE '%slow' || '_marker%'";
    }

    @Override
    protected HikariConfig readerLogin() {
        return login(url, "reader", "reader");
    }

    @Override
    protected HikariConfig adminLogin() {
        return login(url, "postgres", "postgres");
    }

    @Override
    public Optional<String> generated(String expression) {
        return super.generated(expression).map(clause -> clause + " STORED");
    }

    @Override
    public void grantSchema(String schema) {
        execute(
                "GRANT USAGE ON SCHEMA " + schema + " TO reader",
                "GRANT SELECT ON ALL TABLES IN SCHEMA " + schema + " TO reader");
    }

    @Override
    public Optional<Outages> outages() {
        ProcessHandle postmaster = ProcessHandle.of(
                        Long.parseLong(value("SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)")))
                .orElseThrow();
        return Optional.of(new Outages() {
            private void signal(String name) {
                // A backend may end before its signal comes.
                Outages.run(
                        "sh",
                        "-c",
                        "kill -" + name + " " + postmaster.pid()
                                + postmaster
                                        .children()
                                        .map(child -> " " + child.pid())
                                        .collect(joining()) + " || true");
            }

            @Override
            public void freeze() {
                signal("STOP");
            }

            @Override
            public void thaw() {
                signal("CONT");
            }

            /** When one of its processes is killed, PostgreSQL ends them all and recovers as from a crash. */
            @Override
            public void restart() {
                String writer = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'";
                execute("CHECKPOINT");
                String before = value(writer);
                ProcessHandle.of(Long.parseLong(before)).orElseThrow().destroyForcibly();
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(value(writer)).isNotEqualTo(before));
            }

            @Override
            public void dropConnections() {
                execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'reader'");
            }
        });
    }
}
