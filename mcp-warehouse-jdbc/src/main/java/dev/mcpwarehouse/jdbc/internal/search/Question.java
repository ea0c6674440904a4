package dev.mcpwarehouse.jdbc.internal.search;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.jdbc.internal.text.Resources;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The words of a question, and each two neighbours written as one, with how much each counts. */
final class Question {
    private static final double OF_ASKING = 0.2;
    private static final double OF_PAIR = 0.4;
    private static final double OF_NUMBER = 0.5;
    /** Words that say what to compute or for which time, and seldom from what. */
    private static final Set<String> ASKING =
            Set.copyOf(new Terms().of(Resources.text(Question.class, "asking-words.txt")));

    private static final Pattern SORTING = Pattern.compile(
            "(?i)\\b(?:(?:a|de)scending|alphabetic(?:al)?|chronological|in(?: the)?) order\\b(?! ?(?:lines?|items?|\\d))|\\border(?:ed)? by\\b");

    /** A subject is a word of the caller's own that is neither an asking word nor a pair. */
    record Word(String text, String stem, double weight, boolean isSubject, boolean isPair) {}

    private final Terms terms = new Terms();
    private final Map<String, Word> words = new LinkedHashMap<>();

    /** The stems of the caller's own words, and of their pairs. */
    final Set<String> stems;

    final boolean asksForScratch;

    Question(String typed) {
        String text = SORTING.matcher(typed).replaceAll(" ");
        List<String> own = Terms.meaningful(text);

        for (String word : own) {
            String stem = terms.stem(word);
            boolean isSubject = !ASKING.contains(stem);
            double weight = Character.isDigit(word.charAt(0)) ? OF_NUMBER : isSubject ? 1 : OF_ASKING;
            words.putIfAbsent(stem, new Word(word, stem, weight, isSubject, false));
        }
        Terms.pairs(text)
                .forEach(pair ->
                        words.putIfAbsent(terms.stem(pair), new Word(pair, terms.stem(pair), OF_PAIR, false, true)));
        stems = new LinkedHashSet<>(words.keySet());

        asksForScratch = own.stream().anyMatch(Scratch::isMark);
    }

    /** Adds words that are not the caller's. One that is there already keeps its weight. */
    void add(String text, double weight) {
        Terms.meaningful(text)
                .forEach(word ->
                        words.putIfAbsent(terms.stem(word), new Word(word, terms.stem(word), weight, false, false)));
    }

    Collection<Word> words() {
        return words.values();
    }

    /** The stems that say what it is about, or all if none does. */
    Set<String> subjects() {
        Set<String> subjects =
                words.values().stream().filter(Word::isSubject).map(Word::stem).collect(toSet());
        return subjects.isEmpty() ? stems : subjects;
    }

    /** Whether a name holds one of the caller's words, apart or run together with others. */
    boolean names(String name) {
        return terms.of(name).stream()
                .anyMatch(term -> stems.contains(term)
                        || stems.stream().anyMatch(stem -> stem.length() > 3 && term.contains(stem)));
    }
}
