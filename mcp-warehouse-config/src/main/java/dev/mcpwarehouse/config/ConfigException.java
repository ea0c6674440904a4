package dev.mcpwarehouse.config;

/** A fault in the settings. The message is complete, and holds no secret. It has no cause, which could hold one. */
public final class ConfigException extends RuntimeException {
    /** A fault with this message. */
    public ConfigException(String message) {
        super(message);
    }
}
