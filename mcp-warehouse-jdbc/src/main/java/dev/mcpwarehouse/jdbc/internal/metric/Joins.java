package dev.mcpwarehouse.jdbc.internal.metric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Span;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Writes the FROM and WHERE of a row set. A table is joined when something first needs it, as a subquery whose columns are renamed, so
 * that the names in an expression can only mean its own table's columns.
 */
final class Joins {
    private final RowSet rows;
    private final TimeSql times;
    private final Subquery base;
    private final List<Subquery> joined = new ArrayList<>();
    private final Map<Object, Subquery> byPurpose = new HashMap<>();
    private final Map<Attribute.Hop, Attribute.Hop> leadsTo = new HashMap<>();

    /** A row's time before the steps, and after each. */
    private final List<TimeSql.Time> clocks = new ArrayList<>();

    private final List<String> conditions = new ArrayList<>();
    private int aliases;

    private final class Subquery {
        final String alias = "j" + aliases++;
        final Map<String, String> columns = new LinkedHashMap<>();
        final String table;
        UnaryOperator<String> join = UnaryOperator.identity();

        Subquery(String table) {
            this.table = table;
        }

        String column(String sql) {
            return columns.computeIfAbsent(sql, none -> alias + "_" + (columns.size() + 1));
        }

        /** Whatever the condition needs has been joined by now, so this comes after it. */
        Subquery on(UnaryOperator<String> kind, String condition) {
            join = subquery -> " " + kind.apply(subquery) + (condition.isEmpty() ? "" : " ON " + condition);
            joined.add(this);
            return this;
        }

        String sql() {
            String list = columns.entrySet().stream()
                    .map(column -> column.getKey() + " AS " + column.getValue())
                    .collect(joining(", "));
            return join.apply(
                    "(SELECT " + (list.isEmpty() ? "1 AS " + alias + "_0" : list) + " FROM " + table + ") " + alias);
        }
    }

    Joins(RowSet rows, TimeSql times) {
        this.rows = rows;
        this.times = times;
        base = new Subquery(rows.table());
        for (RowSet.Step step : rows.steps()) {
            TimeSql.Time after =
                    new TimeSql.Time(join(step), TimeSql.kind(step.calendar().grain()));
            clocks.add(after);
        }
        if (rows.where() != null) {
            conditions.add("(" + Fitting.closed(rows.where()) + ")");
        }
        rows.tests().forEach(test -> conditions.add(test.sql(key -> key(key, test.depth()))));
    }

    String column(Attribute attribute) {
        Attribute.Hop hop = attribute.hop();
        return hop != null
                ? subquery(hop, hop).column(attribute.sql())
                : rows.isBare() ? attribute.sql() : base.column(attribute.sql());
    }

    String key(Key key) {
        return key(key, 0);
    }

    /** Comes last, once every column has been asked for. */
    Select select(List<String> keys, List<String> values, List<String> further) {
        return new Select(
                        keys,
                        values,
                        " FROM " + (rows.isBare() ? rows.table() : base.sql())
                                + joined.stream().map(Subquery::sql).collect(joining()))
                .where(Select.concat(conditions, further));
    }

    private String key(Key key, int depth) {
        TimeSql.Time time = key.isClock() ? clock(depth) : value(key.attribute());
        Calendar calendar = key.calendar();
        if (calendar != null) {
            return period(calendar, time);
        }
        return key.cut() instanceof Grain grain
                ? times.start(grain, time)
                : key.cut() instanceof TimeCut.DatePart part ? times.part(part, time.sql()) : time.sql();
    }

    private TimeSql.Time clock(int depth) {
        return depth < clocks.size() ? clocks.get(clocks.size() - 1 - depth) : value(requireNonNull(rows.clock()));
    }

    private TimeSql.Time value(Attribute attribute) {
        return new TimeSql.Time(column(attribute), attribute.kind());
    }

    private Subquery subquery(Attribute.Hop hop, Object purpose) {
        Subquery known = byPurpose.get(purpose);
        if (known != null) {
            return known;
        }
        Subquery table = new Subquery(hop.table());
        List<String> on = new ArrayList<>();
        for (Attribute.Match match : hop.on()) {
            String right = table.column(match.right());
            String comparison = towards(hop, match.left()) + " " + match.operator() + " " + right;
            on.add(match.holdsForNull() ? "(" + comparison + " OR " + right + " IS NULL)" : comparison);
        }
        byPurpose.put(purpose, table);
        return table.on(
                sql -> rows.keepsUnmatched() ? times.dialect().spell(Idiom.FULL_JOIN, sql) : "LEFT JOIN " + sql,
                String.join(" AND ", on));
    }

