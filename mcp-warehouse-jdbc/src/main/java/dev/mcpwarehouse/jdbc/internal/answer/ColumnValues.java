package dev.mcpwarehouse.jdbc.internal.answer;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.run.Door;
import dev.mcpwarehouse.jdbc.internal.run.Request;
import dev.mcpwarehouse.jdbc.internal.run.Rights;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Finds the values of one column among its first rows, as the caller sees them. */
public final class ColumnValues {
    private static final int MOST_SHOWN = 20;

    /** Values with their counts, and what to know about them. */
    public record Found(Map<String, Long> rows, List<String> notes) {}

    private final Door door;
    private final Rights rights;
    private final Kept kept;
    private final Limits limits;
    private final Dialect dialect;

    ColumnValues(Door door, Rights rights, Kept kept, Limits limits, Dialect dialect) {
        this.door = door;
        this.rights = rights;
        this.kept = kept;
        this.limits = limits;
        this.dialect = dialect;
    }

    Lookups lookups(Call call) {
        return new Lookups(door, limits, call, false);
    }

    /** What {@code find_values} answers. Only a text that is not among the first rows' values is looked for in the whole table. */
    public Found find(Table table, Column column, String text, Call call) {
        Kept.Key key = key(table, column, call);
        Tally tally = kept.get(key, Tally.class)
                .orElseGet(() -> keep(
                        key,
                        door.read(
                                new Request(
                                        Tally.sql(first(table, column)),
                                        null,
                                        Tally.MOST_VALUES,
                                        limits.timeout(),
                                        false),
                                call,
                                Tally::read)));
        List<String> notes = new ArrayList<>();
        Near near = new Near(text);
        boolean partial = !tally.hasAllRows() || !tally.hasAllValues();
        if (!text.isBlank()
                && partial
                && isText(column)
                && tally.rows().keySet().stream().noneMatch(near::isSame)) {
            Optional<Tally> like = like(
                    text,
                    "(SELECT " + dialect.quote(column.name()) + " AS v FROM "
                            + table.name().toSql(dialect) + ")",
                    new Lookups(door, limits.timeout(), call, false));
            if (like.isEmpty()) {
                notes.add("The rest of the table could not be searched.");
            }
            tally = like.filter(found -> !near.like(found.rows().keySet()).isEmpty())
                    .orElse(tally);
        }
        List<String> values = near.like(tally.rows().keySet());
        if (values.isEmpty()) {
            values = List.copyOf(tally.rows().keySet());
            if (!text.isBlank() && !values.isEmpty()) {
                notes.add("No value is near that text, so these are the commonest.");
            }
        }
        if (values.size() > MOST_SHOWN) {
            notes.add("Showing " + MOST_SHOWN + " values; there are more.");
        }
        if (!tally.hasAllRows()) {
            notes.add("At most " + Tally.MOST_ROWS + " rows were counted.");
        }
        Map<String, Long> rows = new LinkedHashMap<>();
        for (String value : values.subList(0, Math.min(MOST_SHOWN, values.size()))) {
            rows.put(value, requireNonNull(tally.rows().get(value)));
        }
        return new Found(rows, notes);
    }

    /** The values that a constant may have been meant for, or none if the column holds it. */
    List<String> meant(Table table, Column column, String text, Lookups lookups) {
        Kept.Key key = key(table, column, lookups.call);
        Tally tally = kept.get(key, Tally.class)
                .or(() -> lookups.read(Tally.sql(first(table, column)), Map.of(), Tally.MOST_VALUES, Tally::read)
                        .map(read -> keep(key, read)))
                .orElse(null);
        if (tally == null || tally.rows().containsKey(text)) {
            return List.of();
        }
        Near near = new Near(text);
        Set<String> values = new LinkedHashSet<>(tally.rows().keySet());
        if (!tally.hasAllValues() && values.stream().noneMatch(near::isSame)) {
            like(text, "(" + first(table, column) + ")", lookups)
                    .ifPresent(more -> values.addAll(more.rows().keySet()));
        }
        List<String> meant = near.meant(values);
        // The value may be new or lie further on, or the column's collation may take two spellings for one.
        boolean absent = !meant.isEmpty()
                && lookups.read(
                                "SELECT 1 FROM " + table.name().toSql(dialect) + " WHERE "
                                        + dialect.quote(column.name()) + " = :text LIMIT 1",
                                Map.of("text", text(text)),
                                1,
                                rows -> !rows.next())
                        .orElse(false);
        return absent ? meant : List.of();
    }

    /** The values that hold a text, or else those that start or end as it does, since one slip leaves half of it whole. */
    private Optional<Tally> like(String typed, String rows, Lookups lookups) {
        String text = typed.strip().toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "%");
        int half = text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
        String sql = Tally.sql("SELECT v FROM " + rows + " r WHERE lower(v) LIKE :one OR lower(v) LIKE :other LIMIT "
                + Tally.MOST_ROWS);
        BiFunction<String, String, Optional<Tally>> read = (one, other) ->
                lookups.read(sql, Map.of("one", text(one), "other", text(other)), Tally.MOST_VALUES, Tally::read);
        return read.apply("%" + text + "%", text)
                .flatMap(whole -> whole.rows().isEmpty() && half > 1
                        ? read.apply(text.substring(0, half) + "%", "%" + text.substring(half))
                        : Optional.of(whole));
    }

    private String first(Table table, Column column) {
        return "SELECT " + dialect.quote(column.name()) + " AS v FROM "
                + table.name().toSql(dialect) + " LIMIT " + Tally.MOST_ROWS;
    }

    private Kept.Key key(Table table, Column column, Call call) {
        return new Kept.Key(rights.of(call.caller()), Tally.class, table.name(), List.of(column.name()));
    }

    private Tally keep(Kept.Key key, Tally tally) {
        kept.put(key, tally, tally.rows().keySet().stream());
        return tally;
    }

    private static List<Binding> text(String value) {
        return List.of(Binding.of(value, ValueKind.TEXT));
    }

    static boolean isText(Column column) {
        return ValueKind.of(column.type()) == ValueKind.TEXT;
    }

    /** Whether values of a column may be shown that nobody selected. */
    public static boolean mayShow(Column column) {
        return column.mask().isEmpty() && !column.looksSecret();
    }
}
