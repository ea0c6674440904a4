package dev.mcpwarehouse.jdbc.internal.search;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Example;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.catalog.TableRanker;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.metric.Metrics;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers a question from one caller's tables, values, metrics, examples and glossary. Immutable. */
public final class Finder {
    private static final int MOST_HITS = 100;
    private static final int MOST_DEFINITIONS = 3;
    private static final int MOST_LINKED = 3;
    private static final int MOST_JOINED = 5;
    private static final int MOST_VALUES = 4;
    /** The words of a matching definition count for less than the caller's own. */
    private static final double DEFINITION = 0.3;

    /** A table, the tables that differ from it only in a date, and its columns with those that match first. */
    public record Hit(Table table, List<Table> shards, List<Column> columns) {}

    /** What a search finds. The joins and the values are those of the first hits. */
    public record Found(
            List<Hit> hits,
            List<ForeignKey> joins,
            List<ValueTerms.Match> values,
            List<Glossary.Entry> definitions,
            List<Definition> metrics,
            List<Example> examples) {}

    private record Search(String question, Caller caller, Catalog catalog, List<TableName> hits)
            implements TableRanker.Search {}

    private record Meaning<T>(T subject, List<String> name, List<String> text) {}

    private final Catalog catalog;
    private final TableRanker ranker;
    private final TableIndex index;
    private final Links links;
    private final Examples examples;

    /** The values that enums and dbt declare, by their first terms. */
    private final Map<String, List<ValueTerms>> declared = new HashMap<>();

    private final List<Meaning<Glossary.Entry>> definitions = new ArrayList<>();
    private final List<Meaning<Definition>> metrics = new ArrayList<>();

    private Finder(View view, CatalogOptions options, Metrics visible) {
        catalog = view.catalog();
        ranker = options.ranker();
        Terms terms = new Terms();
        Map<TableName, String> aliases = new HashMap<>();
        Map<TableName, String> prose = new HashMap<>();
        Set<TableName> used = new HashSet<>();
        for (Glossary.Entry entry : Glossary.of(options.glossary(), view).entries()) {
            if (terms.of(entry.text()).size() > terms.of(entry.term()).size()) {
                definitions.add(new Meaning<>(entry, terms.of(entry.term()), terms.of(entry.text())));
            }
            entry.tables().forEach(table -> {
                aliases.merge(table, " " + entry.term(), String::concat);
                prose.merge(table, " " + entry.text(), String::concat);
            });
        }
        for (Definition metric : visible.all()) {
            String label = metric.about.label();
            List<String> text = terms.of(label + " " + metric.about.description());
            Stream.of(metric.name, label)
                    .filter(name -> !name.isEmpty())
                    .forEach(name -> metrics.add(new Meaning<>(metric, terms.of(name), text)));
            visible.tables(metric).forEach(table -> {
                used.add(table);
                aliases.merge(table, " " + metric.name, String::concat);
                prose.merge(table, " " + label + " " + metric.about.description(), String::concat);
            });
        }
        examples = new Examples(options.examples(), view);
        Map<TableName, StringBuilder> asked = new HashMap<>();
        examples.entries.forEach(entry -> entry.tables()
                .forEach(table -> asked.computeIfAbsent(table, none -> new StringBuilder())
                        .append(' ')
                        .append(entry.example().question())));
        asked.forEach((table, questions) -> prose.merge(table, questions.toString(), String::concat));
        used.addAll(asked.keySet());
        index = new TableIndex(catalog, new TableIndex.Additions(aliases, prose, used));
        links = new Links(catalog);
        catalog.withoutPartitions().forEach(this::declare);
    }

    private void declare(Table table) {
        Map<String, List<String>> values = new HashMap<>();
        table.columns().stream()
                .filter(column -> !column.values().isEmpty())
                .forEach(column -> values.put(column.name(), column.values()));
        if (!values.isEmpty()) {
            ValueTerms terms = new ValueTerms(table.name(), values);
            terms.firstTerms()
                    .forEach(term -> declared.computeIfAbsent(term, none -> new ArrayList<>(1))
                            .add(terms));
        }
    }

    public static Finder of(View view, CatalogOptions options, Metrics visible) {
        return view.derived(Finder.class, () -> new Finder(view, options, visible));
    }

