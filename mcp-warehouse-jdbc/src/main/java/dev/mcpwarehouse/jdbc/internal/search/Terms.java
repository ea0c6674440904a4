package dev.mcpwarehouse.jdbc.internal.search;

import dev.mcpwarehouse.jdbc.internal.text.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Turns names and prose into stems. Names split at underscores, digits and changes of case. Not thread-safe. */
final class Terms {
    private static final Pattern WORD = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|\\p{Nd}+|\\p{Lo}");
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}");
    private static final Set<String> STOP_WORDS =
            Set.of(Resources.text(Terms.class, "stop-words.txt").split("\\s+"));

    private final EnglishStemmer stemmer = new EnglishStemmer();
    private final Map<String, String> stems = new HashMap<>();

    /** The stems in order, without stop words. */
    List<String> of(String text) {
        return meaningful(text).stream().map(this::stem).toList();
    }

    /** The words in order and in lower case, without stop words. */
    static List<String> meaningful(String text) {
        return words(text).stream().filter(word -> !STOP_WORDS.contains(word)).toList();
    }

    static Set<String> stopWords() {
        return STOP_WORDS;
    }

    /** Each two neighbouring words written as one, as names often are: {@code orderlines}. */
    static List<String> pairs(String text) {
        List<String> words = words(text);
        return IntStream.range(1, words.size())
                .filter(i -> !STOP_WORDS.contains(words.get(i - 1)) && !STOP_WORDS.contains(words.get(i)))
                .mapToObj(i -> words.get(i - 1) + words.get(i))
                .toList();
    }

    /** A name as a database that folds case would store it without its underscores. */
    static String joined(String name) {
        return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static List<String> words(String text) {
        String plain = java.text.Normalizer.isNormalized(text, java.text.Normalizer.Form.NFD)
                ? text
                : java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFD);
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(ACCENTS.matcher(plain).replaceAll("")); word.find(); ) {
            words.add(word.group().toLowerCase(Locale.ROOT));
        }
        return words;
    }

    String stem(String word) {
        return stems.computeIfAbsent(word, unknown -> {
            stemmer.setCurrent(unknown);
            stemmer.stem();
            return stemmer.getCurrent();
        });
    }
}
