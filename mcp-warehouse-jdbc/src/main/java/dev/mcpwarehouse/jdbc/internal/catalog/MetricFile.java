package dev.mcpwarehouse.jdbc.internal.catalog;

import dev.mcpwarehouse.jdbc.internal.dbt.SemanticManifest;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticLayer;
import java.io.IOException;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The last good reading of the file that holds dbt's metrics. dbt rewrites it as it runs, so a broken one changes nothing. Thread-safe. */
public final class MetricFile {
    private static final Logger LOG = LoggerFactory.getLogger(MetricFile.class);

    /**
     * What is in force.
     *
     * @param modified changes with the file
     * @param fault why the file as it is now was not taken, or the empty string
     */
    record Reading(long modified, SemanticLayer layer, String fault) {
        static final Reading NONE = new Reading(-1, SemanticLayer.EMPTY, "");
    }

    private final Path file;
    private Reading last = Reading.NONE;

    public MetricFile(Path file) {
        this.file = file;
    }

    synchronized Reading current() {
        long modified = file.toFile().lastModified() + file.toFile().length();
        if (modified != last.modified) {
            try {
                last = new Reading(modified, SemanticManifest.read(file), "");
                last.layer.faults().forEach(fault -> LOG.warn("{}", fault));
            } catch (IOException e) {
                last = new Reading(
                        modified,
                        last.layer,
                        file + " cannot be read for dbt's metrics. "
                                + String.valueOf(e.getMessage())
                                        .lines()
                                        .findFirst()
                                        .orElse(""));
                LOG.warn("{}", last.fault);
            }
        }
        return last;
    }
}
