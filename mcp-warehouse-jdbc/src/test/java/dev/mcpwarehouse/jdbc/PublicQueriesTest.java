package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.RowFilter;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.testing.PlainRows;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Defog's gold queries give the same rows through {@code run_sql} as through plain JDBC. It prints each caution. Skipped without the data. */
class PublicQueriesTest {
    private static final Path DATA = Path.of(System.getProperty("public.data", ""));

    @ParameterizedTest
    @ValueSource(strings = {"academic", "advising", "atis", "broker", "ewallet", "geography"})
    void rowsAreTheSameWithAndWithoutAFilterThatKeepsAll(String database) throws Exception {
        assumeTrue(Files.exists(DATA.resolve("databases")));
        PostgresFixture postgres = PostgresFixture.shared();
        postgres.execute("CREATE DATABASE " + database);
        String url = postgres.url().replaceFirst("postgres$", database) + "?user=postgres";
        List<String> queries = new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(
                                DATA.resolve("sql/defog-postgresql.jsonl").toFile())
                        .readAll()
                        .stream()
                        .filter(query -> query.path("db").asText().equals(database))
                        .map(query -> query.path("sql").asText())
                        .toList();
        try (Connection plain = DriverManager.getConnection(url);
                Statement statement = plain.createStatement()) {
            statement.execute(
                    "SET TIME ZONE 'UTC';" + Files.readString(DATA.resolve("databases/" + database + ".sql")));
            for (boolean filtered : List.of(false, true)) {
                Policy.Builder policy = Policy.builder().schemas("public", "*");
                if (filtered) {
                    policy.rowFilter("*.*", RowFilter.where(":all = 'yes'"));
                }
                HikariConfig pool = new HikariConfig();
                pool.setJdbcUrl(url);
                pool.setMaximumPoolSize(1);
                try (Served served = new Served(
                        postgres,
                        new HikariDataSource(pool),
                        builder -> builder.policy(policy.build())
                                .limits(Limits.builder()
                                        .defaultRows(1000)
                                        .timeout(Duration.ofMinutes(1))
                                        .build()))) {
                    Client client = served.server.connect(
                            Served.analyst().claim("all", "yes").build());
                    for (String sql : queries) {
                        String text =
                                client.call("run_sql", Map.of("query", sql)).text();
                        Object cautions =
                                served.audit.get(served.audit.size() - 1).get("cautions");
                        if (cautions != null && !filtered) {
                            System.out.println(database + ": " + sql + text.substring(text.lastIndexOf("\n\n") + 1));
                        }
                        assertThat((cautions == null
                                                ? text.split("\n\n(?=No rows)", -1)[0]
                                                : text.substring(0, text.lastIndexOf("\n\n")))
                                        .lines()
                                        .sorted()
                                        .toList())
                                .as(sql)
                                .isEqualTo(PlainRows.csv(statement.executeQuery(sql), postgres.engine())
                                        .lines()
                                        .sorted()
                                        .toList());
                    }
                }
            }
        }
        assertThat(queries).hasSizeGreaterThan(20);
    }
}
