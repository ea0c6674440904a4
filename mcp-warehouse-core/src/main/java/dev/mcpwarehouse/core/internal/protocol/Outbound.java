package dev.mcpwarehouse.core.internal.protocol;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the messages that belong to one request go. Any thread may call it; it must not throw. */
public interface Outbound {
    /** Sends a notification or a request to the client, ahead of the reply. */
    void send(Map<String, Object> message);

    /** Whether {@link #send} reaches the client. One that accepts only a plain HTTP reply gets nothing ahead of it. */
    default boolean streams() {
        return true;
    }

    /** Ends the exchange, exactly once. There is no reply to a notification, or to a request that the client cancelled. */
    void finish(@Nullable Map<String, Object> reply);

    /** The request has its turn. Until then it may still be turned away. */
    default void started() {}
}
