package dev.mcpwarehouse.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpwarehouse.jdbc.catalog.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    private static final String START = "database: {url: 'jdbc:h2:mem:x'}\npolicy: {schemas: [s]}\n";

    @TempDir
    Path folder;

    private Configuration read(String rest) throws IOException {
        return Configuration.read(Files.writeString(folder.resolve("warehouse.yaml"), START + rest), Map.of());
    }

    @Test
    void examplesStandInTheFileOrInOneOfTheirOwn() throws IOException {
        List<Example> wanted = List.of(new Example("How many?", "SELECT count(*)\nFROM t"));
        Path own = Files.writeString(
                folder.resolve("examples.yaml"),
                "\uFEFF- question: How many?\r\n  sql: |\r\n    SELECT count(*)\r\n    FROM t\r\n");
        Configuration named = read("cautions: false\ncatalog: {examples: examples.yaml}");
        assertThat(named.warehouses().get(0).tools.catalog().examples()).isEqualTo(wanted);
        assertThat(named.text.named()).containsExactly(own);
        assertThat(named.warehouses().get(0).tools.cautions()).isFalse();
        assertThat(read("catalog:\n  examples:\n    - {question: 'How many?', sql: \"SELECT count(*)\\nFROM t\"}")
                        .warehouses()
                        .get(0)
                        .tools
                        .catalog()
                        .examples())
                .isEqualTo(wanted);
    }

    @Test
    void aFaultNamesItsFileAndLine() throws IOException {
        assertThatThrownBy(() -> read("catalog: {examples: examples.yaml}"))
                .hasMessageContaining("examples.yaml: There is no such file.");
        Files.writeString(folder.resolve("examples.yaml"), "- {question: a, sql: SELECT 1}\n- {question: b}\n");
        assertThatThrownBy(() -> read("catalog: {examples: examples.yaml}"))
                .hasMessageContainingAll("examples.yaml, line 2", "sql");
    }
}
