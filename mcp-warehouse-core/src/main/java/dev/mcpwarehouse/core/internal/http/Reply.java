package dev.mcpwarehouse.core.internal.http;

import dev.mcpwarehouse.core.internal.json.Json;
import dev.mcpwarehouse.core.internal.protocol.Outbound;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One HTTP response, written without blocking, so that a client which does not read holds no thread.
 *
 * <p>A quick reply is plain JSON with a fitting status. One that is slow, or has messages ahead of it, becomes an event
 * stream. A container notices a hang-up only when a write fails, and that takes two writes, so a stream carries
 * frequent comments.
 */
final class Reply implements Outbound, WriteListener, AsyncListener {
    private static final Logger LOG = LoggerFactory.getLogger(Reply.class);
    private static final long QUICK_NANOS = Duration.ofMillis(700).toNanos();
    private static final long STALL_NANOS = Duration.ofSeconds(30).toNanos();
    private static final int MOST_UNREAD_BYTES = 1 << 20;
    private static final byte[] KEEP_ALIVE = ":\n\n".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] EVENT = "event: message\ndata: ".getBytes(StandardCharsets.US_ASCII);
    private static final byte[] EVENT_END = {'\n', '\n'};

    private final CompletableFuture<Boolean> over = new CompletableFuture<>();

    private final AsyncContext context;
    private final HttpServletResponse response;
    private final ServletOutputStream out;
    private final boolean mayStream;
    private final ToIntFunction<Map<String, Object>> status;
    private final Deque<byte[]> unwritten = new ArrayDeque<>();
    /** Sets the status and the headers. It waits for the first write, since until then the host's filters may be adding headers of their own. */
    private Runnable head = () -> {};

    private long unwrittenBytes;
    private long lastProgress = System.nanoTime();
    private boolean started;
    private boolean writable;
    private boolean streaming;
    private boolean unflushed;
    private boolean finished;
    private boolean closed;
    private volatile Instant end = Instant.MAX;

    Reply(AsyncContext context, boolean mayStream, ToIntFunction<Map<String, Object>> status) throws IOException {
        this.context = context;
        this.response = (HttpServletResponse) context.getResponse();
        this.out = response.getOutputStream();
        this.mayStream = mayStream;
        this.status = status;
        context.setTimeout(0);
        context.addListener(this);
    }

    /** Runs an action when the response is over, with true if the client left before its reply. */
    void whenOver(Consumer<Boolean> action) {
        CompletableFuture<Void> unused = over.thenAccept(action);
    }

    /** Ends the response when the caller's credentials expire. */
    Reply until(Optional<Instant> expiry) {
        end = expiry.orElse(Instant.MAX);
        return this;
    }

    /** Lets writing begin. Until then the servlet may still add headers. */
    void open() {
        out.setWriteListener(this);
    }

    /** A stream's status is 200, so none begins while the request may yet end in a 503. */
    @Override
    public synchronized void started() {
        started = true;
    }

    @Override
    public boolean streams() {
        return mayStream;
    }

    @Override
    public void send(Map<String, Object> message) {
        byte[] json = Json.write(message);
        step(() -> {
            if (unwrittenBytes > MOST_UNREAD_BYTES) {
                close();
            } else if (mayStream && !finished) {
                event(json);
            }
        });
    }

    @Override
    public void finish(@Nullable Map<String, Object> reply) {
        byte[] json = reply == null ? null : Json.write(reply);
        step(() -> {
            if (finished) {
                return;
            }
            finished = true;
            lastProgress = System.nanoTime();
            if (reply == null || json == null) {
                if (!streaming) {
                    head = () -> response.setStatus(HttpServletResponse.SC_ACCEPTED);
                }
            } else if (streaming) {
                event(json);
            } else {
                plain(status.applyAsInt(reply), json);
            }
        });
    }

    /** Commits to an event stream now. */
    void stream() {
        step(this::keepAlive);
    }

    /** Called a few times a second. */
    void tick() {
        step(() -> {
            long quiet = System.nanoTime() - lastProgress;
            if (Instant.now().isAfter(end)) {
                close();
            } else if (finished || unflushed || !unwritten.isEmpty()) {
                if (quiet > STALL_NANOS) {
                    close();
                }
            } else if (mayStream && (streaming || (started && quiet > QUICK_NANOS))) {
                keepAlive();
            }
        });
    }

    @Override
    public void onWritePossible() {
        step(() -> writable = true);
    }

    @Override
    public void onError(Throwable error) {
        step(this::close);
    }

    @Override
    public void onError(AsyncEvent event) {
        step(this::close);
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        step(this::close);
    }

    @Override
    public void onComplete(AsyncEvent event) {
        step(() -> closed = true);
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}

    /** Makes a change and writes what can be written. Whoever waits for the end hears of it outside the lock. */
    private void step(Runnable change) {
        boolean hungUp;
        synchronized (this) {
            if (closed) {
                return;
            }
            try {
                change.run();
                write();
            } catch (IOException | RuntimeException e) {
                LOG.debug("The client no longer reads", e);
                close();
            }
            if (!closed) {
                return;
            }
            hungUp = !finished;
        }
        over.complete(hungUp);
    }

    private void write() throws IOException {
        if (writable && !closed) {
            head.run();
            head = () -> {};
        }
        while (writable && !closed && out.isReady()) {
            byte[] next = unwritten.poll();
            if (next != null) {
                out.write(next);
                unwrittenBytes -= next.length;
                unflushed = true;
                lastProgress = System.nanoTime();
            } else if (finished) {
                close();
            } else if (unflushed) {
                out.flush();
                unflushed = false;
            } else {
                return;
            }
        }
    }

    private void plain(int code, byte[] json) {
        head = () -> {
            response.setStatus(code);
            if (code == HttpServletResponse.SC_SERVICE_UNAVAILABLE) {
                response.setHeader("Retry-After", Refusal.RETRY_AFTER_SECONDS);
            }
            response.setContentType("application/json");
            response.setContentLength(json.length);
        };
        queue(json);
    }

    private void event(byte[] json) {
        startStream();
        queue(EVENT);
        queue(json);
        queue(EVENT_END);
    }

    private void keepAlive() {
        startStream();
        queue(KEEP_ALIVE);
    }

    private void startStream() {
        if (!streaming) {
            streaming = true;
            head = () -> {
                response.setContentType("text/event-stream");
                response.setHeader("Cache-Control", "no-cache, no-transform");
                response.setHeader("X-Accel-Buffering", "no");
            };
        }
    }

    private void queue(byte[] bytes) {
        unwritten.add(bytes);
        unwrittenBytes += bytes.length;
    }

    private void close() {
        closed = true;
        unwritten.clear();
        try {
            context.complete();
        } catch (IllegalStateException e) {
            LOG.debug("The container had ended the response already", e);
        }
    }
}
