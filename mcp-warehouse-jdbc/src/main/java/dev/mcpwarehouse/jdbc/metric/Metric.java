package dev.mcpwarehouse.jdbc.metric;

import static java.util.Objects.requireNonNull;

import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An agreed definition of a figure: an aggregate over one table, or something that is computed from other metrics. Immutable. */
public final class Metric {
    private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,59}");

    private final String name;
    private final String description;
    private final String table;
    private final String expression;
    private final @Nullable String where;
    private final @Nullable String time;
    private final List<String> dimensions;
    private final List<String> sides;
    private final String derived;
    private final List<Input> inputs;
    private final @Nullable Accumulation accumulation;

    /** A period of the calendar. A week starts on Monday. */
    public enum Grain {
        WEEK,
        MONTH,
        QUARTER,
        YEAR
    }

    /** Which of a cumulative metric's daily values stands for a week or a longer period. */
    public enum PeriodAgg {
        FIRST,
        LAST,
        AVERAGE
    }

    /** A metric as a part of a derived one. Immutable. */
    public static final class Input {
        private final String metric;
        private final String alias;
        private final @Nullable Period offsetWindow;
        private final @Nullable Grain offsetToGrain;

        private Input(String metric, String alias, @Nullable Period offsetWindow, @Nullable Grain offsetToGrain) {
            if (offsetWindow != null && offsetToGrain != null) {
                throw new IllegalArgumentException("The input " + alias + " may have one offset.");
            }
            this.metric = metric;
            this.alias = alias;
            this.offsetWindow = offsetWindow;
            this.offsetToGrain = offsetToGrain;
        }

        /** Returns a metric under its own name. */
        public static Input of(String metric) {
            return new Input(metric.strip(), metric.strip(), null, null);
        }

        /** Returns this input under another name. */
        public Input as(String name) {
            return new Input(metric, name.strip(), offsetWindow, offsetToGrain);
        }

        /** Returns this input as it was some days, or some months, earlier. */
        public Input earlierBy(Period window) {
            return new Input(metric, alias, requireOneUnit(window), offsetToGrain);
        }

        /** Returns this input as it was at the start of a period. */
        public Input atStartOf(Grain grain) {
            return new Input(metric, alias, offsetWindow, requireNonNull(grain, "grain"));
        }

        /** The name of the metric. */
        public String metric() {
            return metric;
        }

        /** Its name in the expression. */
        public String alias() {
            return alias;
        }

        /** How much earlier it is taken. */
        public Optional<Period> offsetWindow() {
            return Optional.ofNullable(offsetWindow);
        }

        /** The period at whose start it is taken. */
        public Optional<Grain> offsetToGrain() {
            return Optional.ofNullable(offsetToGrain);
        }
    }

    /** How a cumulative metric gathers the rows of an aggregate one. Immutable. */
    public static final class Accumulation {
        private final String metric;
        private final @Nullable Period window;
        private final @Nullable Grain grainToDate;
        private final PeriodAgg periodAgg;

        private Accumulation(String metric, @Nullable Period window, @Nullable Grain grainToDate, PeriodAgg periodAgg) {
            if (window != null && grainToDate != null) {
                throw new IllegalArgumentException(
                        "A cumulative metric has a window or a grain to date, and not both.");
            }
            this.metric = metric;
            this.window = window;
            this.grainToDate = grainToDate;
            this.periodAgg = periodAgg;
        }

        /** Returns all of a metric's rows up to each day. A longer period shows the value of its last day. */
        public static Accumulation of(String metric) {
            return new Accumulation(metric.strip(), null, null, PeriodAgg.LAST);
        }

        /** Returns the same over the days, or the months, that end with each day. */
        public Accumulation over(Period length) {
            return new Accumulation(metric, requireOneUnit(length), grainToDate, periodAgg);
        }

        /** Returns the same since the start of each day's period. */
        public Accumulation sinceStartOf(Grain grain) {
            return new Accumulation(metric, window, requireNonNull(grain, "grain"), periodAgg);
        }

        /** Returns the same with another value for a longer period. */
        public Accumulation showing(PeriodAgg value) {
            return new Accumulation(metric, window, grainToDate, requireNonNull(value, "value"));
        }

        /** The name of the aggregate metric. */
        public String metric() {
            return metric;
        }

        /** How far back it reaches. */
        public Optional<Period> window() {
            return Optional.ofNullable(window);
        }

        /** The period with which it starts anew. */
        public Optional<Grain> grainToDate() {
            return Optional.ofNullable(grainToDate);
        }

        /** Which day's value stands for a longer period. */
        public PeriodAgg periodAgg() {
            return periodAgg;
        }
    }

    private static Period requireOneUnit(Period window) {
        if (window.isNegative()
                || window.isZero()
                || (window.toTotalMonths() > 0 && !window.withDays(0).equals(window))) {
            throw new IllegalArgumentException(
                    "A window is some days or some months, such as 7 days, and not " + window + ".");
        }
        return window;
    }

    private Metric(Builder builder) {
        derived = builder.derived;
        inputs = builder.inputs;
        accumulation = builder.accumulation;
        name = builder.name;
        description = builder.description;
        table = builder.table;
        expression = builder.expression;
        where = builder.where;
        time = builder.time;
        dimensions = List.copyOf(builder.dimensions);
        sides = builder.sides;
    }

    /** Starts a metric. Its name is a letter and then up to 59 letters, digits and underscores. */
    public static Builder named(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A metric's name has letters, digits and underscores, like net_revenue.");
        }
        return new Builder(name);
    }

    /** The name that a model asks for. */
    public String name() {
        return name;
    }

    /** What the figure means. */
    public String description() {
        return description;
    }

    /** The table, or the empty string for a metric that is made from others. */
    public String table() {
        return table;
    }

    /** The aggregate in SQL, or the empty string for a metric that is made from others. */
    public String expression() {
        return expression;
    }

    /** The condition on the rows that count. */
    public Optional<String> where() {
        return Optional.ofNullable(where);
    }

    /** The column that places a row in time. */
    public Optional<String> time() {
        return Optional.ofNullable(time);
    }

    /** The columns to group and filter by. A metric that is made from others has none of its own, and takes those that they share. */
    public List<String> dimensions() {
        return dimensions;
    }

    /** The names of a ratio's numerator and denominator, or none. */
    public List<String> sides() {
        return sides;
    }

    /** A derived metric's expression over its {@link #inputs}, or the empty string. */
    public String derived() {
        return derived;
    }

    /** The metrics that a derived one is made from, or none. */
    public List<Input> inputs() {
        return inputs;
    }

    /** What a cumulative metric gathers. */
    public Optional<Accumulation> accumulation() {
        return Optional.ofNullable(accumulation);
    }

    /** Collects a metric: a description, and one of {@link #aggregate}, {@link #ratio}, {@link #derived} and {@link #cumulative}. Not thread-safe. */
    public static final class Builder {
        private final String name;
        private String description = "";
        private String table = "";
        private String expression = "";
        private @Nullable String where;
        private @Nullable String time;
        private final List<String> dimensions = new ArrayList<>();
        private List<String> sides = List.of();
        private String derived = "";
        private List<Input> inputs = List.of();
        private @Nullable Accumulation accumulation;

        private Builder(String name) {
            this.name = name;
        }

        /** Says what the figure means, and in which unit. */
        public Builder description(String description) {
            this.description = description.strip();
            return this;
        }

        /** Makes this an aggregate, such as {@code sum(total_cents)}, over a table's own columns. */
        public Builder aggregate(String table, String expression) {
            this.table = table.strip();
            this.expression = expression.strip();
            return this;
        }

        /** Counts only the rows that meet a condition in SQL. */
        public Builder where(String condition) {
            where = condition.strip();
            return this;
        }

        /** Names the table's column of dates or times. */
        public Builder time(String column) {
            time = column.strip();
            return this;
        }

        /** Adds columns of the table, or as {@code schema.table.column} those of tables that many-to-one joins lead to. */
        public Builder dimensions(String... columns) {
            Stream.of(columns).map(String::strip).forEach(dimensions::add);
            return this;
        }

        /** Makes this one metric divided by another. */
        public Builder ratio(String numerator, String denominator) {
            sides = List.of(numerator.strip(), denominator.strip());
            return this;
        }

        /** Makes this an expression in SQL over other metrics, such as {@code revenue - cost}. A division keeps its fraction. */
        public Builder derived(String expression, Input... metrics) {
            if (expression.isBlank() || metrics.length == 0) {
                throw new IllegalArgumentException(
                        "The derived metric " + name + " needs an expression and the metrics in it.");
            }
            derived = expression.strip();
            inputs = List.of(metrics);
            return this;
        }

        /** Makes this a running figure. */
        public Builder cumulative(Accumulation accumulation) {
            this.accumulation = requireNonNull(accumulation, "accumulation");
            return this;
        }

        /**
         * The metric.
         *
         * @throws IllegalArgumentException if it is of no kind, or has parts of two
         */
        public Metric build() {
            boolean aggregate = !table.isEmpty() && !expression.isEmpty();
            boolean bare =
                    table.isEmpty() && expression.isEmpty() && where == null && time == null && dimensions.isEmpty();
            int others = (sides.isEmpty() ? 0 : 1) + (inputs.isEmpty() ? 0 : 1) + (accumulation == null ? 0 : 1);
            if (others == 0 ? !aggregate : (others > 1 || !bare)) {
                throw new IllegalArgumentException(
                        "The metric " + name
                                + " needs either a table and an expression, or a numerator and a denominator and nothing else. A derived or a cumulative metric has no table either.");
            }
            return new Metric(this);
        }
    }
}
