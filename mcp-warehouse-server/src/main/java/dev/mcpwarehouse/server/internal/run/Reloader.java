package dev.mcpwarehouse.server.internal.run;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.server.internal.config.Config;
import dev.mcpwarehouse.server.internal.config.ReloadSection;
import dev.mcpwarehouse.server.internal.yaml.ConfigException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies a configuration file again when it, or a file that it names, has changed. A file that is caught half written may be valid and
 * lack its masks, so only what two looks in a row agree on is read, and it must be the same once more after that.
 */
final class Reloader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    /** The database may yet come to fit a file that was turned down, but each try reads its catalog. */
    private static final int LOOKS_BETWEEN_TRIES = 10;

    private final Path file;
    private final Map<String, String> environment;
    private final ReloadSection started;
    private final Consumer<Config> apply;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread thread = new Thread(work, "mcp-warehouse-reload");
        thread.setDaemon(true);
        return thread;
    });

    private List<Path> named;
    private List<String> seen = List.of();
    private List<String> applied = List.of();

    /** What the rules in force were made from. */
    private Map<String, String> rules;

    private List<String> files;
    private int looksToSkip;
    private volatile String fault = "";

    /** The last argument throws if the settings do not fit. */
    Reloader(Path file, Map<String, String> environment, ReloadSection started, Consumer<Config> apply) {
        this.file = file;
        this.environment = environment;
        this.started = started;
        this.apply = apply;
        named = started.named();
        rules = started.live();
        files = state().stream().skip(1).toList();
    }

    void start(Duration every) {
        Future<?> unused =
                timer.scheduleWithFixedDelay(this::look, every.toMillis(), every.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Whether the files as they are now have been turned down. */
    boolean hasFault() {
        return !fault.isEmpty();
    }

    void look() {
        List<String> now = state();
        if (!now.equals(seen)) {
            seen = now;
            looksToSkip = 0;
        } else if (now.equals(applied)) {
            fault = "";
        } else if (looksToSkip-- <= 0) {
            try {
                load(now);
            } catch (RuntimeException e) {
                looksToSkip = LOOKS_BETWEEN_TRIES;
                String why = e instanceof ConfigException
                                || e instanceof IllegalArgumentException
                                || e instanceof CallException
                        ? String.valueOf(e.getMessage())
                        : e.toString();
                if (!why.equals(fault)) {
                    LOG.error("{} was not reloaded, and the rules before stay in force. {}", file, why);
                }
                fault = why;
            }
        }
    }

    private void load(List<String> agreed) {
        Config next = Config.read(file, environment);
        // A file that is named for the first time needs its two looks as well.
        named = next.reload().named();
        if (!state().equals(agreed)) {
            return;
        }
        // The file may have changed since the server read it, so the first two looks count as a change too.
        List<String> others = agreed.subList(1, agreed.size());
        if (!next.reload().live().equals(rules) || !others.equals(files)) {
            apply.accept(next);
            LOG.info(
                    "{} was reloaded. The policy is now {}.",
                    file,
                    next.policy().digest());
        }
        rules = next.reload().live();
        files = others;
        applied = agreed;
        fault = "";
        List<String> waiting = started.needingRestart(next.reload());
        if (!waiting.isEmpty()) {
            LOG.warn("Only a restart applies the change to {}.", String.join(", ", waiting));
        }
    }

    /** The file's own bytes, since an edit may keep its size and its second. The others may be large. */
    private List<String> state() {
        List<String> state = new ArrayList<>();
        try {
            state.add(UUID.nameUUIDFromBytes(Files.readAllBytes(file)).toString());
        } catch (IOException e) {
            state.add(e.toString());
        }
        named.forEach(other -> state.add(
                other + " " + other.toFile().length() + " " + other.toFile().lastModified()));
        return state;
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
