package dev.mcpwarehouse.server.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpwarehouse.config.ConfigException;
import dev.mcpwarehouse.config.Configuration;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.server.internal.run.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The catalog, metrics, saved queries and exports, as a file sets them. */
class ToolsFileTest {
    private static final String BASE = """
        database: {url: "jdbc:h2:mem:tools;DATABASE_TO_LOWER=TRUE;INIT=CREATE TABLE IF NOT EXISTS t AS SELECT 7 AS n, DATE '2026-01-02' AS d"}
        policy: {schemas: public}
        """;

    @TempDir
    Path folder;

    private Path file(String rest) throws IOException {
        return Files.writeString(folder.resolve("wh.yaml"), BASE + rest);
    }

    @Test
    void eachSettingAddsItsTool() throws IOException {
        Files.writeString(folder.resolve("glossary.md"), "\uFEFF- **Größe**: the n of public.t\r\n");
        Path file = file("""
            catalog: {refresh: 1m, sample_values: true, glossary: glossary.md}
            metrics:
              total: {description: All of it., table: public.t, expression: sum(n), where: n > 0, time: d, dimensions: [n]}
              whole: {numerator: total, denominator: total}
            queries:
              above: {description: Large ones., statement: "SELECT n FROM t WHERE n > :least", parameters: [{name: least, type: integer, default: 1}]}
            exports: {directory: out, max_rows: 10, keep: 1h, timeout: 1m, quota: 10 MB}
            charts: true
            structured_results: true
            identity: {scopes: ["warehouse:read", "warehouse:export"]}
            """);
        try (Service service = Service.of(Configuration.read(file, Map.of()));
                Client client =
                        service.server(record -> {}).connect(service.config().identity())) {
            assertThat(client.tools())
                    .map(Client.ToolDefinition::name)
                    .containsExactly(
                            "run_sql",
                            "list_tables",
                            "describe_table",
                            "search_tables",
                            "list_metrics",
                            "query_metrics",
                            "find_values",
                            "export_query",
                            "chart_query",
                            "above");
            assertThat(client.call("above", Map.of()).structuredContent().orElseThrow())
                    .containsEntry("truncated", false);
            assertThat(client.call("query_metrics", Map.of("metrics", List.of("total"), "grain", "month"))
                            .text())
                    .contains("\n2026-01-01,7\n");
            assertThat(client.call("search_tables", Map.of("question", "größe")).text())
                    .contains("\npublic.t,");
            assertThat(client.call("export_query", Map.of("query", "SELECT n FROM t"))
                            .text())
                    .contains("Exported 1 row");
            assertThat(folder.resolve("out")).isNotEmptyDirectory();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "queries: {q: {description: D., statement: DELETE FROM t}}|NOT_A_QUERY",
                "queries: {q: {description: D., statement: SELECT * FROM finance.pay}}|UNKNOWN_TABLE",
                "queries: {q: {description: D., statement: 'SELECT :a'}}|:a is not declared",
                "queries: {q: {description: D., statement: SELECT 1, parameters: [{name: a, type: integer}]}}|never uses :a",
                "queries: {q: {description: D., statement: 'SELECT :a', parameters: [{name: a, type: money}]}}|Expected string, integer",
                "metrics: {m: {table: t}}|needs either a table and an expression",
                "metrics: {m: {numerator: a, denominator: b}}|Expected the name of a metric",
                "metrics: {m: {cumulative: m, window: soon}}|like 7 days",
                "metrics: {m: {expression: m, metrics: [{name: m, offset_to_grain: era}]}}|Expected one of week",
                "metrics: {m: {table: t, expresion: count(*)}}|Did you mean 'expression'",
                "catalog: {glossary: none.md}|does not exist",
                "catalog: {dbt_manifest: none.json}|There is no file",
                "exports: {directory: wh.yaml}|Cannot write to the folder"
            })
    void aFaultNamesItsLine(String setting, String cause) {
        assertThatThrownBy(() -> Configuration.read(file(setting), Map.of())).hasMessageContainingAll("line 3", cause);
    }

    @Test
    void aSavedQueryThatTheDatabaseRejectsStopsTheStart() throws IOException {
        try (Service service = Service.of(
                Configuration.read(file("queries: {q: {description: D., statement: SELECT nope FROM t}}"), Map.of()))) {
            assertThat(service.warehouses()
                            .get(service.config().warehouses().get(0).name())
                            .warmUp())
                    .anyMatch(finding -> finding.level() == Finding.Level.FAILURE
                            && finding.message().contains("the saved query q"));
        }
        assertThatThrownBy(() -> Service.of(Configuration.read(
                        file("queries: {run_sql: {description: D., statement: SELECT 1}}"), Map.of())))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("run_sql was added twice");
    }
}
