package dev.mcpwarehouse.jdbc.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Ways to mistreat a test's own database server. */
public interface Outages {
    /** Stops its processes with SIGSTOP, so that its sockets stay open and say nothing. */
    void freeze();

    void thaw();

    /** Kills it, and returns once it serves the test warehouse again. */
    void restart();

    /** Ends the reader's connections from the server's side. */
    void dropConnections();

    static void run(String... command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** For a server that {@code .ci/engines} started in the folder of {@code -DENGINE.folder}. */
    static Optional<Outages> ofScript(String engine, Runnable afterRestart, Runnable drop) {
        String script =
                Path.of(System.getProperty("project.root"), ".ci", "engines").toString();
        return Optional.ofNullable(System.getProperty(engine + ".folder")).map(folder -> new Outages() {
            @Override
            public void freeze() {
                run(script, "freeze", folder);
            }

            @Override
            public void thaw() {
                run(script, "thaw", folder);
            }

            @Override
            public void restart() {
                run(script, "restart", folder);
                afterRestart.run();
            }

            @Override
            public void dropConnections() {
                drop.run();
            }
        });
    }
}
