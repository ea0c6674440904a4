package dev.mcpwarehouse.jdbc.internal.answer;

import dev.mcpwarehouse.guard.policy.TableName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What has been read of tables, under the rights of the caller who read it. Entries last ten minutes, and the least recently used
 * go first when all together pass the bound. Thread-safe.
 */
final class Kept {
    private static final long MOST_BYTES = 16 << 20;
    private static final long LIFE_NANOS = Duration.ofMinutes(10).toNanos();

    /** About what a string takes beside its characters, with its place in a list or a map. */
    private static final int BYTES_OF_A_STRING = 100;

    private static final int BYTES_OF_AN_ENTRY = 1_000;

    /** The type of the value is part of the key. */
    record Key(List<Object> rights, Class<?> type, TableName table, List<String> columns) {}

    private record Entry(Object value, long bytes, long readAt) {
        boolean isFresh() {
            return System.nanoTime() - readAt < LIFE_NANOS;
        }
    }

    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final long mostBytes;
    private long bytes;

    Kept() {
        this(MOST_BYTES);
    }

    Kept(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    synchronized <T> Optional<T> get(Key key, Class<T> type) {
        return Optional.ofNullable(entries.get(key)).filter(Entry::isFresh).map(entry -> type.cast(entry.value));
    }

    synchronized <T> List<T> all(List<Object> rights, Class<T> type) {
        List<T> found = new ArrayList<>();
        entries.forEach((key, entry) -> {
            if (key.type.equals(type) && key.rights.equals(rights) && entry.isFresh()) {
                found.add(type.cast(entry.value));
            }
        });
        return found;
    }

    /** The last argument is all the text that the value holds. */
    synchronized void put(Key key, Object value, Stream<String> texts) {
        long size = BYTES_OF_AN_ENTRY
                + 2L * key.rights.toString().length()
                + texts.mapToLong(text -> BYTES_OF_A_STRING + 2L * text.length())
                        .sum();
        Entry replaced = entries.put(key, new Entry(value, size, System.nanoTime()));
        bytes += size - (replaced == null ? 0 : replaced.bytes);
        for (Iterator<Entry> eldest = entries.values().iterator(); bytes > mostBytes; eldest.remove()) {
            bytes -= eldest.next().bytes;
        }
    }
}
