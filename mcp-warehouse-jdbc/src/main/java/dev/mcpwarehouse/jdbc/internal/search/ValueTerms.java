package dev.mcpwarehouse.jdbc.internal.search;

import dev.mcpwarehouse.guard.policy.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The known values of one table's columns, by their words. A value matches a question that holds all of its words. Immutable. */
public final class ValueTerms {
    /** A value that a question names. */
    public record Match(TableName table, String column, String value, List<String> terms) {}

    private final Map<String, List<Match>> byFirstTerm = new HashMap<>();

    public ValueTerms(TableName table, Map<String, List<String>> values) {

        Terms terms = new Terms();
        values.forEach((column, held) -> held.forEach(value -> {
            List<String> words = terms.of(value);
            // A number or a single letter is in too many questions.
            if (words.stream().anyMatch(word -> word.length() > 1 && !Character.isDigit(word.charAt(0)))) {
                byFirstTerm
                        .computeIfAbsent(words.get(0), none -> new ArrayList<>(1))
                        .add(new Match(table, column, value, words));
            }
        }));
    }

    void addMatches(Set<String> asked, List<Match> found) {
        for (String term : asked) {
            for (Match match : byFirstTerm.getOrDefault(term, List.of())) {
                if (asked.containsAll(match.terms)) {
                    found.add(match);
                }
            }
        }
    }

    Set<String> firstTerms() {
        return byFirstTerm.keySet();
    }
}
