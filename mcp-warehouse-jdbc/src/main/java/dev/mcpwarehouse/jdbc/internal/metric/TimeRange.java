package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.echo;
import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;

import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.text.Times;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The times that a request is about. The first is included and the second is not. */
record TimeRange(@Nullable LocalDateTime from, @Nullable LocalDateTime before) {
    static final TimeRange ALWAYS = new TimeRange(null, null);

    static TimeRange of(@Nullable String from, @Nullable String before) {
        LocalDateTime first = parse("from", from);
        LocalDateTime end = parse("before", before);
        if (first != null && end != null && !first.isBefore(end)) {
            throw invalid("before: expected a day after from, since it is itself left out, got " + before + ".");
        }
        return new TimeRange(first, end);
    }

    private static @Nullable LocalDateTime parse(String field, @Nullable String typed) {
        if (typed == null) {
            return null;
        }
        if (!ValueKind.TIMESTAMP.accepts(typed)) {
            throw invalid(field + ": expected a date like 2026-08-01, or a time like 2026-08-01 09:00:00, got "
                    + echo(typed) + ".");
        }
        return ValueKind.DATE.accepts(typed)
                ? LocalDate.parse(typed).atStartOfDay()
                : LocalDateTime.parse(typed.replace(' ', 'T'));
    }

    /** The coarsest grain, up to a day, whose periods it holds whole. */
    Grain grain() {
        return Stream.of(Grain.values())
                .filter(grain -> !Grain.DAY.isFinerThan(grain) && holdsWhole(grain))
                .reduce(Grain.NANOSECOND, Grain::orCoarser);
    }

    boolean holdsWhole(Grain grain) {
        return Stream.of(from, before).filter(Objects::nonNull).allMatch(grain::startsAt);
    }

    /** The time is compared as it is stored, so that indexes and partitions serve. */
    List<RowSet.Test> tests(Attribute clock, ValueKind kind, Filters filters) {
        List<RowSet.Test> tests = new ArrayList<>();
        BiConsumer<String, LocalDateTime> add = (operator, time) -> tests.add(new RowSet.Test(
                List.of("", operator + filters.bind("from", List.of(Times.local(time)), kind)),
                List.of(new Key(clock, true, null, null)),
                0));
        Optional.ofNullable(from).ifPresent(time -> add.accept(" >= ", time));
        Optional.ofNullable(before).ifPresent(time -> add.accept(" < ", time));
        return tests;
    }
}
