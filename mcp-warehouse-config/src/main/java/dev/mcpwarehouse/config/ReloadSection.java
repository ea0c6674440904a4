package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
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
 * What one section of a file says, as text, for telling whether it has changed.
 *
 * @param named the files that it names and whose content counts as its own
 * @param fixed the text of each setting that only a restart applies
 * @param live that of the others
 */
record ReloadSection(List<Path> named, Map<String, String> fixed, Map<String, String> live) {
    static final ReloadSection NONE = new ReloadSection(List.of(), Map.of(), Map.of());

    private static final Set<String> LIVE = Set.of("policy", "metrics", "queries", "catalog", "limits", "instructions");
    private static final List<String> FILES_OF_CATALOG = List.of("dbt_manifest", "dbt_metrics", "glossary", "examples");
    private static final Duration SHORTEST = Duration.ofMillis(50);

    /** How often to look, if at all. */
    static Optional<Duration> every(Section file) {
        Optional<Value> every = file.get("reload");
        if (every.isPresent() && every.get().duration().compareTo(SHORTEST) < 0) {
            throw every.get().error("Give 50ms or more.");
        }
        return every.map(Value::duration);
    }

    /** The prefix goes before each setting's name. The sections under {@code warehouses} are read apart. */
    static ReloadSection read(Section section, String prefix) {
        Map<String, String> fixed = new HashMap<>();
        Map<String, String> live = new HashMap<>();
        section.texts().forEach((key, text) -> (LIVE.contains(key) ? live : fixed).put(prefix + key, text));
        fixed.put(prefix.isEmpty() ? "warehouses" : prefix.substring(0, prefix.length() - 1), "");
        Map<String, Value> catalog =
                live.containsKey(prefix + "catalog") && !section.texts().containsKey("warehouses")
                        ? section.entries("catalog")
                        : Map.of();
        return new ReloadSection(
                FILES_OF_CATALOG.stream()
                        .flatMap(key -> Stream.ofNullable(catalog.get(key)))
                        .filter(Value::isScalar)
                        .map(Value::path)
                        .toList(),
                fixed,
                live);
    }

    /** The size and the time of each named file, since those may be large. */
    List<String> stamps() {
        return named.stream()
                .map(file -> file + " " + file.toFile().length() + " "
                        + file.toFile().lastModified())
                .toList();
    }

    /** The settings that differ in another reading and need a restart. */
    static List<String> needingRestart(List<ReloadSection> before, List<ReloadSection> after) {
        Map<String, String> old = new HashMap<>();
        Map<String, String> next = new HashMap<>();
        before.forEach(section -> old.putAll(section.fixed));
        after.forEach(section -> next.putAll(section.fixed));
        return Stream.concat(old.keySet().stream(), next.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(old.get(key), next.get(key)))
                .sorted()
                .toList();
    }

    /** Leaves out the settings, which may hold secrets. */
    @Override
    public String toString() {
        return "ReloadSection";
    }
}
