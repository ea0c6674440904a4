package dev.mcpwarehouse.guard.internal.bind;

import dev.mcpwarehouse.guard.internal.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a table or a query, which may be known only in part. */
final class Columns {
    private static final int FEW = 24;
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_ ]*");

    final List<Field> known;

    /** Stands for the other columns. Where there is one, no column's position is known. */
    final @Nullable Field rest;

    /** Gives one of the other columns by name, where that says more than {@link #rest} does. */
    private final @Nullable Function<String, @Nullable Field> others;

    private @Nullable Map<String, List<Field>> index;
    private @Nullable List<Field> unnamed;

    Columns(List<Field> known, @Nullable Field rest) {
        this(known, rest, null);
    }

    Columns(List<Field> known, @Nullable Field rest, @Nullable Function<String, @Nullable Field> others) {
        this.known = known;
        this.rest = rest;
        this.others = others;
    }

    /** Columns of which nothing is known but where they come from. */
    static Columns from(List<Field> sources) {
        Field rest = new Field(Field.UNKNOWN);
        rest.take(sources, null);
        return new Columns(List.of(), rest);
    }

    static Columns concat(List<Columns> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        List<Field> known = new ArrayList<>();
        List<Field> rests = new ArrayList<>(0);
        for (Columns part : parts) {
            known.addAll(part.known);
            if (part.rest != null) {
                rests.add(part.rest);
            }
        }
        return new Columns(known, rests.isEmpty() ? null : from(rests).rest);
    }

    List<Field> all() {
        return rest == null
                ? known
                : Stream.concat(known.stream(), Stream.of(rest)).toList();
    }

    /** The column at a position counted from 1, or all that it could be. */
    List<Field> at(long position) {
        return rest != null
                ? all()
                : position >= 1 && position <= known.size() ? List.of(known.get((int) position - 1)) : List.of();
    }

    /** The columns that are known to have a name. */
    List<Field> named(String key, Keys keys) {
        if (known.size() > FEW) {
            return index(keys).getOrDefault(key, List.of());
        }
        List<Field> found = List.of();
        for (Field field : known) {
            if (field.name != null && keys.of(field.name).equals(key)) {
                found = found.isEmpty()
                        ? List.of(field)
                        : Stream.concat(found.stream(), Stream.of(field)).toList();
            }
        }
        return found;
    }

    /** The columns that may have a name for all we know. An engine may also rename a column whose name is taken. */
    List<Field> perhapsNamed(String stored, Keys keys) {
        if (unnamed == null) {
            Set<String> taken = new HashSet<>();
            unnamed = known.stream()
                    .filter(field -> field.name == null || !taken.add(keys.of(field.name)))
                    .toList();
        }
        Field other = others == null ? rest : others.apply(stored);
        return other == null
                ? unnamed
                : Stream.concat(unnamed.stream(), Stream.of(other)).toList();
    }

    /** All that a name could mean. */
    List<Field> find(String stored, Keys keys) {
        List<Field> named = named(keys.of(stored), keys);
        return named.isEmpty() ? perhapsNamed(stored, keys) : withRest(named);
    }

    /** A column that is not known may have the name of one that is, unless both are a table's own. */
    List<Field> withRest(List<Field> named) {
        return hasUnknownNamesakes()
                ? Stream.concat(named.stream(), Stream.of(rest)).toList()
                : named;
    }

    private Map<String, List<Field>> index(Keys keys) {
        if (index == null) {
            index = new HashMap<>();
            for (Field field : known) {
                if (field.name != null) {
                    index.computeIfAbsent(keys.of(field.name), none -> new ArrayList<>(1))
                            .add(field);
                }
            }
        }
        return index;
    }

    /** The same columns, under the names that an engine with {@link Syntax#NUMBERED_DUPLICATES} gives them in FROM. */
    Columns numbered(Keys keys) {
        Set<String> taken = new HashSet<>();
        Map<String, Integer> suffixes = new HashMap<>();
        boolean afterUnnamed = false;
        List<Field> numbered = new ArrayList<>(known.size());
        for (Field field : known) {
            if (field.name == null) {
                afterUnnamed = true;
                numbered.add(field);
                continue;
            }
            String name = field.name;
            while (!taken.add(keys.of(name))) {
                name = field.name + "_" + suffixes.merge(keys.of(field.name), 1, Integer::sum);
            }
            // A name such as "upper(phone)" may have been taken by an expression without an alias.
            if (afterUnnamed && !WORD.matcher(name).matches()) {
                return from(all());
            }
            numbered.add(name.equals(field.name) ? field : Field.copy(name, List.of(field)));
        }
        return suffixes.isEmpty() ? this : new Columns(numbered, rest, others);
    }

    /** Whether a name may belong to a column that is not known, as well as to one that is. */
    boolean hasUnknownNamesakes() {
        return rest != null && others == null;
    }

    /** The same columns, with new names for the first few. */
    Columns renamed(List<Name> names, Keys keys) {
        if (names.isEmpty()) {
            return this;
        }
        Field any = rest == null ? null : from(all()).rest;
        List<Field> renamed = new ArrayList<>();
        for (Name name : names) {
            renamed.add(Field.copy(keys.stored(name), any != null ? List.of(any) : at(renamed.size() + 1L)));
        }
        if (any == null && names.size() < known.size()) {
            renamed.addAll(known.subList(names.size(), known.size()));
        }
        return new Columns(renamed, any);
    }
}
