package dev.mcpwarehouse.jdbc.internal.search;

import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.metric.Metrics;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.SavedRequest;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds one caller's metrics and saved queries by the words of their names, labels and descriptions. Immutable. */
public final class MetricIndex {
    private static final int MOST_HITS = 20;

    /** A word of a description counts for less than one of a name. */
    private static final double OF_DESCRIPTION = 0.4;

    private record Entry<T>(T subject, String name, Set<String> title, Set<String> text) {
        double weight(Question.Word word) {
            return title.contains(word.stem())
                    ? 1
                    : text.contains(word.stem()) || (word.text().length() > 3 && name.contains(word.text()))
                            ? OF_DESCRIPTION
                            : 0;
        }
    }

    private final List<Entry<Definition>> metrics;
    private final List<Entry<SavedRequest>> saved;

    private MetricIndex(Metrics visible) {
        Terms terms = new Terms();
        metrics = visible.all().stream()
                .map(metric -> new Entry<>(
                        metric,
                        metric.name,
                        Set.copyOf(terms.of(metric.name + " " + metric.about.label())),
                        Set.copyOf(terms.of(metric.about.description()))))
                .toList();
        saved = visible.saved().stream()
                .map(query -> new Entry<>(
                        query,
                        query.name(),
                        Set.copyOf(terms.of(query.name())),
                        Set.copyOf(terms.of(query.description()))))
                .toList();
    }

    public static MetricIndex of(View view, Metrics visible) {
        return view.derived(MetricIndex.class, () -> new MetricIndex(visible));
    }

    public List<Definition> metrics(String question) {
        return best(metrics, question);
    }

    public List<SavedRequest> saved(String question) {
        return best(saved, question);
    }

    /** A rare word counts for more. Among equals, the shortest title says least beside what was asked. */
    private static <T> List<T> best(List<Entry<T>> entries, String question) {
        double[] scores = new double[entries.size()];
        for (Question.Word word : new Question(question).words()) {
            double[] weights =
                    entries.stream().mapToDouble(entry -> entry.weight(word)).toArray();
            double rarity = Math.log(1
                    + entries.size()
                            / (1.0
                                    + Arrays.stream(weights)
                                            .filter(weight -> weight > 0)
                                            .count()));
            Arrays.setAll(scores, i -> scores[i] + word.weight() * rarity * weights[i]);
        }
        return IntStream.range(0, scores.length)
                .filter(i -> scores[i] > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(i -> -scores[i])
                        .thenComparingInt(i -> entries.get(i).title.size()))
                .limit(MOST_HITS)
                .map(i -> entries.get(i).subject)
                .toList();
    }
}
