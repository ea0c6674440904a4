package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.export.ExportStore;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Where exports go, and their limits. */
final class ExportsSection {
    private static final long DEFAULT_QUOTA = 1_000_000_000;

    private ExportsSection() {}

    /** Each of several warehouses has a folder of its own inside the directory. */
    static ExportOptions read(Section section, String folder) {
        Optional<Value> rows = section.get("max_rows");
        Optional<Value> keep = section.get("keep");
        Optional<Value> timeout = section.get("timeout");
        Optional<Value> links = section.get("signed_links");
        long quota = section.get("quota").map(Value::bytes).orElse(DEFAULT_QUOTA);
        Value directory = section.require("directory", "exports");
        section.rejectUnknown();
        try {
            ExportOptions options =
                    ExportOptions.to(ExportStore.directory(directory.path().resolve(folder), quota));
            options = rows.map(Value::count).map(options::withMaxRows).orElse(options);
            options = keep.map(Value::duration).map(options::withKeep).orElse(options);
            options = links.map(Value::duration).map(options::withSignedLinks).orElse(options);
            return timeout.map(Value::duration).map(options::withTimeout).orElse(options);
        } catch (UncheckedIOException e) {
            throw directory.error(String.valueOf(e.getMessage()));
        }
    }
}
