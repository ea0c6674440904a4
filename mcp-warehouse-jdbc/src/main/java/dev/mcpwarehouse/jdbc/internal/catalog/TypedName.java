package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A dotted name as someone typed it for a look-up, with double quotes or backticks around any part. */
public record TypedName(List<Part> parts) {
    private static final Pattern PART =
            Pattern.compile("\\s*+(?:\"((?:[^\"]++|\"\")*+)\"|`((?:[^`]++|``)*+)`|([^.]++))\\s*+\\.?");

    record Part(String text, boolean quoted) {
        /** The spelling that a query with this part would look for. */
        String stored(Dialect dialect) {
            return quoted ? text : dialect.fold(text);
        }
    }

    public static TypedName parse(String typed) {
        List<Part> parts = PART.matcher(typed)
                .results()
                .map(part -> part.group(1) != null
                        ? new Part(part.group(1).replace("\"\"", "\""), true)
                        : part.group(2) != null
                                ? new Part(part.group(2).replace("``", "`"), true)
                                : new Part(part.group(3).strip(), false))
                .toList();
        return new TypedName(parts.isEmpty() ? List.of(new Part("", false)) : parts);
    }

    /** This name, and then those in which its last parts are one name with dots in it. Only the first few may be a catalog and a schema. */
    Stream<TypedName> readings() {
        return Stream.concat(
                Stream.of(this),
                IntStream.of(2, 1, 0).filter(kept -> kept < parts.size() - 1).mapToObj(kept -> {
                    List<Part> read = new ArrayList<>(parts.subList(0, kept));
                    read.add(new Part(parts.stream().skip(kept).map(Part::text).collect(joining(".")), false));
                    return new TypedName(read);
                }));
    }

    public String last() {
        return parts.get(parts.size() - 1).text();
    }

    public boolean isQualified() {
        return parts.size() > 1;
    }

    /** Whether the parts match the end of a stored name. */
    boolean fits(TableName name, BiPredicate<Part, String> same) {
        List<String> stored = Stream.of(name.catalog(), name.schema(), name.table())
                .filter(Objects::nonNull)
                .toList();
        int skipped = stored.size() - parts.size();
        return skipped >= 0
                && IntStream.range(0, parts.size()).allMatch(i -> same.test(parts.get(i), stored.get(skipped + i)));
    }

    public TypedName withoutLast() {
        return new TypedName(parts.subList(0, parts.size() - 1));
    }

    @Override
    public String toString() {
        return parts.stream()
                .map(part -> part.quoted ? '"' + part.text.replace("\"", "\"\"") + '"' : part.text)
                .collect(joining("."));
    }
}
