package dev.mcpwarehouse.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged jar as a process, spoken to as a client of the 2025-11-25 revision would. */
final class ServerProcess implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("project.root"));
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final Path stdout;
    private final Path stderr;
    private int lastId;

    ServerProcess(Path folder, List<String> command) throws IOException {
        stdout = Files.createTempFile(folder, "stdout", ".txt");
        stderr = Files.createTempFile(folder, "stderr", ".txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile());
        builder.environment().put("WAREHOUSE_PASSWORD", "reader");
        process = builder.start();
    }

    static ServerProcess start(Path folder, List<String> jvmFlags, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
        command.addAll(jvmFlags);
        command.add("-jar");
        command.add(
                ROOT.resolve("mcp-warehouse-server/target/mcp-warehouse.jar").toString());
        command.addAll(List.of(arguments));
        return new ServerProcess(folder, command);
    }

    /** Serves this configuration, and sends the handshake without waiting for its answer. */
    static ServerProcess serve(Path folder, String yaml, String... jvmFlags) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "warehouse", ".yaml"), yaml);
        return start(folder, List.of(jvmFlags), "serve", "--config", file.toString())
                .initialize();
    }

    static ServerProcess serveHttp(Path folder, String yaml, String... jvmFlags) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "warehouse", ".yaml"), yaml);
        return start(folder, List.of(jvmFlags), "serve", "--config", file.toString(), "--http", "0");
    }

    /** Waits for the server to say where it listens. */
    URI url() {
        Pattern address = Pattern.compile("Serving MCP at (\\S+)\\R");
        return URI.create(await().atMost(PATIENCE)
                .failFast(() -> assertThat(process.isAlive()).as(stderr()).isTrue())
                .until(() -> address.matcher(stderr()), Matcher::find)
                .group(1));
    }

    ServerProcess initialize() throws IOException {
        send(
                "initialize",
                Map.of(
                        "protocolVersion", "2025-11-25",
                        "capabilities", Map.of(),
                        "clientInfo", Map.of("name", "test", "version", "1")));
        notification("notifications/initialized", Map.of());
        return this;
    }

    int send(String method, Map<String, ?> params) throws IOException {
        write(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params)));
        return lastId;
    }

    void notification(String method, Map<String, ?> params) throws IOException {
        write(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "method", method, "params", params)));
    }

    void write(String line) throws IOException {
        OutputStream stdin = process.getOutputStream();
        stdin.write((line + "\n").getBytes(UTF_8));
        stdin.flush();
    }

    int sendCall(String tool, Map<String, ?> arguments) throws IOException {
        return send("tools/call", Map.of("name", tool, "arguments", arguments));
    }

    String call(String tool, Map<String, ?> arguments) throws IOException {
        return text(sendCall(tool, arguments));
    }

    String sql(String query) throws IOException {
        return call("run_sql", Map.of("query", query)).strip();
    }

    String text(int id) {
        JsonNode reply = reply(id);
        assertThat(reply.has("result")).as("%s is a result", reply).isTrue();
        return reply.at("/result/content/0/text").asText();
    }

    JsonNode reply(int id) {
        return await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .failFast(() -> assertThat(process.isAlive() || find(id).isPresent())
                        .as("the server runs; it logged %s", stderr())
                        .isTrue())
                .until(() -> find(id), Optional::isPresent)
                .orElseThrow();
    }

    private Optional<JsonNode> find(int id) throws IOException {
        return messages().stream().filter(m -> m.path("id").asInt() == id).findFirst();
    }

    /** Returns each whole line of stdout, and fails on one that is not JSON-RPC. */
    List<JsonNode> messages() throws IOException {
        String text = stdout();
        List<JsonNode> messages = new ArrayList<>();
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            JsonNode message = JSON.readTree(line);
            assertThat(message.path("jsonrpc").asText()).as(line).isEqualTo("2.0");
            messages.add(message);
        }
        return messages;
    }

    /** Closes stdin and returns the exit status. */
    int finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS)).as("exited").isTrue();
        return process.exitValue();
    }

    String threadDump() throws IOException {
        Process jcmd = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        String.valueOf(process.pid()),
                        "Thread.print")
                .start();
        String dump = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
        assertThat(dump).contains("mcp-warehouse-");
        return dump;
    }

    List<ProcessHandle> children() {
        return process.children().toList();
    }

    /** Sends SIGTERM and leaves stdin open. */
    void terminate() {
        process.toHandle().destroy();
    }

    String stdout() throws IOException {
        return new String(Files.readAllBytes(stdout), UTF_8);
    }

    String stderr() throws IOException {
        return new String(Files.readAllBytes(stderr), UTF_8);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
