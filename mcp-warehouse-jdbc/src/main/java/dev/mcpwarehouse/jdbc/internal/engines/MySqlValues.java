package dev.mcpwarehouse.jdbc.internal.engines;

import dev.mcpwarehouse.jdbc.engine.ValueReader;
import dev.mcpwarehouse.jdbc.internal.text.Times;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The drivers move a time through the JVM's zone, and take {@code tinyint(1)} for a boolean and a year for a date. */
final class MySqlValues {
    private MySqlValues() {}

    static Optional<ValueReader> reader(int jdbcType, String typeName) {
        if (typeName.equals("BIT")) {
            return Optional.of(MySqlValues::bits);
        }
        return Optional.ofNullable(
                switch (jdbcType) {
                    case Types.TIMESTAMP -> MySqlValues::timestamp;
                    case Types.BOOLEAN, Types.BIT -> MySqlValues::number;
                    default -> typeName.equals("YEAR") ? MySqlValues::number : null;
                });
    }

    /** Java has no date with a zero in it. Nor has any zone, so the driver's text of one is right. */
    private static @Nullable String timestamp(ResultSet row, int column) throws SQLException {
        try {
            LocalDateTime time = row.getObject(column, LocalDateTime.class);
            return time == null ? row.getString(column) : Times.local(time);
        } catch (SQLException | DateTimeException zeroInDate) {
            return row.getString(column);
        }
    }

    private static @Nullable String number(ResultSet row, int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : String.valueOf(value);
    }

    private static @Nullable String bits(ResultSet row, int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : Long.toUnsignedString(value);
    }
}
