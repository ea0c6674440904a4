package dev.mcpwarehouse.jdbc.internal.search;

import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which tables may be joined, for ranking alone. Where a table declares no join, a column such as {@code order_id} counts as one to {@code orders}. */
final class Neighbours {
    private static final Pattern REFERENCE = Pattern.compile("(.+)(?:id|key|code)");
    private static final Pattern ENDING = Pattern.compile("(?:ies|y|e?s|e)$");

    private Neighbours() {}

    /** For each table, the numbers of its neighbours. */
    static int[][] of(List<Table> tables, Map<TableName, Integer> numbers) {
        Map<String, String> nouns = new HashMap<>();
        Function<Column, String> noun = column -> nouns.computeIfAbsent(column.name(), name -> {
            Matcher reference = REFERENCE.matcher(Terms.joined(name));
            return reference.matches() ? root(reference.group(1)) : "";
        });
        Map<List<Object>, TableName> owners = new HashMap<>();
        for (Table table : tables) {
            String name = root(Terms.joined(table.name().table()));
            owners.put(List.of(table.name().schemaParts(), name), table.name());
            table.columns().stream()
                    .limit(1)
                    .map(noun)
                    .filter(own -> !own.isEmpty() && name.endsWith(own))
                    .forEach(own -> owners.putIfAbsent(List.of(table.name().schemaParts(), own), table.name()));
        }
        List<Set<Integer>> joined = Stream.<Set<Integer>>generate(() -> new HashSet<>(0))
                .limit(tables.size())
                .toList();
        for (int number = 0; number < tables.size(); number++) {
            Table table = tables.get(number);
            Stream<TableName> targets = table.foreignKeys().isEmpty()
                    ? table.columns().stream()
                            .map(noun)
                            .filter(own -> !own.isEmpty())
                            .flatMap(own -> Stream.ofNullable(
                                    owners.get(List.of(table.name().schemaParts(), own))))
                    : table.foreignKeys().stream().map(ForeignKey::target);
            for (int other : targets.flatMap(name -> Stream.ofNullable(numbers.get(name)))
                    .toList()) {
                if (other != number) {
                    joined.get(number).add(other);
                    joined.get(other).add(number);
                }
            }
        }
        return joined.stream()
                .map(set -> set.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
    }

    private static String root(String noun) {
        return ENDING.matcher(noun).replaceFirst("");
    }
}
