package dev.mcpwarehouse.jdbc.internal.tools;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.catalog.TableKind;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One table's description as a model reads it. Every name is written as a query must write it. */
final class TableText {
    private static final int MOST_COLUMNS = 300;
    private static final int MOST_JOINS = 40;
    private static final int MOST_VALUES = 20;

    private static final int LONGEST_COMMENT = 1000;
    private static final int ROOM_FOR_NOTE = 100;

    private final Table table;
    private final Catalog catalog;
    private final Limits limits;

    private final Map<String, List<String>> samples;
    private final Map<String, List<String>> ranges;
    private final List<String> metrics;

    TableText(
            Table table,
            Catalog catalog,
            Limits limits,
            Map<String, List<String>> samples,
            Map<String, List<String>> ranges,
            List<String> metrics) {
        this.ranges = ranges;
        this.samples = samples;
        this.metrics = metrics;
        this.table = table;
        this.catalog = catalog;
        this.limits = limits;
    }

    /** The description with as many columns as fit, starting after the first {@code offset}. */
    String from(int offset, ToolNames names) {
        List<Column> columns = table.columns();
        if (offset > 0 && offset >= columns.size()) {
            throw new CallException(
                    ErrorCode.INVALID_ARGUMENT,
                    "offset: expected less than " + columns.size() + ", the number of columns, got " + offset + ".");
        }
        StringBuilder text = new StringBuilder(heading()).append("\nColumns:");
        String tail = offset == 0 ? keys() + list("Metrics", metrics, line -> line) : "";
        int room = limits.maxResultChars() - tail.length() - ROOM_FOR_NOTE;
        int next = offset;
        for (; next < Math.min(columns.size(), offset + MOST_COLUMNS); next++) {
            String line = column(columns.get(next));
            if (next > offset && text.length() + line.length() > room) {
                break;
            }
            text.append(line);
        }
        text.append(tail);
        if (next < columns.size()) {
            text.append("\n\nShowing columns " + (offset + 1) + " to " + next + " of " + columns.size()
                    + names.hint(". Call describe_table with offset ") + next + " for more.");
        }
        return Cells.visible(text.toString());
    }

    private String heading() {
        List<String> facts = new ArrayList<>();
        if (table.kind() != TableKind.TABLE) {
            facts.add(table.kind().label());
        }
        table.partitionOf().ifPresent(parent -> facts.add("partition of " + name(parent)));
        table.estimatedRows().ifPresent(rows -> facts.add("about " + Words.count(rows, "row")));
        return "TABLE " + name(table.name())
                + (table.description().isBlank() ? "" : "\n" + comment(table.description()))
                + (facts.isEmpty() ? "" : "\n(" + String.join(", ", facts) + ")");
    }

    private String column(Column column) {
        return "\n  " + names(List.of(column.name())) + " " + Cells.line(column.type(), LONGEST_COMMENT)
                + (column.nullable() ? "" : " NOT NULL")
                + column.mask()
                        .map(mask -> switch (mask) {
                            case NULLIFY -> " (masked: always NULL)";
                            case REDACT -> " (masked: always ***)";
                            case HASH -> " (masked: a hash, right for joins and distinct counts)";
                            default -> " (masked)";
                        })
                        .orElse("")
                + values("one of", column.values()) + values("such as", samples.getOrDefault(column.name(), List.of()))
                + (ranges.containsKey(column.name())
                        ? " (from " + String.join(" to ", ranges.get(column.name())) + ")"
                        : "")
                + (column.description().isBlank() ? "" : " " + comment(column.description()));
    }

    private static String values(String lead, List<String> values) {
        return values.isEmpty()
                ? ""
                : values.stream()
                        .limit(MOST_VALUES)
                        .map(Cells::quoted)
                        .collect(joining(
                                ", ",
                                " (" + lead + " ",
                                values.size() > MOST_VALUES
                                        ? " and " + (values.size() - MOST_VALUES) + " more)"
                                        : ")"));
    }

    /** Comments are untrusted: on one line behind a marker, one cannot pass for a line of ours. */
    private static String comment(String text) {
        return "-- " + Cells.line(text, LONGEST_COMMENT);
    }

    private String keys() {
        String primaryKey = table.primaryKey().isEmpty() ? "" : "\nPrimary key: " + names(table.primaryKey());
        return primaryKey
                + list(
                        "Joins to one",
                        table.foreignKeys(),
                        key -> names(key.columns()) + " -> " + side(key.target(), key.targetColumns()))
                + list(
                        "Joined from many",
                        catalog.keysTo(table.name()),
                        key -> side(key.table(), key.columns()) + " -> " + names(key.targetColumns()));
    }

    private static <T> String list(String title, List<T> keys, Function<T, String> line) {
        if (keys.isEmpty()) {
            return "";
        }
        return "\n" + title + ":"
                + keys.stream()
                        .limit(MOST_JOINS)
                        .map(key -> "\n  " + line.apply(key))
                        .collect(joining())
                + (keys.size() > MOST_JOINS ? "\n  and " + (keys.size() - MOST_JOINS) + " more" : "");
    }

    private String side(TableName other, List<String> columns) {
        return name(other) + "(" + names(columns) + ")";
    }

    private String names(List<String> columns) {
        return Cells.name(columns.stream().map(catalog.dialect()::quote).collect(joining(", ")));
    }

    private String name(TableName name) {
        return Cells.name(name.toSql(catalog.dialect()));
    }
}
