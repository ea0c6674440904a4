package dev.mcpwarehouse.guard.internal.tree;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.NameCase;
import dev.mcpwarehouse.guard.dialect.Syntax;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * One part of a name. The parser marks as quoted any word that an engine could take for a keyword. Directly inside a
 * {@link Phrase}, a name is a label, and refers to nothing that the database stores.
 *
 * @param text without quotes or escapes
 */
public record Name(String text, boolean quoted, Place place) implements Node {
    /** Starts every name that the guard makes up, so callers may not use it. */
    public static final String RESERVED_PREFIX = "mcpw_";

    /** A name of the guard's own. */
    public static Name madeUp(String suffix) {
        return new Name(RESERVED_PREFIX + suffix, false, Place.NONE);
    }

    /** The name by which a query means a stored one. */
    public static Name of(String stored, Dialect dialect) {
        String written = dialect.quote(stored);
        boolean quoted = written.length() != stored.length();
        return new Name(quoted ? stored : written, quoted, Place.NONE);
    }

    public Name at(Place other) {
        return new Name(text, quoted, other);
    }

    /** Returns the stored name that this one stands for. */
    public String stored(Dialect dialect) {
        String name = quoted ? text : dialect.fold(text);
        if (name.length() * 3 <= dialect.nameBytes()) {
            return name;
        }
        CharBuffer chars = CharBuffer.wrap(name);
        StandardCharsets.UTF_8.newEncoder().encode(chars, ByteBuffer.allocate(dialect.nameBytes()), true);
        return name.substring(0, chars.position());
    }

    public static List<String> stored(List<Name> parts, Dialect dialect) {
        return parts.stream().map(part -> part.stored(dialect)).toList();
    }

    /** Returns the entry of a dialect's word list that this name would call on, or "" if it can be none. */
    public String builtIn(Dialect dialect) {
        String lower = asciiLower(text);
        return !quoted
                        || dialect.nameCase() == NameCase.IGNORED
                        || dialect.fold(lower).equals(text)
                ? lower
                : "";
    }

    /** Returns the name as a query writes it. */
    public String sql(Dialect dialect) {
        if (!quoted) {
            return text;
        }
        String mark = dialect.has(Syntax.BACKTICK_NAMES) ? "`" : "\"";
        return mark + text.replace(mark, mark + mark) + mark;
    }

    public static String sql(List<Name> parts, Dialect dialect) {
        return parts.stream().map(part -> part.sql(dialect)).collect(joining("."));
    }

    public static Name last(List<Name> parts) {
        return parts.get(parts.size() - 1);
    }

    /** Lowers A to Z alone, so that no other letter can pass for part of a keyword. */
    public static String asciiLower(String word) {
        char[] letters = word.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            if (letters[i] >= 'A' && letters[i] <= 'Z') {
                letters[i] = Character.toLowerCase(letters[i]);
            }
        }
        return new String(letters);
    }

    @Override
    public Node map(Mapper children) {
        return this;
    }
}
