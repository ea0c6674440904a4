package dev.mcpwarehouse.jdbc.internal.search;

import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.policy.TableName;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the tables that someone left behind from those that a question means. */
final class Scratch {
    private static final Set<String> WORDS =
            Set.of("tmp", "bak", "bkp", "backup", "scratch", "sandbox", "deprecated", "obsolete");

    /** These mark a copy only beside the table that it is a copy of: {@code temp} may be a temperature. */
    private static final String MARKS =
            "(?:tmp|temp|bak|bkp|bk|backup|old|copy|test|scratch|archive|orig|new|dev|wip|zz+)";

    private static final Pattern COPY =
            Pattern.compile("(?:" + MARKS + "(?:of)?)?(.+?)(?:(?:dbt)?" + MARKS + "\\d*){0,3}");

    private final Set<String> names;

    Scratch(Stream<TableName> tables) {
        names = tables.map(table -> Terms.joined(table.table())).collect(toSet());
    }

    boolean is(TableName table) {
        String name = Terms.joined(table.table());
        Matcher copy = COPY.matcher(name);
        return Terms.meaningful(table.schema() + " " + table.table()).stream().anyMatch(WORDS::contains)
                || (copy.matches() && !copy.group(1).equals(name) && names.contains(copy.group(1)));
    }

    /** Whether a question's word asks for such a table. */
    static boolean isMark(String word) {
        return WORDS.contains(word)
                || Set.of("temp", "copy", "archive", "archived").contains(word);
    }
}
