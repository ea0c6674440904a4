package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.Locale;

/** How a time is made a group: by a standard period, by a period of the team's own calendar, or by a part of its date. */
public sealed interface TimeCut permits Grain, TimeCut.DatePart, TimeCut.Custom {
    /** What follows a dimension's name and two underscores. */
    String suffix();

    /** The coarsest grain from which it can be worked out. */
    Grain needs();

    /** A number that is taken from a date. */
    enum DatePart implements TimeCut {
        YEAR,
        QUARTER,
        MONTH,
        DAY,
        DOW,
        DOY;

        @Override
        public String suffix() {
            return "extract_" + name().toLowerCase(Locale.ROOT);
        }

        @Override
        public Grain needs() {
            return this == DOW || this == DOY ? Grain.DAY : Grain.valueOf(name());
        }
    }

    /** A period such as a fiscal quarter, which a column of a time spine gives. */
    record Custom(String suffix, Spine spine, String column) implements TimeCut {
        @Override
        public Grain needs() {
            return spine.grain();
        }
    }
}
