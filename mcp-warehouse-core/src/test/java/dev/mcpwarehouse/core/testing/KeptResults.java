package dev.mcpwarehouse.core.testing;

import dev.mcpwarehouse.core.tool.LongCalls;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the results of long calls in memory. */
public final class KeptResults implements LongCalls.Results {
    private final Map<String, byte[]> kept = new ConcurrentHashMap<>();

    @Override
    public void put(String key, byte[] bytes, Instant expires) {
        kept.put(key + expires, bytes);
    }

    @Override
    public Optional<byte[]> get(String key, Instant expires) {
        return Optional.ofNullable(kept.get(key + expires));
    }
}
