package dev.mcpwarehouse.config.internal.yaml;

import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * A group of settings. Asking for a key is what makes it known, so a reader asks for all of its keys every time, and
 * whatever else the file holds is an error. No setting can be accepted and then ignored.
 */
public final class Section {
    private static final int TYPO_DISTANCE = 2;

    private final Value self;
    private final Map<String, Value> entries;
    private final @Nullable Section absentFrom;
    private final Set<String> known = new LinkedHashSet<>();

    Section(Value self, Map<String, Value> entries, @Nullable Section absentFrom) {
        this.self = self;
        this.entries = entries;
        this.absentFrom = absentFrom;
    }

    /** Returns a setting, if the file has it. */
    public Optional<Value> get(String key) {
        known.add(key);
        return Optional.ofNullable(entries.get(key));
    }

    /** Returns the entries of a setting whose keys the user chooses, or none. */
    public Map<String, Value> entries(String key) {
        return get(key).map(Value::entries).orElse(Map.of());
    }

    /** Returns a setting that must be there. The example shows its value in the error. */
    public Value require(String key, String example) {
        return get(key).orElseThrow(() -> missing(key, "Add it, like " + key + ": " + example));
    }

    /** Reads a section inside this one. An absent section reads as an empty one, which gives its defaults. */
    public <T> T section(String key, Function<Section, T> reader) {
        Optional<Value> value = get(key);
        return value.isPresent()
                ? value.get().section(reader)
                : reader.apply(new Section(self.absent(key), Map.of(), this));
    }

    /** Returns the error for a key that is needed and absent. It points to a likely misspelling, if there is one. */
    public YamlFault missing(String key, String advice) {
        if (absentFrom != null) {
            return absentFrom.missing(self.key(), "It needs " + self.absent(key).name() + ".");
        }
        Value absent = self.absent(key);
        return nearest(
                        key,
                        entries.keySet().stream()
                                .filter(k -> !known.contains(k))
                                .toList())
                .filter(near -> distance(key, near) <= TYPO_DISTANCE)
                .map(entries::get)
                .map(typo ->
                        typo.fault(absent.name() + " is missing. Did you mean '" + key + "' for '" + typo.key() + "'?"))
                .orElseGet(() -> absent.fault(absent.name() + " is missing. " + advice));
    }

    /** Each setting's text without its layout and comments, for telling whether it has changed. */
    public Map<String, String> texts() {
        return entries.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().bare()));
    }

    /** Returns an error about the section as a whole, such as two settings that disagree. */
    public YamlFault error(String message) {
        return self.error(message);
    }

    /** Refuses the first key that was not asked for. It runs after each reader, which may also call it sooner. */
    public void rejectUnknown() {
        for (Value value : entries.values()) {
            if (!known.contains(value.key())) {
                throw value.fault(unknown(value));
            }
        }
    }

    private String unknown(Value value) {
        return "Unknown setting '" + value.name() + "'."
                + nearest(value.key(), known)
                        .map(near -> distance(near, value.key()) <= TYPO_DISTANCE
                                ? " Did you mean '" + near + "'?"
                                : " Check its indentation. The nearest is '" + near + "'.")
                        .orElse("")
                + " The settings here are: " + String.join(", ", known) + ".";
    }

    private static Optional<String> nearest(String key, Collection<String> candidates) {
        return candidates.stream().min(Comparator.comparingInt(candidate -> distance(key, candidate)));
    }

    private static int distance(String a, String b) {
        return LevenshteinDistance.getDefaultInstance().apply(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
    }
}
