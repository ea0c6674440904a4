package dev.mcpwarehouse.jdbc.internal.semantic;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A filter in a definition: SQL with references in it.
 *
 * @param pieces the SQL before, between and after the references
 */
public record Template(List<String> pieces, List<Reference> references) {
    /** A dimension or an entity by its name. With a metric, it stands for that metric's value for the entity. */
    public record Reference(String name, @Nullable Definition metric) {
        @Override
        public String toString() {
            return metric == null ? name : metric.name + " by " + name;
        }
    }

    /** The SQL, with some text in the place of each reference. */
    public String with(IntFunction<String> reference) {
        return IntStream.range(0, pieces.size())
                .mapToObj(i -> (i == 0 ? "" : reference.apply(i - 1)) + pieces.get(i))
                .collect(joining());
    }

    @Override
    public String toString() {
        return with(i -> references.get(i).toString()).strip();
    }
}
