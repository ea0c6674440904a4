package dev.mcpwarehouse.jdbc;

/** Whether a warehouse can serve, in words that name no table and are fit for anyone to read. Immutable. */
public final class Health {
    private final boolean ready;
    private final String message;

    Health(boolean ready, String message) {
        this.ready = ready;
        this.message = message;
    }

    /** False while no query could be answered. */
    public boolean isReady() {
        return ready;
    }

    /** What is amiss, or the empty string. A warehouse that is ready may still have something to say. */
    public String message() {
        return message;
    }

    @Override
    public String toString() {
        return (ready ? "ready " : "not ready ").concat(message).strip();
    }
}
