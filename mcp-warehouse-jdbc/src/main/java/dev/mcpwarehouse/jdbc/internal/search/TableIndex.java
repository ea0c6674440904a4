package dev.mcpwarehouse.jdbc.internal.search;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables of one catalog by their words, with what else {@link Ranking} needs to know of each. Immutable. */
final class TableIndex {
    /** The table's name, its schema, its columns, those that point to other tables, other names for it, its description, and those of its columns. */
    private static final double[] WEIGHTS = {4.5, 0.8, 1, 0.5, 4.5, 0.13, 0.1};

    private static final int NAME_FIELDS = 4;
    private static final double DOCUMENTED = 0.02;
    private static final double JOINED = 0.08;
    private static final double USED = 0.1;

    private static final int LONGEST_PROSE = 2_000;

    /** What the glossary, the metrics and the examples add: by table, other names for it and further prose, and the tables that they use. */
    record Additions(Map<TableName, String> aliases, Map<TableName, String> prose, Set<TableName> used) {}

    final List<Shards> entries;
    final Map<TableName, Integer> numbers = new HashMap<>();
    final Postings postings;
    final int[] schemaOf;
    final int[] schemaSizes;
    final int[][] neighbours;

    /** How much each table counts towards a word's being common. One large schema of like tables must not make its words seem so. */
    final double[] shares;

    /** What each table's own score is multiplied by. */
    final double[] trust;

    final int[] nameLengths;
    final BitSet scratch = new BitSet();

    TableIndex(Catalog catalog, Additions added) {
        entries = Shards.fold(catalog.withoutPartitions());
        List<Table> tables = entries.stream().map(Shards::newest).toList();
        tables.forEach(table -> numbers.put(table.name(), numbers.size()));
        postings = postings(tables, added);
        neighbours = Neighbours.of(tables, numbers);
        Map<List<String>, Integer> schemas = new HashMap<>();
        schemaOf = tables.stream()
                .mapToInt(table -> schemas.computeIfAbsent(table.name().schemaParts(), unknown -> schemas.size()))
                .toArray();
        schemaSizes = new int[schemas.size()];
        Arrays.stream(schemaOf).forEach(schema -> schemaSizes[schema]++);
        shares = Arrays.stream(schemaOf)
                .mapToDouble(schema -> Math.sqrt((double) tables.size() / schemas.size() / schemaSizes[schema]))
                .toArray();
        nameLengths = tables.stream()
                .mapToInt(table -> (int) Math.max(
                        1,
                        table.name().table().chars().filter(Character::isLetter).count() - 1))
                .toArray();
        trust = new double[tables.size()];
        Scratch copies = new Scratch(numbers.keySet().stream());
        for (int number = 0; number < tables.size(); number++) {
            Table table = tables.get(number);
            boolean isUsed = added.used.contains(table.name());
            trust[number] = 1
                    + (table.description().isBlank() ? 0 : DOCUMENTED)
                    + (isUsed ? USED : 0)
                    + JOINED * Math.log1p(neighbours[number].length);
            scratch.set(number, !isUsed && copies.is(table.name()));
        }
    }

    private static Postings postings(List<Table> tables, Additions added) {
        Map<String, Postings.Field> names = new HashMap<>();
        Map<String, Postings.Field> prose = new HashMap<>();
        Postings.Builder builder = new Postings.Builder(NAME_FIELDS, WEIGHTS);
        for (Table table : tables) {
            TableName name = table.name();
            Set<String> pointing = table.foreignKeys().stream()
                    .flatMap(key -> key.columns().stream())
                    .collect(toSet());
            List<Postings.Field> columns = new ArrayList<>();
            List<Postings.Field> pointers = new ArrayList<>();
            List<Postings.Field> about = new ArrayList<>();
            for (Column column : table.columns()) {
                (pointing.contains(column.name()) ? pointers : columns)
                        .add(names.computeIfAbsent(column.name(), Postings.Field::ofName));
                about.add(prose.computeIfAbsent(start(column.description()), Postings.Field::ofProse));
            }
            builder.add(List.of(
                    Postings.Field.ofName(name.table()),
                    names.computeIfAbsent(String.join(" ", name.schemaParts()), Postings.Field::ofName),
                    Postings.Field.of(columns),
                    Postings.Field.of(pointers),
                    Postings.Field.ofProse(added.aliases.getOrDefault(name, "")),
                    Postings.Field.ofProse(start(table.description()) + " " + added.prose.getOrDefault(name, "")),
                    Postings.Field.of(about)));
        }
        return builder.build();
    }

    private static String start(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_PROSE));
    }

    /** The best entries for a question, given the tables that hold each value which it names. */
    List<Shards> best(Question question, Collection<Set<TableName>> holders, int limit) {
        Ranking ranking = new Ranking(this);
        question.words().forEach(ranking::add);
        holders.forEach(ranking::addValue);
        return ranking.best(question.asksForScratch, limit).map(entries::get).toList();
    }
}
