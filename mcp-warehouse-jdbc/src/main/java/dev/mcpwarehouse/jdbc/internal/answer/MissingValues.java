package dev.mcpwarehouse.jdbc.internal.answer;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.verdict.Caution;
import dev.mcpwarehouse.guard.verdict.Doubts;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import java.util.ArrayList;
import java.util.List;

/** Says which near values a column holds, where it lacks the constant that a query compares it with. */
final class MissingValues {
    private static final int MOST_CONSTANTS = 6;
    private static final int MOST_OFFERED = 3;
    private static final int LONGEST_CONSTANT = 200;

    private final ColumnValues values;

    private interface Lookup {
        List<String> meant(Table table, Column column, String text);
    }

    MissingValues(ColumnValues values) {
        this.values = values;
    }

    List<Caution> lookUp(List<Doubts.Constant> constants, Catalog catalog, Call call) {
        Lookups lookups = values.lookups(call);
        return cautions(constants, catalog, (table, column, text) -> values.meant(table, column, text, lookups));
    }

    /** Knows only an enum's labels and dbt's accepted values. */
    static List<Caution> amongDeclared(List<Doubts.Constant> constants, Catalog catalog) {
        return cautions(constants, catalog, (table, column, text) -> List.of());
    }

    private static List<Caution> cautions(List<Doubts.Constant> constants, Catalog catalog, Lookup lookup) {
        Dialect dialect = catalog.dialect();
        List<Caution> cautions = new ArrayList<>();
        int tried = 0;
        for (Doubts.Constant constant : constants) {
            String text = constant.text();
            Table table = catalog.find(constant.column().table()).orElse(null);
            Column column = table == null
                    ? null
                    : table.column(constant.column().column())
                            .filter(ColumnValues::mayShow)
                            .orElse(null);
            if (table == null
                    || column == null
                    || text.length() > LONGEST_CONSTANT
                    || !(ColumnValues.isText(column) || !column.values().isEmpty())) {
                continue;
            } else if (++tried > MOST_CONSTANTS) {
                break;
            }
            List<String> meant = column.values().isEmpty()
                    ? lookup.meant(table, column, text)
                    : column.values().stream()
                                    .anyMatch(dialect.has(Syntax.LOOSE_TEXT) ? text::equalsIgnoreCase : text::equals)
                            ? List.of()
                            : new Near(text).meant(column.values());
            if (!meant.isEmpty()) {
                cautions.add(new Caution(
                        Caution.Kind.MISSING_VALUE,
                        dialect.quote(table.name().table()) + "." + dialect.quote(column.name()) + " has no value "
                                + Cells.quoted(text)
                                + "; use one that it holds, such as "
                                + meant.stream()
                                        .limit(MOST_OFFERED)
                                        .map(Cells::quoted)
                                        .collect(joining(" or ")) + "."));
            }
        }
        return cautions;
    }
}
