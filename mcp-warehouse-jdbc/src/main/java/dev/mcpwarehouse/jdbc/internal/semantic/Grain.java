package dev.mcpwarehouse.jdbc.internal.semantic;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The standard periods, from the finest to the coarsest. A week starts on Monday. */
public enum Grain implements TimeCut {
    NANOSECOND,
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR;

    /** The grain of this name, in any case and with or without a plural's s. */
    public static Optional<Grain> named(String name) {
        return Stream.of(values())
                .filter(grain -> grain.name().equalsIgnoreCase(name) || (grain.name() + "s").equalsIgnoreCase(name))
                .findFirst();
    }

    @Override
    public String suffix() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Grain needs() {
        return this;
    }

    public boolean isFinerThan(Grain other) {
        return compareTo(other) < 0;
    }

    public Grain orFiner(Grain other) {
        return isFinerThan(other) ? this : other;
    }

    public Grain orCoarser(Grain other) {
        return isFinerThan(other) ? other : this;
    }

    /** How many months it has, or 0 if it is not made of months. */
    public int months() {
        return switch (this) {
            case MONTH -> 1;
            case QUARTER -> 3;
            case YEAR -> 12;
            default -> 0;
        };
    }

    /** Whether one of these periods starts at a time. */
    public boolean startsAt(LocalDateTime time) {
        boolean midnight = time.toLocalTime().equals(LocalTime.MIDNIGHT);
        return switch (this) {
            case NANOSECOND, MICROSECOND -> true;
            case MILLISECOND -> time.getNano() % 1_000_000 == 0;
            case SECOND -> time.getNano() == 0;
            case MINUTE -> time.getNano() == 0 && time.getSecond() == 0;
            case HOUR -> MINUTE.startsAt(time) && time.getMinute() == 0;
            case DAY -> midnight;
            case WEEK -> midnight && time.getDayOfWeek() == java.time.DayOfWeek.MONDAY;
            case MONTH, QUARTER, YEAR ->
                midnight && time.getDayOfMonth() == 1 && (time.getMonthValue() - 1) % months() == 0;
        };
    }
}
