package dev.mcpwarehouse.server.internal.config;

import dev.mcpwarehouse.server.internal.yaml.Section;
import dev.mcpwarehouse.server.internal.yaml.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a file is read again while the server runs.
 *
 * @param every how often to look, if at all
 * @param named the files that it names and whose content counts as its own
 * @param fixed the text of each setting that only a restart applies
 * @param live that of the others
 */
public record ReloadSection(
        Optional<Duration> every, List<Path> named, Map<String, String> fixed, Map<String, String> live) {
    static final ReloadSection NEVER = new ReloadSection(Optional.empty(), List.of(), Map.of(), Map.of());

    private static final Set<String> LIVE = Set.of("policy", "metrics", "queries", "catalog", "limits", "instructions");
    private static final List<String> FILES_OF_CATALOG = List.of("dbt_manifest", "dbt_metrics", "glossary", "examples");
    private static final Duration SHORTEST = Duration.ofMillis(50);

    static ReloadSection read(Section file) {
        Optional<Value> every = file.get("reload");
        if (every.isPresent() && every.get().duration().compareTo(SHORTEST) < 0) {
            throw every.get().error("Give 50ms or more.");
        }
        Map<String, Value> catalog = file.entries("catalog");
        Map<String, String> fixed = new HashMap<>(file.texts());
        Map<String, String> live = new HashMap<>(fixed);
        fixed.keySet().removeAll(LIVE);
        live.keySet().retainAll(LIVE);
        return new ReloadSection(
                every.map(Value::duration),
                FILES_OF_CATALOG.stream()
                        .flatMap(key -> Stream.ofNullable(catalog.get(key)))
                        .filter(Value::isScalar)
                        .map(Value::path)
                        .toList(),
                fixed,
                live);
    }

    /** The settings that differ in another reading and need a restart. */
    public List<String> needingRestart(ReloadSection other) {
        return Stream.concat(fixed.keySet().stream(), other.fixed.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(fixed.get(key), other.fixed.get(key)))
                .sorted()
                .toList();
    }

    /** Leaves out the settings, which may hold secrets. */
    @Override
    public String toString() {
        return "ReloadSection";
    }
}
