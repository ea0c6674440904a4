package dev.mcpwarehouse.jdbc.internal.search;

import static java.util.stream.Collectors.groupingBy;

import dev.mcpwarehouse.jdbc.internal.text.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the words of a catalog that a word of a question may mean: its other forms, its abbreviations, and names that hold it. Immutable. */
final class Lexicon {

    /** How surely a word is meant by a known abbreviation, by its first three letters, and by more of them. */
    private static final double ABBREVIATED = 0.9;

    private static final double THREE_LETTERS = 0.3;
    private static final double MORE_LETTERS = 0.5;

    /** How surely it is meant inside a name: between known words, else if it is long, else beside one known word, and else at all. */
    private static final double BETWEEN_WORDS = 0.9;

    private static final double LONG_INSIDE = 0.7;
    private static final double BESIDE_WORD = 0.4;
    private static final double INSIDE = 0.2;
    private static final int SHORTEST_JOINED = 5;
    private static final int LONGEST_JOINED = 62;
    private static final int LONGEST_WORD = 16;
    private static final List<String> ENDINGS = List.of("", "e", "s", "es", "ed", "ing", "y", "ies");

    /** What names are commonly made of, beside words that the catalog has on their own. */
    private static final Set<String> PARTS = Set.of(
            "id", "no", "tbl", "dim", "fct", "fact", "stg", "raw", "vw", "ref", "key", "code", "type", "name", "date");

    /** By the stem of the long form. */
    private static final Map<String, List<String>> ABBREVIATIONS = abbreviations();

    private final List<String> words;
    private final Map<String, Integer> ids;
    private final Map<String, List<Integer>> byStem = new HashMap<>();
    private final Map<String, int[]> byTrigram = new HashMap<>();

    /** For each word, a bit at each position up to which it is made of known words, and from which it is. */
    private final long[] heads;

    private final long[] tails;

    /** Takes the words in the order of their ids, and says which of them stand in names, and which stand anywhere and are no mere pairs. */
    Lexicon(Map<String, Integer> ids, IntPredicate inName, IntPredicate written) {
        this.ids = ids;
        words = List.copyOf(ids.keySet());
        heads = new long[words.size()];
        tails = new long[words.size()];
        Terms terms = new Terms();
        Set<String> known = new HashSet<>(PARTS);
        known.addAll(Terms.stopWords());
        ABBREVIATIONS.values().forEach(known::addAll);
        for (int id = 0; id < words.size(); id++) {
            String word = words.get(id);
            byStem.computeIfAbsent(terms.stem(word), none -> new ArrayList<>(1)).add(id);
            if (written.test(id) && word.length() > 2) {
                known.add(word);
                known.add(
                        word.endsWith("ies")
                                ? word.substring(0, word.length() - 3) + "y"
                                : word.endsWith("s") ? word.substring(0, word.length() - 1) : word + "s");
            }
        }
        Map<String, IntStream.Builder> holders = new HashMap<>();
        for (int id = 0; id < words.size(); id++) {
            String word = words.get(id);
            if (inName.test(id) && word.length() >= SHORTEST_JOINED && word.length() <= LONGEST_JOINED) {
                split(id, known);
                Set<String> trigrams = new HashSet<>();
                for (int at = 0; at + 3 <= word.length(); at++) {
                    if (trigrams.add(word.substring(at, at + 3))) {
                        holders.computeIfAbsent(word.substring(at, at + 3), none -> IntStream.builder())
                                .add(id);
                    }
                }
            }
        }
        holders.forEach((trigram, list) -> byTrigram.put(trigram, list.build().toArray()));
    }

    private static Map<String, List<String>> abbreviations() {
        Terms terms = new Terms();
        return Resources.text(Lexicon.class, "abbreviations.txt")
                .lines()
                .map(line -> line.split(" ", 2))
                .collect(groupingBy(
                        pair -> terms.stem(pair[1]), Collectors.mapping(pair -> pair[0], Collectors.toList())));
    }

    private void split(int id, Set<String> known) {
        String word = words.get(id);
        int length = word.length();
        heads[id] = 1;
        tails[id] = 1L << length;
        for (int size = 2; size < length; size++) {
            for (int part = 2; part <= Math.min(size, LONGEST_WORD); part++) {
                if (has(heads[id], size - part)
                        && !has(heads[id], size)
                        && known.contains(word.substring(size - part, size))) {
                    heads[id] |= 1L << size;
                }
                int start = length - size;
                if (has(tails[id], start + part)
                        && !has(tails[id], start)
                        && known.contains(word.substring(start, start + part))) {
                    tails[id] |= 1L << start;
                }
            }
        }
    }

    private static boolean has(long bits, int position) {
        return (bits >>> position & 1) != 0;
    }

    /** The ids of the words that one may mean, each with how surely. */
    Map<Integer, Double> meant(Question.Word asked) {
        String word = asked.text();
        String stem = asked.stem();
        Map<Integer, Double> found = new HashMap<>();
        byStem.getOrDefault(stem, List.of()).forEach(id -> found.put(id, 1.0));
        int common = Arrays.mismatch(word.toCharArray(), stem.toCharArray());
        String root = common < 0 ? stem : stem.substring(0, common);
        String base = root.length() > 3 && root.endsWith("i") ? root.substring(0, root.length() - 1) : root;
        List<String> forms = Stream.concat(
                        Stream.of(word, word + "s", word.replaceFirst("e?s$", ""), word.replaceFirst("s$", "")),
                        ENDINGS.stream().map(base::concat))
                .filter(form -> form.startsWith(base))
                .distinct()
                .toList();
        inside(base, forms, 1, true, found);
        for (String abbreviation : ABBREVIATIONS.getOrDefault(stem, List.of())) {
            shortened(abbreviation, ABBREVIATED, found);
        }
        for (int length = 3; !asked.isPair() && length <= Math.min(6, word.length() - 3); length++) {
            shortened(word.substring(0, length), length == 3 ? THREE_LETTERS : MORE_LETTERS, found);
        }
        return found;
    }

    private void shortened(String form, double share, Map<Integer, Double> found) {
        List<String> forms = List.of(form, form + "s");
        forms.stream().map(ids::get).filter(Objects::nonNull).forEach(id -> found.merge(id, share, Math::max));
        inside(form, forms, share, false, found);
    }

    /** Finds names that hold one of some forms, which all start alike. */
    private void inside(
            String start, List<String> forms, double share, boolean evenAmongUnknown, Map<Integer, Double> found) {
        int[] rarest = null;
        for (int at = 0; at + 3 <= start.length(); at++) {
            int[] holders = byTrigram.getOrDefault(start.substring(at, at + 3), new int[0]);
            rarest = rarest == null || holders.length < rarest.length ? holders : rarest;
        }
        for (int id : rarest == null ? new int[0] : rarest) {
            String name = words.get(id);
            double best = 0;
            for (int at = name.indexOf(start); at >= 0; at = name.indexOf(start, at + 1)) {
                for (String form : forms) {
                    if (name.startsWith(form, at)) {
                        int sides = (has(heads[id], at) ? 1 : 0) + (has(tails[id], at + form.length()) ? 1 : 0);
                        best = Math.max(
                                best,
                                sides == 2
                                        ? BETWEEN_WORDS
                                        : !evenAmongUnknown
                                                ? 0
                                                : form.length() > 4 ? LONG_INSIDE : sides == 1 ? BESIDE_WORD : INSIDE);
                    }
                }
            }
            if (best > 0) {
                found.merge(id, share * best, Math::max);
            }
        }
    }
}
