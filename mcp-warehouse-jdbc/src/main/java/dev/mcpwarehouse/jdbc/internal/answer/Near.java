package dev.mcpwarehouse.jdbc.internal.answer;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Ranks a column's values by how near they are to what was typed. */
final class Near {
    private static final Pattern NOISE = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final int SAME = 0;
    private static final int OTHER_NAME = 1;
    private static final int PART = 10;
    private static final int FAR = Integer.MAX_VALUE;

    private final String typed;
    private final String plain;
    private final Set<String> otherNames = new HashSet<>();
    private final LevenshteinDistance edits;

    Near(String typed) {
        this.typed = typed;
        plain = plain(typed);
        edits = new LevenshteinDistance(Math.min(3, plain.length() / 3));
        otherNames.add(initials(typed));
        Countries.NAMES.stream().filter(names -> names.contains(plain)).forEach(otherNames::addAll);
        otherNames.remove("");
    }

    /** Each country's English name and its two ISO codes. */
    private static final class Countries {
        static final List<List<String>> NAMES = Stream.of(Locale.getISOCountries())
                .map(code -> new Locale("", code))
                .map(country -> Stream.of(
                                country.getCountry(),
                                country.getISO3Country(),
                                country.getDisplayCountry(Locale.ENGLISH))
                        .map(Near::plain)
                        .toList())
                .toList();
    }

    /** The values that may have been meant in its place, nearest first. Other digits make another thing, and no misspelling. */
    List<String> meant(Collection<String> values) {
        String digits = plain.replaceAll("\\D", "");
        return ranked(
                values.stream()
                        .filter(value -> !value.equals(typed)
                                && value.replaceAll("\\D", "").equals(digits)),
                4);
    }

    /** The values that are like it or hold it, nearest first. */
    List<String> like(Collection<String> values) {
        return ranked(values.stream(), 1);
    }

    /** Whether a value differs from it only in case, accents and punctuation. */
    boolean isSame(String value) {
        return plain(value).equals(plain);
    }

    private List<String> ranked(Stream<String> values, int shortestPart) {
        return values.map(value -> Map.entry(value, value.equals(typed) ? -1 : distance(value, shortestPart)))
                .filter(entry -> entry.getValue() != FAR)
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    private int distance(String value, int shortestPart) {
        String known = plain(value);
        if (known.isEmpty() || plain.isEmpty()) {
            return FAR;
        } else if (known.equals(plain)) {
            return SAME;
        } else if (otherNames.contains(known) || initials(value).equals(plain)) {
            return OTHER_NAME;
        }
        int steps = plain.length() < 4 ? -1 : edits.apply(plain, known);
        if (plain.length() >= shortestPart && known.contains(plain)) {
            return steps == 1 ? OTHER_NAME + 1 : shortestPart == 1 ? OTHER_NAME + 2 : PART;
        }
        return steps >= 0 ? OTHER_NAME + 2 * steps : known.length() >= 4 && plain.startsWith(known) ? PART : FAR;
    }

    private static String plain(String text) {
        return NOISE.matcher(java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    private static String initials(String text) {
        List<String> words =
                NOISE.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
        return words.size() < 2
                ? ""
                : plain(words.stream().map(word -> word.substring(0, 1)).collect(joining()));
    }
}
