package dev.mcpwarehouse.jdbc.internal.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * For each word, the documents that hold it and how strongly, as BM25 has it for fields that are sets of words. A word's frequency
 * is the sum, over the fields that hold it, of the field's weight scaled by its length. Immutable.
 */
final class Postings {
    private static final double SATURATION = 1.2;
    private static final double LENGTH_SHARE = 0.6;

    /** A longer word counts as several towards the length of its field, since it may be several run together. */
    private static final float LETTERS_IN_WORD = 6;

    /**
     * The words of one field of a document.
     *
     * @param pairs each two neighbouring words of a name, written as one
     */
    record Field(List<String> words, List<String> pairs) {
        static Field ofName(String name) {
            return new Field(Terms.meaningful(name), Terms.pairs(name));
        }

        static Field ofProse(String text) {
            return new Field(Terms.meaningful(text), List.of());
        }

        static Field of(List<Field> parts) {
            Field all = new Field(new ArrayList<>(), new ArrayList<>());
            for (Field part : parts) {
                all.words.addAll(part.words);
                all.pairs.addAll(part.pairs);
            }
            return all;
        }
    }

    /** Takes a document that holds a word that may be meant, how surely it is meant, how strongly it is held, and whether in the first field. */
    interface Visitor {
        void visit(int document, float sureness, float strength, boolean inTitle);
    }

    private final Lexicon lexicon;
    private final int[] starts;
    private final int[] documents;
    private final float[] strengths;
    private final BitSet inTitle = new BitSet();

    private Postings(Builder builder) {
        int words = builder.ids.size();
        int fields = builder.weights.length;
        lexicon = new Lexicon(builder.ids, builder.inName::get, builder.written::get);
        starts = new int[words + 1];
        double[] means = new double[fields];
        Arrays.setAll(
                means,
                field -> builder.lengths.stream()
                        .mapToDouble(each -> each[field])
                        .filter(length -> length > 0)
                        .average()
                        .orElse(1));
        builder.held.forEach(held -> Arrays.stream(held).forEach(entry -> starts[(entry >> fields) + 1]++));
        Arrays.parallelPrefix(starts, Integer::sum);
        documents = new int[starts[words]];
        strengths = new float[documents.length];
        int[] next = starts.clone();
        for (int document = 0; document < builder.held.size(); document++) {
            float[] lengths = builder.lengths.get(document);
            for (int entry : builder.held.get(document)) {
                double frequency = 0;
                for (int field = 0; field < fields; field++) {
                    if ((entry & (1 << field)) != 0) {
                        frequency += builder.weights[field]
                                / (1 - LENGTH_SHARE + LENGTH_SHARE * lengths[field] / means[field]);
                    }
                }
                int at = next[entry >> fields]++;
                documents[at] = document;
                strengths[at] = (float) (frequency / (frequency + SATURATION));
                inTitle.set(at, (entry & 1) != 0);
            }
        }
    }

    void forEach(Question.Word word, Visitor visitor) {
        lexicon.meant(word).forEach((id, sureness) -> {
            for (int i = starts[id]; i < starts[id + 1]; i++) {
                visitor.visit(documents[i], sureness.floatValue(), strengths[i], inTitle.get(i));
            }
        });
    }

    /** Collects documents, which are numbered from zero. */
    static final class Builder {
        private final int nameFields;
        private final double[] weights;
        private final Map<String, Integer> ids = new LinkedHashMap<>();
        private final BitSet written = new BitSet();
        private final BitSet inName = new BitSet();

        /** Each entry is a word's id, above one bit for each field that holds it. */
        private final List<int[]> held = new ArrayList<>();

        private final List<float[]> lengths = new ArrayList<>();

        /** The first few fields hold names, whose words may be run together. */
        Builder(int nameFields, double... weights) {
            this.nameFields = nameFields;
            this.weights = weights;
        }

        /** Takes the fields in the order of the weights. */
        void add(List<Field> fields) {
            Map<Integer, Integer> found = new HashMap<>();
            float[] length = new float[weights.length];
            for (int field = 0; field < weights.length; field++) {
                for (String word : fields.get(field).words) {
                    int id = id(word);
                    if ((found.getOrDefault(id, 0) & (1 << field)) == 0) {
                        length[field] += Math.max(1, word.length() / LETTERS_IN_WORD);
                    }
                    found.merge(id, 1 << field, (one, other) -> one | other);
                    written.set(id);
                    inName.set(id, inName.get(id) || field < nameFields);
                }
                for (String pair : fields.get(field).pairs) {
                    found.merge(id(pair), 1 << field, (one, other) -> one | other);
                }
            }
            held.add(found.entrySet().stream()
                    .mapToInt(word -> (word.getKey() << weights.length) | word.getValue())
                    .toArray());
            lengths.add(length);
        }

        private int id(String word) {
            return ids.computeIfAbsent(word, unknown -> ids.size());
        }

        Postings build() {
            return new Postings(this);
        }
    }
}
