package dev.mcpwarehouse.jdbc.internal.search;

import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Example;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The team's proven queries that one caller's scopes admit, and whose words name nothing hidden. Immutable. */
final class Examples {
    private static final int MOST_SHOWN = 3;
    private static final int MOST_TRIED = 10;

    record Entry(Example example, Set<String> stems, List<TableName> tables) {}

    final List<Entry> entries = new ArrayList<>();
    private final Map<String, Integer> holders = new HashMap<>();

    Examples(List<Example> all, View view) {
        for (Example example : all) {
            view.tables(example.sql())
                    .filter(tables -> Glossary.names(example.question() + " " + example.sql()).stream()
                            .noneMatch(view::hides))
                    .ifPresent(tables ->
                            entries.add(new Entry(example, new Question(example.question()).subjects(), tables)));
        }
        entries.forEach(entry -> entry.stems.forEach(stem -> holders.merge(stem, 1, Integer::sum)));
    }

    /** Those that share half of their words with a question, or half of its words. Rare words count most. */
    List<Example> matching(Question question, Predicate<Example> mayRun) {
        Set<String> asked = question.subjects();
        List<Map.Entry<Double, Example>> scored = new ArrayList<>();
        for (Entry entry : entries) {
            int shared = 0;
            double score = 0;
            for (String stem : entry.stems) {
                if (asked.contains(stem)) {
                    shared++;
                    score += Math.log1p((double) entries.size() / holders.getOrDefault(stem, 1));
                }
            }
            if (shared > 0 && 2 * shared >= Math.min(asked.size(), entry.stems.size())) {
                scored.add(Map.entry(-score / Math.sqrt(entry.stems.size()), entry.example));
            }
        }
        return scored.stream()
                .sorted(Map.Entry.comparingByKey())
                .limit(MOST_TRIED)
                .map(Map.Entry::getValue)
                .filter(mayRun)
                .limit(MOST_SHOWN)
                .toList();
    }
}
