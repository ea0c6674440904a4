package dev.mcpwarehouse.jdbc.internal.export;

import dev.mcpwarehouse.core.tool.LongCalls;
import dev.mcpwarehouse.jdbc.export.ExportStore;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Optional;

/** Keeps the results of long queries beside the exports, under the same quota. */
public record StoredResults(ExportStore store) implements LongCalls.Results {
    @Override
    public void put(String key, byte[] bytes, Instant expires) throws IOException {
        try (ExportStore.Draft draft = store.create(expires)) {
            draft.out().write(bytes);
            draft.commit(key, expires);
        }
    }

    @Override
    public Optional<byte[]> get(String key, Instant expires) throws IOException {
        try (InputStream file = store.open(key, expires, 0).orElse(null)) {
            return file == null ? Optional.empty() : Optional.of(file.readAllBytes());
        }
    }
}
