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
        @Nullable Long limit) {}
