package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import java.util.List;

/** Dates and times in one dialect. A period of a day or more is a date, and a shorter one is a timestamp. */
record TimeSql(Dialect dialect) {
    /** An expression and its type. */
    record Time(String sql, ValueKind kind) {}

    static ValueKind kind(Grain grain) {
        return grain.isFinerThan(Grain.DAY) ? ValueKind.TIMESTAMP : ValueKind.DATE;
    }

    /** The start of a time's period. */
    String start(Grain grain, Time time) {
        return switch (grain) {
            case NANOSECOND -> time.sql;
            case MICROSECOND, MILLISECOND -> fraction(grain, time);
            case SECOND, MINUTE, HOUR -> dialect.spell(Idiom.START_OF, List.of(time.sql, grain.suffix()));
            default ->
                grain == Grain.DAY && time.kind == ValueKind.DATE
                        ? time.sql
                        : dialect.spell(Idiom.valueOf(grain.name()), time.sql);
        };
    }

    private String fraction(Grain grain, Time time) {
        String sql = dialect.spell(Idiom.START_OF_FRACTION, List.of(time.sql, grain.suffix()));
        if (sql.isEmpty()) {
            throw invalid(dialect.name() + " cannot group by " + grain.suffix()
                    + ". Ask for the second, or a longer period.");
        }
        return sql;
    }

    /** A time as the start of its period. */
    Attribute start(Grain grain, Attribute time) {
        return new Attribute(time.hop(), start(grain, new Time(time.sql(), time.kind())), kind(grain), grain, null);
    }

    String later(String time, Span span) {
        return add(time, span, 1);
    }

    String earlier(String time, Span span) {
        return add(time, span, -1);
    }

    /** Not every engine adds weeks and quarters. */
    private String add(String time, Span span, int sign) {
        Grain unit = span.unit();
        int factor = unit == Grain.WEEK ? 7 : Math.max(1, unit.months());
        return add(
                time,
                String.valueOf(sign * factor * span.count()),
                unit == Grain.WEEK ? Grain.DAY : unit.orFiner(Grain.MONTH));
    }

    String add(String time, String count, Grain unit) {
        return dialect.spell(Idiom.ADD, List.of(time, count, unit.suffix()));
    }

    String part(TimeCut.DatePart part, String time) {
        return switch (part) {
            case DOW -> dialect.spell(Idiom.DAY_OF_WEEK, time);
            case DOY -> dialect.spell(Idiom.DAY_OF_YEAR, time);
            default -> "extract(" + part.needs().suffix() + " FROM " + time + ")";
        };
    }
}
