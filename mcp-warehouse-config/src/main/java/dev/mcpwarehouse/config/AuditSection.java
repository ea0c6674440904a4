package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.core.control.AuditLog;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** Where audit records go, and what they hold. The file is opened only to serve, so that {@code check} leaves nothing behind. */
record AuditSection(Supplier<AuditLog> log, Optional<Path> file, boolean required, boolean literals) {
    static AuditSection defaults(boolean isHosted) {
        return new AuditSection(isHosted ? AuditLog::slf4j : AuditLog::stderr, Optional.empty(), true, true);
    }

    static AuditSection read(Section section, boolean isHosted) {
        Optional<Value> file = section.get("file");
        boolean slf4j = section.get("slf4j").map(Value::flag).orElse(isHosted && file.isEmpty());
        if (slf4j && file.isPresent()) {
            throw section.error("Give either file or slf4j.");
        }
        return new AuditSection(
                file.map(AuditSection::toFile).orElse(slf4j ? AuditLog::slf4j : AuditLog::stderr),
                file.map(Value::path),
                section.get("required").map(Value::flag).orElse(true),
                section.get("literals").map(Value::flag).orElse(true));
    }

    /** A file that cannot be written is a fault in the settings. */
    private static Supplier<AuditLog> toFile(Value setting) {
        Path file = setting.path();
        return () -> {
            try {
                return AuditLog.jsonLines(file);
            } catch (UncheckedIOException e) {
                throw new ConfigException(String.valueOf(
                        setting.error(String.valueOf(e.getMessage())).getMessage()));
            }
        };
    }
}