    /**
     * Answers a question.
     *
     * @param sampled values that have been read as this caller
     * @param mayRun whether this caller gets a right answer from an example, by their claims too
     */
    public Found find(String text, Caller caller, int limit, List<ValueTerms> sampled, Predicate<Example> mayRun) {
        Question question = new Question(text);
        List<Meaning<Glossary.Entry>> defined = matching(definitions, question.stems);
        defined.forEach(entry -> question.add(entry.subject.text(), DEFINITION));
        List<ValueTerms.Match> values = values(question, sampled);
        Map<List<String>, Set<TableName>> holders = new HashMap<>();
        values.forEach(match ->
                holders.computeIfAbsent(match.terms(), none -> new HashSet<>()).add(match.table()));
        Map<TableName, Shards> own = new LinkedHashMap<>();
        index.best(question, holders.values(), MOST_HITS)
                .forEach(shards -> own.put(shards.meantBy(text).name(), shards));
        List<Hit> hits = ranker.rank(new Search(text, caller, catalog, withLinks(List.copyOf(own.keySet())))).stream()
                .distinct()
                .flatMap(name -> catalog.find(name).stream())
                .limit(limit)
                .map(table -> new Hit(
                        table,
                        own.getOrDefault(table.name(), new Shards(List.of(table)))
                                .tables(),
                        matchingFirst(table, question, values)))
                .toList();
        List<TableName> best =
                hits.stream().limit(MOST_JOINED).map(hit -> hit.table().name()).toList();
        return new Found(
                hits,
                hits.stream()
                        .limit(MOST_JOINED)
                        .flatMap(hit -> hit.table().foreignKeys().stream())
                        .filter(key ->
                                best.contains(key.target()) && !key.target().equals(key.table()))
                        .toList(),
                best.stream()
                        .flatMap(table ->
                                values.stream().filter(match -> match.table().equals(table)))
                        .limit(MOST_VALUES)
                        .toList(),
                defined.stream().map(Meaning::subject).toList(),
                matching(metrics, question.stems).stream().map(Meaning::subject).toList(),
                examples.matching(question, mayRun));
    }

    private List<ValueTerms.Match> values(Question question, List<ValueTerms> sampled) {
        List<ValueTerms.Match> found = new ArrayList<>();
        Set<String> subjects = question.subjects();
        Stream.concat(
                        subjects.stream().flatMap(stem -> declared.getOrDefault(stem, List.of()).stream()),
                        sampled.stream())
                .distinct()
                .forEach(values -> values.addMatches(question.stems, found));
        return found.stream()
                .distinct()
                .filter(match -> !Collections.disjoint(match.terms(), subjects)
                        && catalog.find(match.table())
                                .flatMap(table -> table.column(match.column()))
                                .filter(column -> column.mask().isEmpty())
                                .isPresent())
                .sorted(Comparator.comparing(ValueTerms.Match::column).thenComparing(ValueTerms.Match::value))
                .toList();
    }

    /** Moves the tables that link the best hits up behind those. */
    private List<TableName> withLinks(List<TableName> hits) {
        Comparator<TableName> order =
                Comparator.comparingInt(table -> hits.contains(table) ? hits.indexOf(table) : hits.size());
        Set<TableName> linked = new LinkedHashSet<>();
        for (TableName hit : hits.subList(0, Math.min(hits.size(), MOST_LINKED))) {
            List<List<TableName>> ways = linked.stream()
                    .map(earlier -> links.between(earlier, hit, order))
                    .toList();
            boolean joined = linked.stream().anyMatch(earlier -> links.joins(earlier, hit));
            linked.add(hit);
            ways.stream()
                    .filter(way -> !joined && !way.isEmpty())
                    .min(Comparator.comparingInt(List::size))
                    .ifPresent(linked::addAll);
        }
        linked.addAll(hits);
        return List.copyOf(linked);
    }

    private static List<Column> matchingFirst(Table table, Question question, List<ValueTerms.Match> values) {
        Map<Boolean, List<Column>> matches = table.columns().stream()
                .collect(Collectors.partitioningBy(column -> question.names(column.name())
                        || values.stream()
                                .anyMatch(match -> match.column().equals(column.name())
                                        && match.table().equals(table.name()))));
        return Stream.of(true, false)
                .flatMap(first -> requireNonNull(matches.get(first)).stream())
                .toList();
    }

    /** Those whose whole name is in the question, longest first, and then those whose text holds the whole question. */
    private static <T> List<Meaning<T>> matching(List<Meaning<T>> all, Set<String> asked) {
        Set<T> seen = new HashSet<>();
        return Stream.concat(
                        all.stream()
                                .filter(each -> !each.name.isEmpty() && asked.containsAll(each.name))
                                .sorted(Comparator.comparingInt(each -> -each.name.size())),
                        all.stream()
                                .filter(each -> !asked.isEmpty()
                                        && 2
                                                        * asked.stream()
                                                                .filter(each.text::contains)
                                                                .count()
                                                > asked.size()))
                .filter(each -> seen.add(each.subject))
                .limit(MOST_DEFINITIONS)
                .toList();
    }
}
