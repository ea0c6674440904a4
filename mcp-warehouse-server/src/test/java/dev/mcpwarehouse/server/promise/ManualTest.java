package dev.mcpwarehouse.server.promise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.config.Configuration;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Java compiles, its YAML loads, and its links lead somewhere. */
class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("project.root"));
    private static final String IMPORTS = Stream.concat(
                    Stream.of(
                                    "config",
                                    "core",
                                    "core.call",
                                    "core.control",
                                    "core.http",
                                    "core.prompt",
                                    "core.resource",
                                    "core.tool",
                                    "guard",
                                    "guard.dialect",
                                    "guard.policy",
                                    "guard.verdict",
                                    "jdbc",
                                    "jdbc.catalog",
                                    "jdbc.export",
                                    "jdbc.metric",
                                    "jdbc.query")
                            .map(name -> "dev.mcpwarehouse." + name),
                    Stream.of(
                            "java.net",
                            "java.nio.file",
                            "java.time",
                            "java.util",
                            "jakarta.servlet.http",
                            "jakarta.validation.constraints",
                            "com.fasterxml.jackson.annotation"))
            .map(name -> "import " + name + ".*;")
            .collect(joining());
    /** What the examples take for given. */
    private static final String GIVEN = """
        javax.sql.DataSource dataSource; Policy policy; Warehouse warehouse; WarehouseServer server; String glossary; Orders orders;
        record Review(String id) {}
        Job job; interface Job { void abort(); String run(); }
        interface Orders {
            java.util.stream.Stream<String> ids(Caller caller);
            List<String> idsStartingWith(Caller caller, String prefix);
            String describe(Caller caller, String id);
        }""";

    @TempDir
    Path folder;

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.filter(Files::isRegularFile))
                    .toList();
        }
    }

    private static List<String> find(Path page, String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(page))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static List<String> blocks(String language) throws IOException {
        List<String> blocks = new ArrayList<>();
        for (Path page : pages()) {
            blocks.addAll(find(page, "(?s)```" + language + "\n(.*?)```"));
        }
        assertThat(blocks).isNotEmpty();
        return blocks;
    }

    @Test
    void theJavaCompiles() throws IOException {
        Path source = Files.writeString(
                folder.resolve("Manual.java"),
                blocks("java").stream()
                        .map(block -> "void example" + Integer.toHexString(block.hashCode()) + "() throws Exception {\n"
                                + block.replaceAll("(?m)^import .*", "") + "}\n")
                        .collect(joining(
                                "",
                                IMPORTS
                                        + String.join(
                                                "", find(ROOT.resolve("docs/getting-started.md"), "(?m)^(import .*)"))
                                        + "class Manual {" + GIVEN,
                                "}")));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-proc:none", "-encoding", "UTF-8", source.toString());

        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    @Test
    void theYamlLoads() throws IOException {
        Files.writeString(folder.resolve("glossary.md"), "");
        Files.writeString(Files.createDirectories(folder.resolve("target")).resolve("manifest.json"), "");
        Files.writeString(folder.resolve("target/semantic_manifest.json"), "");
        for (String block : blocks("yaml")) {
            String whole = block
                    + (block.contains("database:") ? "" : "database: {url: 'jdbc:postgresql://localhost/wh'}\n")
                    + (block.contains("policy:") ? "" : "policy: {schemas: [analytics]}\n");
            Path file = Files.writeString(folder.resolve("wh.yaml"), whole);

            assertThat(Configuration.read(file, Map.of("WAREHOUSE_PASSWORD", "x", "MASK_KEY", "k".repeat(32)))
                            .warehouses()
                            .get(0)
                            .policy()
                            .schemas())
                    .isNotEmpty();
        }
    }

    @Test
    void theLinksLeadToFiles() throws IOException {
        for (Path page : pages()) {
            for (String link : find(page, "]\\((?!https?:)([^)#]+)")) {
                assertThat(page.resolveSibling(link)).exists();
            }
        }
    }
}
