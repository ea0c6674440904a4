package dev.mcpwarehouse.jdbc.internal.answer;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.verdict.Binding;
import dev.mcpwarehouse.jdbc.internal.connect.Deadline;
import dev.mcpwarehouse.jdbc.internal.run.Door;
import dev.mcpwarehouse.jdbc.internal.run.Request;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The small queries that help one call. They share a short deadline, stand in its audit record under {@code lookups}, and never fail it. */
final class Lookups {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Set<String> AUDITED = Set.of("query", "tables", "scan_bytes");

    final Call call;
    private final Door door;
    private final Duration allowance;
    private final boolean inBackground;
    private final List<Map<String, Object>> records = new ArrayList<>();
    private final Deadline shared;
    private @Nullable ErrorCode failure;

    Lookups(Door door, Limits limits, Call call, boolean inBackground) {
        this(door, Collections.min(List.of(PATIENCE, limits.timeout())), call, inBackground);
    }

    /** In the background, each query has the whole allowance. */
    Lookups(Door door, Duration allowance, Call call, boolean inBackground) {
        this.door = door;
        this.call = call;
        this.inBackground = inBackground;
        this.allowance = allowance;
        shared = Deadline.after(allowance);
    }

    /** Runs a query, or gives nothing if it is refused or fails. */
    <T> Optional<T> read(String sql, Map<String, List<Binding>> parameters, int rowLimit, Door.Reader<T> reader) {
        return attempt(sql, parameters, rowLimit, (request, errand) -> door.read(request, call, errand, reader));
    }

    /** Whether the planner is known to find a query cheap. */
    boolean costsAtMost(String sql, long most) {
        return attempt(sql, Map.of(), 1, (request, errand) -> door.cost(request, call, errand))
                .filter(cost -> cost.orElse(Long.MAX_VALUE) <= most)
                .isPresent();
    }

    /** Whether the last failure would meet any other lookup too. */
    boolean isHopeless() {
        return ErrorCode.UNAVAILABLE.equals(failure) || ErrorCode.BUDGET_EXCEEDED.equals(failure);
    }

    private <T> Optional<T> attempt(
            String sql, Map<String, List<Binding>> parameters, int rowLimit, BiFunction<Request, Door.Errand, T> work) {
        Duration left = inBackground ? allowance : shared.left();
        if (left.toMillis() < 1 || call.isCancelled()) {
            return Optional.empty();
        }
        Map<String, Object> record = new LinkedHashMap<>();
        try {
            return Optional.of(work.apply(
                    new Request(sql, parameters, rowLimit, left, false), new Door.Errand(record::put, inBackground)));
        } catch (CallException e) {
            failure = e.code();
            record.put("error", e.code().name());
            return Optional.empty();
        } finally {
            Map<String, Object> kept = new LinkedHashMap<>(record);
            kept.keySet().removeIf(field -> !AUDITED.contains(field) && !field.equals("error"));
            records.add(kept);
            call.audit("lookups", records);
        }
    }
}
