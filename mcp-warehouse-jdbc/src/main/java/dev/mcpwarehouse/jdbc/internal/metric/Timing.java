package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;

import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the joins to a time spine that one measure needs for a cumulative window and for offsets. */
final class Timing {
    private final Fitting fitting;
    private final String metric;
    private final Grain own;
    private final List<TimeCut> groups;
    private final Set<String> notes;
    private final boolean accumulates;

    /** The groups are the ways in which the request cuts the measure's time, which has the grain {@code own}. */
    Timing(Fitting fitting, String metric, Grain own, List<TimeCut> groups, boolean accumulates, Set<String> notes) {
        this.fitting = fitting;
        this.metric = metric;
        this.own = own;
        this.groups = groups;
        this.accumulates = accumulates;
        this.notes = notes;
    }

    /** The offsets are listed from the outermost, and {@code seen} is the finest grain that the request looks at. */
    List<RowSet.Step> steps(Formula.@Nullable Cumulative running, List<Formula.Offset> offsets, Grain seen) {
        if (groups.stream().anyMatch(TimeCut.DatePart.class::isInstance)
                && (accumulates || offsets.stream().anyMatch(Formula.Offset.ToStart.class::isInstance))) {
            throw invalid(
                    metric
                            + " follows the calendar, so a part of a date cannot group it. Use a period, such as metric_time__month.");
        }
        Grain grain = accumulates
                ? own
                : own.orCoarser(offsets.stream().map(Timing::unit).reduce(seen.orFiner(Grain.DAY), Grain::orFiner));
        List<RowSet.Step> steps = new ArrayList<>();
        offsets.forEach(offset -> steps.add(0, step(offset, grain)));
        if (running != null) {
            steps.add(0, new RowSet.Accumulate(fitting.calendar(grain), running.window(), running.toDate()));
        }
        return steps;
    }

    private static Grain unit(Formula.Offset offset) {
        return offset instanceof Formula.Offset.By by
                ? by.span().unit()
                : offset instanceof Formula.Offset.ToStart start ? start.period() : Grain.DAY;
    }

    private RowSet.Step step(Formula.Offset offset, Grain grain) {
        if (offset instanceof Formula.Offset.By by) {
            return shift(by.span(), grain);
        }
        if (offset instanceof Formula.Offset.ToStart start) {
            return repeat(start.period(), grain);
        }
        Formula.Offset.ByCustom custom = (Formula.Offset.ByCustom) offset;
        if (accumulates || grain.isFinerThan(custom.period().needs())) {
            throw invalid(metric + " has an offset in " + custom.period().suffix()
                    + ", which cannot move a cumulative metric or a part of a day.");
        }
        return new RowSet.CustomShift(
                fitting.calendar(custom.period())
                        .orElseThrow(() -> invalid("The policy does not allow the time spine that has "
                                + custom.period().suffix() + ".")),
                custom.count());
    }

    private Grain finest() {
        return groups.stream()
                .map(cut -> cut instanceof Grain grain ? grain : cut.needs().orFiner(Grain.DAY))
                .reduce(Grain.YEAR, Grain::orFiner);
    }

    private RowSet.Step shift(Span span, Grain grain) {
        if (!isWhole(span, grain)) {
            throw invalid(metric + " has an offset of " + span + ", but its rows are kept by " + grain.suffix() + ".");
        }
        boolean byMonths = span.unit().months() > 0 && grain.months() == 0 && !accumulates;
        boolean movesForward = byMonths && finest().months() > 0 && isWhole(span, finest());
        if (byMonths && !movesForward && !groups.contains(grain)) {
            notes.add(
                    metric + " looks back " + span
                            + " from each day, so the last days of some months are missed or counted more than once. Group by month for whole months.");
        }
        return new RowSet.Shift(fitting.calendar(grain), span, movesForward);
    }

    private static boolean isWhole(Span span, Grain grain) {
        Grain unit = span.unit();
        if (grain.months() > 0) {
            return unit.months() > 0 && span.count() * unit.months() % grain.months() == 0;
        }
        return grain == Grain.WEEK
                ? unit == grain || (unit == Grain.DAY && span.count() % 7 == 0)
                : !unit.isFinerThan(grain);
    }

    /** The start of a period is as long as the result's finest group, if such groups tile the period, and otherwise one day. */
    private RowSet.Step repeat(Grain period, Grain grain) {
        Grain finest = accumulates ? grain : finest().orCoarser(grain);
        return new RowSet.Repeat(
                fitting.calendar(grain),
                period,
                finest == Grain.WEEK || period.isFinerThan(finest) ? grain : finest,
                finest == grain
                        ? List.of()
                        : groups.stream().map(TimeCut::needs).distinct().toList());
    }
}
