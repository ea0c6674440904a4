package dev.mcpwarehouse.jdbc.internal.metric;

import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import org.jspecify.annotations.Nullable;

/**
 * Something to group or filter by, under its full name and apart from any one measure.
 *
 * @param lookup a query of a key and a figure; the item is then that figure, for the entity of this name
 */
record Item(String name, @Nullable TimeCut cut, @Nullable String lookup) {
    static final String METRIC_TIME = "metric_time";

    boolean isMetricTime() {
        return name.equals(METRIC_TIME);
    }

    /** Its name as dbt writes it. */
    String label() {
        return cut == null ? name : name + "__" + cut.suffix();
    }
}
