package dev.mcpwarehouse.core.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.http.HttpOptions;
import dev.mcpwarehouse.core.testing.Web;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the official conformance suite, which {@code .ci/run} installs. */
@EnabledIfSystemProperty(named = "interop", matches = "true")
class OfficialSuiteTest {
    private static final Path SUITE =
            Path.of(System.getProperty("project.root"), "interop/node_modules/.bin/conformance");

    @ParameterizedTest
    @CsvSource({"2026-07-28, 37, 10", "2025-11-25, 30, 0"})
    void everyRequiredScenarioPasses(String revision, int required, int ofTasks, @TempDir Path folder)
            throws Exception {
        Path log = folder.resolve("log.txt");
        try (WarehouseServer server = Fixture.server();
                Web web = new Web(server, HttpOptions.builder().build())) {
            Process suite = new ProcessBuilder(
                            SUITE.toString(), "server", "--url", web.url().toString(), "--requirements", revision)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            boolean ended = suite.waitFor(5, TimeUnit.MINUTES);
            suite.destroyForcibly();
            String report = Files.readString(log);
            Files.writeString(Path.of("target", "conformance-" + revision + ".txt"), report);
            assertThat(ended && suite.exitValue() == 0).as(report).isTrue();
            assertThat(report.lines().filter(line -> line.startsWith("✓ ")))
                    .as(report)
                    .hasSizeGreaterThanOrEqualTo(required);
            assertThat(report.lines().filter(line -> line.matches("✓ tasks-.*, 0 failed")))
                    .as(report)
                    .hasSizeGreaterThanOrEqualTo(ofTasks);
        }
    }
}
