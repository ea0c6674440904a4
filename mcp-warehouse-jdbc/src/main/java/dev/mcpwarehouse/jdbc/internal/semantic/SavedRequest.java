package dev.mcpwarehouse.jdbc.internal.semantic;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of dbt's saved queries. The order is written as {@code query_metrics} takes it. */
public record SavedRequest(
        String name,
        String description,
        List<String> metrics,
        List<String> groupBy,
        List<Template> filters,
        String orderBy,
        @Nullable Long limit) {
    public static boolean isPeriod(String dimension) {
        return dimension.matches("(?i)metric_time(__\\w+)?");
    }

    /** The same for a request that names a period of its own. */
    public SavedRequest withoutPeriod() {
        return new SavedRequest(
                name,
                description,
                metrics,
                groupBy.stream().filter(group -> !isPeriod(group)).toList(),
                filters,
                orderBy.replaceAll("metric_time__\\w+", "metric_time"),
                limit);
    }
}
