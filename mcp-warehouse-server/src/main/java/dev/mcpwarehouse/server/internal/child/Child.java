package dev.mcpwarehouse.server.internal.child;

import java.io.IOException;
import java.io.InputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One life of the child process, as the server sees it. */
final class Child {
    private static final Logger LOG = LoggerFactory.getLogger(Child.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(20);
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

    private final Path folder;
    private final Process process;

    /** The connections that wait for an answer, longest first. */
    private final Set<Object> busy = new LinkedHashSet<>();

    private volatile long mostMemory;
    private volatile boolean tookTooMuch;
    private volatile boolean killed;
    private @Nullable Object blamed;

    /** The settings hold passwords, so they go through standard input, which no other process can read. */
    Child(List<String> flags, Class<?> main, List<?> settings) throws IOException {
        folder = Files.createTempDirectory("mcp-warehouse-");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:-UsePerfData",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorFile=" + folder.resolve("crash.log"),
                "-Djava.io.tmpdir=" + folder));
        command.addAll(flags);
        command.add(main.getName());
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        // An agent or a debugger that is meant for the server would start a second time.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        process = builder.start();
        new Wire(InputStream.nullInputStream(), process.getOutputStream()).send(settings);
        Thread watcher = new Thread(this::watch, "mcp-warehouse-child");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Waits while the process starts. */
    SocketChannel connect() throws SQLException {
        IOException last = null;
        while (isAlive() && !Thread.currentThread().isInterrupted()) {
            try {
                return SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve(Host.SOCKET)));
            } catch (IOException notYet) {
                last = notYet;
                LockSupport.parkNanos(LOOK_EVERY.toNanos());
            }
        }
        throw new SQLException("The database's process ended before it could be reached.", "08001", last);
    }

    boolean isAlive() {
        return !killed && process.isAlive();
    }

    void limitMemory(long bytes) {
        mostMemory = bytes;
    }

    synchronized void asks(Object connection) {
        busy.add(connection);
    }

    synchronized void heard(Object connection) {
        busy.remove(connection);
    }

    synchronized boolean isAsked(Object connection) {
        return busy.contains(connection);
    }

    /** Why a connection broke. Memory cannot be counted for each query, so the one that had run longest hears of it, and the others may try again. */
    SQLException loss(Object connection, IOException cause) {
        boolean outOfMemory = tookTooMuch
                || (!killed && endsWithin(Duration.ofSeconds(1)) && process.exitValue() == Host.OUT_OF_MEMORY);
        synchronized (this) {
            if (outOfMemory && blamed == null) {
                blamed = busy.stream().findFirst().orElse(connection);
            }
            return connection.equals(blamed)
                    ? new SQLException("The database's process ran out of memory, and is started again.", "HY001")
                    : new SQLException(
                            "The database's process has ended"
                                    + (process.isAlive() ? "." : " with status " + process.exitValue() + "."),
                            "08006",
                            cause);
        }
    }

    void kill() {
        killed = true;
        process.toHandle().destroyForcibly();
    }

    /** Returns once the process has let go of its files. */
    void end() {
        kill();
        endsWithin(Duration.ofSeconds(10));
        Folders.delete(folder);
    }

    private boolean endsWithin(Duration time) {
        try {
            return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Only Linux tells how much memory a process holds. */
    private void watch() {
        Path facts = Path.of("/proc", String.valueOf(process.pid()));
        try {
            // Where the machine or the container runs short first, the kernel takes the child and spares the server.
            Files.writeString(facts.resolve("oom_score_adj"), "1000");
        } catch (IOException e) {
            LOG.debug("The kernel was not told to prefer the child: {}", e.toString());
        }
        try {
            while (!endsWithin(LOOK_EVERY)) {
                if (mostMemory > 0 && !isIdle() && resident(facts) > mostMemory) {
                    tookTooMuch = true;
                    kill();
                }
            }
        } catch (IOException e) {
            LOG.debug("The child's memory cannot be watched: {}", e.toString());
        }
    }

    private synchronized boolean isIdle() {
        return busy.isEmpty();
    }

    private static long resident(Path facts) throws IOException {
        Matcher figure = RESIDENT.matcher(Files.readString(facts.resolve("status")));
        return figure.find() ? 1024 * Long.parseLong(figure.group(1)) : 0;
    }
}
