package dev.mcpwarehouse.guard.internal.second;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The few values that were used last. Thread-safe. */
public final class Recent<K, V> {
    private static final int MOST = 256;

    private final Map<K, V> entries = new LinkedHashMap<>(MOST, 0.75f, true);

    public synchronized @Nullable V get(K key) {
        return entries.get(key);
    }

    public synchronized void put(K key, V value) {
        entries.put(key, value);
        if (entries.size() > MOST) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
