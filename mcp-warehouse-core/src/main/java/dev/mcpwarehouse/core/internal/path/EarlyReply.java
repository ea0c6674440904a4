package dev.mcpwarehouse.core.internal.path;

import java.util.Map;
import java.util.function.Consumer;

/** The way to answer a request while its handler goes on. */
public final class EarlyReply {
    private volatile boolean takesTasks;
    private volatile Consumer<Map<String, Object>> sender = result -> {};

    /** The flag says whether the request declares the Tasks extension. */
    public void open(boolean declaresTasks, Consumer<Map<String, Object>> reply) {
        takesTasks = declaresTasks;
        sender = reply;
    }

    public boolean takesTasks() {
        return takesTasks;
    }

    /** Ends the request with this result. From then on, nothing that its client does cancels the handler. */
    public void send(Map<String, Object> result) {
        sender.accept(result);
    }
}
