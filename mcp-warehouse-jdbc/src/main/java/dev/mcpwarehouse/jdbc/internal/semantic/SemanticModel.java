package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of dbt's semantic models. Names are in lower case. Two are equal only if they are the same. */
public final class SemanticModel implements Source {
    /** What an entity's values are to the rows of a model. A natural key is unique only within a validity window. */
    public enum KeyType {
        PRIMARY,
        UNIQUE,
        NATURAL,
        FOREIGN
    }

    /** An entity or a dimension: a named expression over the model's columns. Only a time has a grain. */
    public record Element(
            String sql, @Nullable KeyType key, @Nullable Grain grain, boolean isPartition) {}

    /** The dimensions between which a row holds. The end is left out, and may be NULL. */
    public record Validity(String start, String end) {}

    public final String name;
    public final Map<String, Element> elements;
    public final @Nullable Validity validity;

    /** The entities whose names may stand before those of its own dimensions. The usual one is first. */
    public final List<String> prefixes;

    private final Relation table;

    public SemanticModel(
            String name,
            Relation table,
            Map<String, Element> elements,
            List<String> prefixes,
            @Nullable Validity validity) {
        this.name = name;
        this.table = table;
        this.elements = Collections.unmodifiableMap(new LinkedHashMap<>(elements));
        this.prefixes = List.copyOf(prefixes);
        this.validity = validity;
    }

    @Override
    public Relation table() {
        return table;
    }

    /** Whether a join by an entity finds at most one of its rows. */
    boolean isFoundBy(String entity) {
        Element element = elements.get(entity);
        KeyType key = element == null ? null : element.key;
        return key == KeyType.PRIMARY || key == KeyType.UNIQUE || (key == KeyType.NATURAL && validity != null);
    }
}
