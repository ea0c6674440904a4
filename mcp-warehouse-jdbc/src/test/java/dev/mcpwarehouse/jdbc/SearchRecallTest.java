package dev.mcpwarehouse.jdbc;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.testing.FixedCatalog;
import dev.mcpwarehouse.jdbc.testing.H2Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How often the tables that a public question needs are among the first five hits. Skipped without the data. */
class SearchRecallTest {
    @ParameterizedTest
    @CsvSource({"spider-train, 89", "spider2, 56"})
    void recallAtFive(String set, double leastPercent) throws IOException {
        double asGiven = recall(set, name -> name);
        double folded = recall(set, name -> name.toLowerCase(Locale.ROOT).replace("_", ""));
        System.out.printf("%s: recall at 5 is %.1f%%, and %.1f%% with folded names%n", set, asGiven, folded);
        assertThat(asGiven).isGreaterThanOrEqualTo(leastPercent);
        assertThat(folded).isGreaterThanOrEqualTo(asGiven - 3);
    }

    private static double recall(String set, UnaryOperator<String> spelling) throws IOException {
        Path folder = Path.of(System.getProperty("public.data", ""), "search", set);
        assumeTrue(Files.exists(folder));
        List<Table> tables = lines(folder.resolve("catalog.jsonl")).stream()
                .map(json -> table(json, spelling))
                .collect(toMap(Table::name, table -> table, (first, namesake) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
        List<JsonNode> questions = lines(folder.resolve("questions.jsonl"));
        try (Served served = new Served(
                H2Fixture.shared(),
                H2Fixture.shared().readerPool(1),
                builder -> builder.engine(new FixedCatalog(tables))
                        .policy(Policy.builder().schemas("*").build()))) {
            double found = 0;
            for (JsonNode question : questions) {
                List<String> hits = served.call(
                                "search_tables",
                                Map.of("question", question.path("question").asText(), "limit", 5))
                        .lines()
                        .map(line -> line.split(",", 2)[0].replace("\"", ""))
                        .toList();
                found += question.path("tables")
                        .valueStream()
                        .mapToInt(table -> hits.contains(spelling.apply(table.asText())) ? 1 : 0)
                        .average()
                        .orElseThrow();
            }
            return 100 * found / questions.size();
        }
    }

    private static List<JsonNode> lines(Path file) throws IOException {
        return new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(file.toFile())
                .readAll();
    }

    private static Table table(JsonNode json, UnaryOperator<String> spelling) {
        return Table.builder(name(json, spelling))
                .description(json.path("description").asText())
                .columns(json.path("columns")
                        .valueStream()
                        .map(column -> Column.of(
                                        spelling.apply(column.path("name").asText()), "text", true)
                                .withDescription(column.path("description").asText()))
                        .toList())
                .foreignKeys(json.path("foreign_keys")
                        .valueStream()
                        .map(key -> ForeignKey.of(
                                name(json, spelling),
                                texts(key.path("columns"), spelling),
                                name(key, spelling),
                                texts(key.path("references"), spelling)))
                        .toList())
                .build();
    }

    private static TableName name(JsonNode json, UnaryOperator<String> spelling) {
        return TableName.of(
                spelling.apply(json.path("schema").asText()),
                spelling.apply(json.path("table").asText()));
    }

    private static List<String> texts(JsonNode list, UnaryOperator<String> spelling) {
        return list.valueStream().map(JsonNode::asText).map(spelling).toList();
    }
}
