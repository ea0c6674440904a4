package dev.mcpwarehouse.jdbc.internal.text;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Small pieces of messages. */
public final class Words {
    private static final int MOST_SUGGESTIONS = 3;

    private Words() {}

    public static String duration(Duration duration) {
        return duration.toMillis() % 1000 == 0 ? duration.toSeconds() + "s" : duration.toMillis() + "ms";
    }

    /** Three digits, rounded up, so that a figure above a limit never reads as below it. */
    public static String bytes(long bytes) {
        List<String> units = List.of("bytes", "kB", "MB", "GB", "TB", "PB", "EB");
        int unit = (Long.toString(bytes).length() - 1) / 3;
        return BigDecimal.valueOf(bytes, 3 * unit)
                        .round(new MathContext(3, RoundingMode.UP))
                        .stripTrailingZeros()
                        .toPlainString()
                + " " + units.get(unit);
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /**
     * A sentence, with a space before it, that offers the candidates nearest to what was typed, or the empty string.
     * A candidate is near when few edits lead to it, or when one name holds the other.
     */
    public static <T> String didYouMean(
            String typed, Stream<T> candidates, Function<T, String> name, Function<T, String> shown) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int farthest = Math.max(1, Math.min(3, wanted.length() / 3));
        LevenshteinDistance edits = new LevenshteinDistance(farthest);
        List<Map.Entry<Integer, T>> near = new ArrayList<>();
        candidates.forEach(candidate -> {
            String known = name.apply(candidate).toLowerCase(Locale.ROOT);
            int distance = swapsTwoLetters(wanted, known) ? 1 : edits.apply(wanted, known);
            if (distance >= 0) {
                near.add(Map.entry(distance, candidate));
            } else if (holds(known, wanted) || holds(wanted, known)) {
                near.add(Map.entry(farthest + Math.abs(known.length() - wanted.length()), candidate));
            }
        });
        String names = near.stream()
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> shown.apply(entry.getValue()))
                .distinct()
                .limit(MOST_SUGGESTIONS)
                .collect(joining(" or "));
        return names.isEmpty() ? "" : " Did you mean " + Cells.name(names) + "?";
    }

    /** A swap of neighbours is two edits, which a short name is not allowed. */
    private static boolean swapsTwoLetters(String typed, String known) {
        int at = Arrays.mismatch(typed.toCharArray(), known.toCharArray());
        return at >= 0
                && at + 1 < typed.length()
                && known.equals(
                        typed.substring(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.substring(at + 2));
    }

    private static boolean holds(String whole, String part) {
        return part.length() >= 4 && whole.contains(part);
    }

    /** The candidates that start with what was typed, in any case. */
    public static List<String> startingWith(String typed, Stream<String> candidates) {
        return candidates
                .filter(name -> name.regionMatches(true, 0, typed, 0, typed.length()))
                .distinct()
                .toList();
    }
}
