package dev.mcpwarehouse.jdbc.internal.search;

import dev.mcpwarehouse.guard.policy.TableName;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The scores of all tables for one question. To a table's own score come shares of how well it covers the question together with the
 * tables that it joins, since joins need tables that the question never names, and of how well its schema does.
 */
final class Ranking {
    private static final double WHOLE_NAME = 0.4;
    private static final double NEIGHBOURHOOD = 0.4;

    private static final double SCHEMA = 1.35;

    /** A large schema holds any word, so its score is divided by this power of its size. */
    private static final double SCHEMA_SIZE = 0.2;

    private static final float VALUE = 0.5f;
    private static final double SCRATCH = 0.4;

    private final TableIndex index;
    private final double allShares;
    private final double[] own;
    private final double[] withNeighbours;
    private final double[] ofSchema;

    /** The part of the own score that words of the table's name gave, and the letters of those words. */
    private final double[] ofTitle;

    private final double[] titleLetters;

    // For the word in hand: the tables that hold it, and its best match in each.
    private final BitSet holders = new BitSet();
    private final BitSet inTitle = new BitSet();
    private final float[] strength;
    private final float[] sureness;
    private final float[] nearby;

    Ranking(TableIndex index) {
        this.index = index;
        int tables = index.entries.size();
        allShares = Arrays.stream(index.shares).sum();
        own = new double[tables];
        withNeighbours = new double[tables];
        ofSchema = new double[index.schemaSizes.length];
        ofTitle = new double[tables];
        titleLetters = new double[tables];
        strength = new float[tables];
        sureness = new float[tables];
        nearby = new float[tables];
    }

    void add(Question.Word word) {
        index.postings.forEach(word, this::hold);
        settle(word.weight(), word.isPair() ? 0 : word.text().length());
    }

    void addValue(Set<TableName> tables) {
        tables.stream().map(index.numbers::get).filter(Objects::nonNull).forEach(table -> hold(table, 1, VALUE, false));
        settle(1, 0);
    }

    private void hold(int table, float sure, float strong, boolean titled) {
        holders.set(table);
        strength[table] = Math.max(strength[table], sure * strong);
        sureness[table] = Math.max(sureness[table], sure);
        if (titled) {
            inTitle.set(table);
        }
    }

    /** Adds the word in hand to the scores. For a neighbourhood and a schema, that a word is there at all counts more than how strongly. */
    private void settle(double importance, int letters) {
        int[] tables = holders.stream().toArray();
        double held = 0;
        for (int table : tables) {
            held += sureness[table] * index.shares[table];
        }
        double weight = importance * Math.log1p((allShares - held + 0.5) / (held + 0.5));
        double[] bestInSchema = new double[tables.length == 0 ? 0 : ofSchema.length];
        for (int table : tables) {
            float present = (float) Math.sqrt(strength[table]);
            own[table] += weight * strength[table];
            if (letters > 0 && inTitle.get(table)) {
                ofTitle[table] += weight * strength[table];
                titleLetters[table] += sureness[table] * letters;
            }
            bestInSchema[index.schemaOf[table]] = Math.max(bestInSchema[index.schemaOf[table]], present);
            nearby[table] = Math.max(nearby[table], present);
            for (int neighbour : index.neighbours[table]) {
                nearby[neighbour] = Math.max(nearby[neighbour], present);
                holders.set(neighbour);
            }
        }
        for (int table = holders.nextSetBit(0); table >= 0; table = holders.nextSetBit(table + 1)) {
            withNeighbours[table] += weight * nearby[table];
            nearby[table] = 0;
            strength[table] = 0;
            sureness[table] = 0;
        }
        for (int schema = 0; schema < bestInSchema.length; schema++) {
            ofSchema[schema] += weight * bestInSchema[schema];
        }
        holders.clear();
        inTitle.clear();
    }

    /** The numbers of the best tables. One that neither matches nor joins a match is none. */
    Stream<Integer> best(boolean wantsScratch, int limit) {

        for (int table = 0; table < own.length; table++) {
            // A question that spells out a whole name means that table more than one with a longer name.
            double spelt = Math.min(1, titleLetters[table] / index.nameLengths[table]);
            own[table] += WHOLE_NAME * spelt * spelt * ofTitle[table];
        }
        Arrays.setAll(ofSchema, schema -> ofSchema[schema] / Math.pow(index.schemaSizes[schema], SCHEMA_SIZE));
        double bestOwn = Arrays.stream(own).max().orElse(0);
        double bestSchema = Arrays.stream(ofSchema).max().orElse(0);
        double[] total = new double[own.length];
        Comparator<Integer> worstFirst =
                Comparator.<Integer>comparingDouble(table -> total[table]).thenComparing(Comparator.reverseOrder());
        java.util.PriorityQueue<Integer> best = new java.util.PriorityQueue<>(worstFirst);
        for (int table = 0; table < own.length; table++) {
            if (withNeighbours[table] > 0) {
                int schema = index.schemaOf[table];
                double score = own[table] * index.trust[table] + NEIGHBOURHOOD * withNeighbours[table];
                total[table] = (score / bestOwn + SCHEMA * ofSchema[schema] / bestSchema)
                        * (index.scratch.get(table) && !wantsScratch ? SCRATCH : 1);
                if (best.size() < limit || total[table] > total[best.element()]) {
                    best.add(table);
                }
                if (best.size() > limit) {
                    best.remove();
                }
            }
        }
        return best.stream().sorted(worstFirst.reversed());
    }
}
