package dev.mcpwarehouse.jdbc.internal.metric;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a model asks of {@code query_metrics}. */
public record MetricQuery(
        @JsonPropertyDescription("Leave out to list the values of group_by.") @Size(max = 20) @Nullable
        List<String> metrics,

        @JsonPropertyDescription("Dimensions of these metrics. A time takes a period: metric_time__month.")
        @Size(max = 10)
        @Nullable
        List<String> groupBy,

        @JsonPropertyDescription("Also group by this period.") @Nullable
        Grain grain,

        @JsonPropertyDescription("The first day, like 2026-08-01.") @Nullable
        String from,

        @JsonPropertyDescription("The day after the last.") @Nullable
        String before,

        @Size(max = 20) @Nullable List<Filter> filters,

        @JsonPropertyDescription("Result columns, with commas between; -revenue is largest first.")
        @Size(max = 500)
        @Nullable
        String orderBy,

        @Min(1) @Nullable Long rowLimit,

        @JsonPropertyDescription("A listed one, to start from.") @Size(max = 250) @Nullable
        String savedQuery) {

    static MetricQuery by(List<String> groupBy) {
        return new MetricQuery(null, groupBy, null, null, null, null, null, null, null);
    }

    /** A week starts on Monday. */
    public enum Grain {
        DAY,
        WEEK,
        MONTH,
        QUARTER,
        YEAR
    }

    /** A condition on a dimension. */
    public record Filter(
            String dimension,

            @JsonPropertyDescription(
                    "in (the default), not in, =, !=, <, <=, >, >=, between, like, is null, is not null")
            @Nullable
            String op,

            @Size(max = 1000) @Nullable List<String> values) {}
}
