package dev.mcpwarehouse.config.internal.yaml;

/** A fault at one place in a file. It is not an {@link IllegalArgumentException}, so that it is given no second place on its way out. */
public final class YamlFault extends RuntimeException {
    public YamlFault(String message) {
        super(message);
    }
}
