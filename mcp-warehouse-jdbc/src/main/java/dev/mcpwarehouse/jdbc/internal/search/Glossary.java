package dev.mcpwarehouse.jdbc.internal.search;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A glossary in Markdown, as one caller may read it: an entry that names a table or a column which is hidden from them is left out, with all below its heading. */
public final class Glossary {
    private static final Pattern TERM =
            Pattern.compile("^(?:[-*+] |\\d+\\. |[#|\\s]*)[*_`]*([^\\n:|*`—–]{1,80}?)(?: - |[\\n:|*`—–]|$)");
    private static final Pattern MARKUP = Pattern.compile("[\"`\\\\]|(?<![\\w.\\\\])_++|_++(?!\\w)");
    private static final Pattern DOTTED = Pattern.compile("[\\p{L}\\p{N}_$]++(?:\\.[\\p{L}\\p{N}_$]++)*+");

    /** A term, all that is said of it, and the tables that are named there. */
    public record Entry(String term, String text, List<TableName> tables) {}

    private final List<Entry> entries = new ArrayList<>();

    private Glossary(String markdown, View view) {
        int droppedLevel = 0;
        for (MarkdownEntries.Piece piece : MarkdownEntries.of(markdown)) {
            String text = piece.text();
            int level = piece.level();
            if (droppedLevel > 0 && (level == 0 || level > droppedLevel)) {
                continue;
            }
            List<String> names = names(text);
            boolean hidden = names.stream().anyMatch(view::hides);
            droppedLevel = hidden ? level : 0;
            if (!hidden) {
                Matcher term = TERM.matcher(text);
                entries.add(new Entry(
                        term.find() ? term.group(1).strip() : "",
                        text,
                        names.stream().flatMap(view::mentioned).distinct().toList()));
            }
        }
    }

    /** What may be names of tables and columns in a text. A bare word such as "orders" is prose. */
    static List<String> names(String text) {
        return DOTTED.matcher(MARKUP.matcher(text).replaceAll(""))
                .results()
                .map(java.util.regex.MatchResult::group)
                .filter(name -> name.contains(".") || name.contains("_"))
                .toList();
    }

    public static Glossary of(String markdown, View view) {
        return view.derived(Glossary.class, () -> new Glossary(markdown, view));
    }

    public String text() {
        return entries.stream().map(Entry::text).collect(joining()).strip();
    }

    List<Entry> entries() {
        return entries;
    }
}
