package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.engine.Capability;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.internal.semantic.DeclaredMetrics;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.query.SavedQuery;
import java.util.List;

/** All of a warehouse's settings that may be replaced while it serves. */
public record Rules(
        Policy policy,
        Limits limits,
        CatalogOptions catalog,
        List<Metric> metrics,
        List<SavedQuery> savedQueries,
        String instructions) {
    public boolean hasMetrics() {
        return !metrics.isEmpty() || catalog.dbtMetrics().isPresent();
    }

    public Rules with(Policy other) {
        return new Rules(other, limits, catalog, metrics, savedQueries, instructions);
    }

    /** Throws {@link IllegalArgumentException} for what is wrong whatever the database holds. */
    public void check(Engine engine) {
        require(
                engine,
                Capability.SCAN_ESTIMATE,
                (limits.maxScanBytes().isPresent() && !engine.capabilities().contains(Capability.SCAN_LIMIT))
                        || limits.confirmScanBytes().isPresent());
        require(engine, Capability.COST_ESTIMATE, limits.maxCost().isPresent());
        if (!policy.tags().isEmpty() && catalog.dbtManifest().isEmpty()) {
            throw new IllegalArgumentException(
                    "A policy with tags needs the dbt manifest that has them. Set it in the catalog's options.");
        }
        // This checks that each name has as many parts as the engine's names, and that the engine can hash.
        Guard.of(engine.dialect(), policy, Tables.of(List.of()));
        DeclaredMetrics.of(metrics);
        for (SavedQuery query : savedQueries) {
            query.check(policy, engine.dialect());
        }
    }

    public static void require(Engine engine, Capability capability, boolean needed) {
        if (needed && !engine.capabilities().contains(capability)) {
            throw new IllegalArgumentException(
                    engine.name() + " has no " + capability.label() + ". Remove the setting that needs it.");
        }
    }
}
