package dev.mcpwarehouse.guard.policy;

import java.util.Objects;

/** A column of a table or a view, spelled as the database stores it and without quotes. */
public record ColumnName(TableName table, String column) {
    public ColumnName {
        Objects.requireNonNull(table, "table");
        Objects.requireNonNull(column, "column");
    }

    /** Returns the stored parts joined by dots, for logs. */
    @Override
    public String toString() {
        return table + "." + column;
    }
}
