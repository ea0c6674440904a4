package dev.mcpwarehouse.config;

import dev.mcpwarehouse.config.internal.yaml.Section;
import dev.mcpwarehouse.config.internal.yaml.Value;
import dev.mcpwarehouse.core.control.Budget;
import dev.mcpwarehouse.jdbc.engine.Capability;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.util.List;
import java.util.Optional;

/** How long a query may run, how much it may read and return, and how much each caller may use. */
record LimitsSection(Limits limits, Optional<Budget> budget) {
    static LimitsSection defaults() {
        return new LimitsSection(Limits.defaults(), Optional.empty());
    }

    /** A budget belongs to the server, so one of several warehouses has none. */
    static LimitsSection read(Section section, DatabaseSection database, boolean isOneOfSeveral) {
        Engine engine = database.engine();
        // A quarter of the pool stays free for other callers.
        Limits.Builder limits =
                Limits.builder().maxQueriesPerCaller(Math.min(10_000, Math.max(1, database.poolSize() * 3 / 4)));
        section.get("max_queries_per_caller").ifPresent(value -> value.into(Value::count, limits::maxQueriesPerCaller));
        section.get("default_rows").ifPresent(value -> value.into(Value::count, limits::defaultRows));
        section.get("max_rows").ifPresent(value -> value.into(Value::count, limits::maxRows));
        section.get("max_result_chars").ifPresent(value -> value.into(Value::count, limits::maxResultChars));
        section.get("max_cell_chars").ifPresent(value -> value.into(Value::count, limits::maxCellChars));
        section.get("timeout").ifPresent(value -> value.into(Value::duration, limits::timeout));
        section.get("max_scan_bytes")
                .ifPresent(value -> limits.maxScanBytes(
                        engine.capabilities().contains(Capability.SCAN_LIMIT)
                                ? value.bytes()
                                : scanBytes(value, engine)));
        section.get("confirm_scan_bytes").ifPresent(value -> limits.confirmScanBytes(scanBytes(value, engine)));
        section.get("max_cost")
                .ifPresent(value -> limits.maxCost(DatabaseSection.needing(value, engine, Capability.COST_ESTIMATE)
                        .largeCount()));
        section.get("budget").filter(any -> isOneOfSeveral).ifPresent(value -> {
            throw value.error("A caller has one budget for all warehouses. Move it to limits at the top of the file.");
        });
        Optional<Budget> budget = budget(section, List.of(engine));
        section.rejectUnknown();
        return new LimitsSection(limits.build(), budget);
    }

    static Optional<Budget> budget(Section limits, List<Engine> engines) {
        Engine scanning = engines.stream()
                .filter(engine -> engine.capabilities().contains(Capability.SCAN_ESTIMATE))
                .findFirst()
                .orElse(engines.get(0));
        return limits.get("budget").map(value -> value.section(inner -> budget(inner, scanning)));
    }

    private static Budget budget(Section section, Engine engine) {
        Optional<Value> calls = section.get("calls");
        Optional<Value> bytes = section.get("scan_bytes");
        Budget budget = Budget.per(section.require("per", "10m").duration());
        section.rejectUnknown();
        if (calls.isEmpty() && bytes.isEmpty()) {
            throw section.error("Give calls or scan_bytes, like {calls: 100, per: 10m}.");
        }
        budget = calls.isPresent() ? budget.calls(calls.get().largeCount()) : budget;
        return bytes.isPresent() ? budget.limit(Limits.SCANNED_BYTES, scanBytes(bytes.get(), engine)) : budget;
    }

    private static long scanBytes(Value value, Engine engine) {
        return DatabaseSection.needing(value, engine, Capability.SCAN_ESTIMATE).bytes();
    }
}