    /** Like MetricFlow, this joins a table anew for each further table that it leads to, so the two agree even where a key repeats. */
    private String towards(Attribute.Hop next, Attribute key) {
        Attribute.Hop hop = key.hop();
        return hop == null
                        || rows.isBare()
                        || leadsTo.computeIfAbsent(hop, none -> next).equals(next)
                ? column(key)
                : subquery(hop, List.of(hop, next)).column(key.sql());
    }

    private String period(Calendar calendar, TimeSql.Time time) {
        return byPurpose
                .computeIfAbsent(List.of(calendar.table(), time), none -> {
                    Subquery spine = new Subquery(calendar.table());
                    return spine.on(
                            sql -> "LEFT JOIN " + sql,
                            times.start(calendar.grain(), time) + " = "
                                    + spine.column(times.start(calendar.grain(), calendar.time())
                                            .sql()));
                })
                .column(requireNonNull(calendar.period()).sql());
    }

    /** Joins a spine, and returns the time that rows have from then on. */
    private String join(RowSet.Step step) {
        Calendar calendar = step.calendar();
        Grain grain = calendar.grain();
        if (step instanceof RowSet.CustomShift shift) {
            Subquery days = new Subquery(laterDays(calendar, shift.count()));
            return days.on(sql -> "JOIN " + sql, days.column("d1") + " = " + times.start(grain, clock(0)))
                    .column("d2");
        }
        String start = times.start(grain, calendar.time()).sql();
        Grain stored = requireNonNull(calendar.time().grain());
        Subquery spine = new Subquery(calendar.table()
                + (stored == grain
                        ? ""
                        : " WHERE " + start + " = "
                                + times.start(stored, calendar.time()).sql()));
        TimeSql.Time now = new TimeSql.Time(spine.column(start), TimeSql.kind(grain));
        if (step instanceof RowSet.Everywhen) {
            spine.on(sql -> "CROSS JOIN " + sql, "");
        } else {
            spine.on(sql -> "JOIN " + sql, matching(step, clock(0), now));
        }
        return now.sql();
    }

    private String matching(RowSet.Step step, TimeSql.Time time, TimeSql.Time spine) {
        String then = times.start(step.calendar().grain(), time);
        String now = spine.sql();
        if (step instanceof RowSet.Shift shift) {
            return shift.movesForward()
                    ? times.later(then, shift.span()) + " = " + now
                    : then + " = " + times.earlier(now, shift.span());
        }
        if (step instanceof RowSet.Repeat repeat) {
            return times.start(repeat.first(), time) + " = " + times.start(repeat.period(), spine)
                    + (repeat.groups().isEmpty()
                            ? ""
                            : repeat.groups().stream()
                                    .map(group -> times.start(group, spine) + " = " + now)
                                    .collect(joining(" OR ", " AND (", ")")));
        }
        RowSet.Accumulate running = (RowSet.Accumulate) step;
        Span window = running.window();
        Grain toDate = running.toDate();
        return then + " <= " + now
                + (window == null ? "" : " AND " + then + " > " + times.earlier(now, window))
                + (toDate == null ? "" : " AND " + then + " >= " + times.start(toDate, spine));
    }

    /** Each day as {@code d1}, and as {@code d2} the day in the same place of a later period, or that period's last if it is shorter. */
    private String laterDays(Calendar calendar, int count) {
        String days =
                "(SELECT " + times.start(calendar.grain(), calendar.time()).sql() + " AS d1, "
                        + requireNonNull(calendar.period()).sql() + " AS p FROM " + calendar.table() + ")";
        String move = count < 0 ? "lag" : "lead";
        String later =
                "(SELECT p, %1$s(min(d1), %2$s) OVER (ORDER BY min(d1)) AS p1, %1$s(max(d1), %2$s) OVER (ORDER BY min(d1)) AS p2 FROM "
                                .formatted(move, Math.abs(count))
                        + days + " a GROUP BY p)";
        String same = times.start(
                calendar.grain(), new TimeSql.Time(times.add("l.p1", "d.n", calendar.grain()), ValueKind.TIMESTAMP));
        return "(SELECT d.d1, least(" + same
                + ", l.p2) AS d2 FROM (SELECT d1, p, row_number() OVER (PARTITION BY p ORDER BY d1) - 1 AS n FROM "
                + days + " b) d JOIN " + later + " l ON l.p = d.p WHERE l.p1 IS NOT NULL) c";
    }
}
