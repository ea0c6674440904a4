package dev.mcpwarehouse.config.internal.yaml;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** One setting's value, with its name and line. Reading it as the wrong kind throws {@link YamlFault}. */
public final class Value {
    private static final Set<String> NULLS = Set.of("", "~", "null");

    private final YamlFile file;
    private final String parent;
    private final String key;
    private final int line;
    private final @Nullable Node node;

    Value(YamlFile file, String key, int line, Node node) {
        this(file, "", key, line, node);
    }

    private Value(YamlFile file, String parent, String key, int line, @Nullable Node node) {
        this.file = file;
        this.parent = parent;
        this.key = key;
        this.line = line;
        this.node = node;
    }

    /** Returns the text as it was typed, with variables filled in. */
    public String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("Expected one value, not a list or a section. Put single quotes around text with brackets.");
        }
        boolean tagged = !scalar.getTag().getValue().startsWith(Tag.PREFIX)
                && !scalar.getTag().equals(Tag.ENV_TAG);
        if (tagged || scalar.getAnchor().isPresent()) {
            throw error("YAML gives a leading ! or & a meaning of its own. Put single quotes around the value.");
        }
        if (isNull()) {
            throw error("There is no value. Give one or remove the setting. Text that is empty, is the word null or"
                    + " starts with # needs single quotes.");
        }
        return checked(() -> Variables.expand(scalar.getValue(), file.environment()));
    }

    /** Converts the text. The message of an {@link IllegalArgumentException} is reported with this value's line. */
    public <T> T as(Function<String, T> parser) {
        String text = text();
        return checked(() -> parser.apply(text));
    }

    /** Returns a whole number of at least 1. */
    public int count() {
        return as(Quantities::count);
    }

    /** Returns a whole number of at least 1, which may pass two billion. */
    public long largeCount() {
        return as(text -> Quantities.count(text, Long.MAX_VALUE));
    }

    /** Returns true or false, which may be written yes or no, or on or off. */
    public boolean flag() {
        return as(text -> switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new IllegalArgumentException("Expected true or false, but got '" + text + "'.");
        });
    }

    /** Returns whether this is one value, and neither a list nor a section. */
    public boolean isScalar() {
        return node instanceof ScalarNode;
    }

    /** Returns a length of time above zero. */
    public Duration duration() {
        return as(Quantities::duration);
    }

    /** Returns a size above zero, in bytes. */
    public long bytes() {
        return as(Quantities::bytes);
    }

    /** Returns a path, which is relative to the file's folder unless it is absolute. */
    public Path path() {
        return as(file::resolve);
    }

    /** Returns a path that is part of this value, relative to the file's folder unless it is absolute. */
    public Path resolve(String path) {
        return file.resolve(path);
    }

    /** Reads the value and hands it to a builder, whose {@link IllegalArgumentException} gets this value's line. */
    public <T> void into(Function<Value, T> reader, Consumer<T> builder) {
        checked(() -> {
            builder.accept(reader.apply(this));
            return this;
        });
    }

    /** Hands each item's text to a builder, as {@link #into} does. */
    public void eachInto(Consumer<String> builder) {
        items().forEach(item -> item.into(Value::text, builder));
    }

    /** Applies each value's text to an immutable object in turn, so that a fault is reported with that value's line. */
    public static <T> T applyEach(T start, List<Value> values, BiFunction<T, String, T> change) {
        T changed = start;
        for (Value value : values) {
            T before = changed;
            changed = value.as(text -> change.apply(before, text));
        }
        return changed;
    }

    /** Returns a list's items. A single value is a list of one. */
    public List<Value> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new Value(file, parent, key, YamlFile.line(item.getStartMark()), item))
                    .toList();
        }
        return List.of(this);
    }

    /** Returns the entries of a section whose keys the user chooses, in order. */
    public Map<String, Value> entries() {
        if (isNull()) {
            return Map.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw error("Expected lines of the form key: value, with a space after the colon.");
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            int at = YamlFile.line(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode name)) {
                throw file.error(at, "A key must be plain text.");
            }
            if (name.getValue().startsWith("\u00a0")) {
                throw file.error(
                        at,
                        "This line is indented with no-break spaces, as text from a web page is. Type ordinary spaces.");
            }
            if (name.getValue().equals("<<")) {
                throw file.error(
                        at,
                        "Merge keys (<<) are not supported. Write the settings out, or give the whole value as *name.");
            }
            Value value = new Value(file, prefix(), name.getValue(), at, entry.getValueNode());
            if (isBare(mapping, entry)) {
                throw file.error(
                        at,
                        "An entry of " + name() + " has no value. Put a space after each key's colon, and single"
                                + " quotes around a value that has a comma.");
            }
            Value first = entries.putIfAbsent(value.key, value);
            if (first != null) {
                throw value.fault(value.name() + " is set twice, first on line " + first.line + ". Keep one.");
            }
        }
        return entries;
    }

    /** In {@code {password: a,b}} or {@code {password:ab}} such a key is a piece of a secret, so it is never shown. */
    private static boolean isBare(MappingNode mapping, NodeTuple entry) {
        return mapping.getFlowStyle() == FlowStyle.FLOW
                && entry.getValueNode() instanceof ScalarNode value
                && value.isPlain()
                && value.getValue().isEmpty();
    }

    /** Reads a section whose keys are fixed, then refuses any key that {@code reader} did not ask for. */
    public <T> T section(Function<Section, T> reader) {
        Section section = new Section(this, entries(), null);
        T result = checked(() -> reader.apply(section));
        section.rejectUnknown();
        return result;
    }

    /** Returns an error that names the file, the line and this setting. */
    public YamlFault error(String message) {
        return fault(key.isEmpty() ? message : name() + ": " + message);
    }

    YamlFault fault(String message) {
        return file.error(line, message);
    }

    Value absent(String child) {
        return new Value(file, prefix(), child, line, null);
    }

    String bare() {
        return node instanceof ScalarNode scalar
                ? scalar.getValue()
                : node instanceof SequenceNode
                        ? items().stream().map(Value::bare).toList().toString()
                        : entries().entrySet().stream()
                                .map(entry ->
                                        entry.getKey() + ": " + entry.getValue().bare())
                                .sorted()
                                .toList()
                                .toString();
    }

    String key() {
        return key;
    }

    String name() {
        return key.isEmpty() ? "the file" : parent + key;
    }

    private String prefix() {
        return key.isEmpty() ? "" : name() + ".";
    }

    private boolean isNull() {
        return node instanceof ScalarNode scalar && scalar.isPlain() && NULLS.contains(scalar.getValue());
    }

    private <T> T checked(Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    /** The items of a list, or of the list in the file that this value names. */
    public List<Value> itemsHereOrInFile() {
        return isScalar() ? file.other(path(), name()).map(Value::items).orElse(List.of()) : items();
    }
}
