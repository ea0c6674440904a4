package dev.mcpwarehouse.guard.internal.rewrite;

import dev.mcpwarehouse.guard.internal.tree.Name;
import dev.mcpwarehouse.guard.internal.tree.Place;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that the guard puts in the place of the caller's, and the way back. */
public final class MadeUpNames {
    private static final Pattern NUMBERED =
            Pattern.compile(Name.RESERVED_PREFIX + "(?:cte|alias|column)_\\d+", Pattern.CASE_INSENSITIVE);
    private static final Pattern OWN_ALIAS =
            Pattern.compile("[\"`]?" + Name.RESERVED_PREFIX + "\\w+[\"`]?\\.?", Pattern.CASE_INSENSITIVE);
    private static final Pattern SELECT = Pattern.compile("\\bSELECT\\b", Pattern.CASE_INSENSITIVE);

    private final Map<String, String> originals = new HashMap<>();

    /** The kind is {@code cte}, {@code alias} or {@code column}. */
    Name replace(String original, String kind, int number, Place place) {
        Name name = Name.madeUp(kind + "_" + number).at(place);
        originals.putIfAbsent(name.text(), original);
        return name;
    }

    public String restore(String databaseMessage) {
        if (!OWN_ALIAS.matcher(databaseMessage).find()) {
            return databaseMessage;
        }
        String message = NUMBERED.matcher(databaseMessage)
                .replaceAll(name -> Matcher.quoteReplacement(
                        originals.getOrDefault(name.group().toLowerCase(Locale.ROOT), name.group())));
        Matcher alias = OWN_ALIAS.matcher(message);
        if (!alias.find()) {
            return message;
        }
        // A quoted subquery of ours would show the policy's filters, and the hidden tables that they read.
        Matcher select = SELECT.matcher(message).region(0, alias.start());
        return select.find() ? message.substring(0, select.end()) + " ..." : alias.replaceAll("");
    }
}
