package dev.mcpwarehouse.jdbc.internal.run;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.Estimate;
import dev.mcpwarehouse.jdbc.query.Limits;
import dev.mcpwarehouse.jdbc.query.QueryErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/** Holds an estimate against the limits. An estimate counts every tenant's rows, so a filtered caller never reads it. */
final class Ceilings {
    private static final String ADVICE =
            " Filter on a date or a key, join fewer tables, or read a smaller, pre-aggregated table.";

    private final Limits limits;
    private final Estimate estimate;
    private final boolean secret;

    Ceilings(Limits limits, Estimate estimate, boolean secret) {
        this.limits = limits;
        this.estimate = estimate;
        this.secret = secret;
    }

    /** Refuses, then asks, then charges, so that a call which takes two rounds pays once. */
    void enforce(Verdict.Admitted query, Call call, boolean mayAsk) {
        refusal().ifPresent(why -> {
            throw new CallException(QueryErrors.TOO_EXPENSIVE, why);
        });
        if (needsConsent() && !mayAsk) {
            throw new CallException(ErrorCode.NOT_CONFIRMED, "A person would have to agree.");
        }
        if (needsConsent()) {
            call.confirm(
                    "Run this query? "
                            + excess(
                                    "scan",
                                    estimate.scanBytes(),
                                    limits.confirmScanBytes().orElseThrow(),
                                    Words::bytes)
                            + "\n\n" + Cells.visible(query.source()),
                    query.sql() + query.bindings());
        }
        if (call.isBudgeted(Limits.SCANNED_BYTES)) {
            call.charge(
                    Limits.SCANNED_BYTES,
                    estimate.scanBytes()
                            .orElseThrow(() -> new CallException(QueryErrors.TOO_EXPENSIVE, unknown("scan") + ADVICE)));
        }
    }

    OptionalLong openCost() {
        return secret ? OptionalLong.empty() : estimate.cost();
    }

    /** What {@code explain_sql} answers. */
    String describe() {
        List<String> lines = new ArrayList<>();
        line("scan", estimate.scanBytes(), limits.maxScanBytes(), Words::bytes).ifPresent(lines::add);
        line("cost", estimate.cost(), limits.maxCost(), Long::toString).ifPresent(lines::add);
        lines.add(
                refusal().isPresent()
                        ? "It would be refused as too expensive." + ADVICE
                        : needsConsent()
                                ? "It would run once a person agrees, since it scans more than "
                                        + Words.bytes(limits.confirmScanBytes().orElseThrow()) + "."
                                : "It would run, with the default row limit.");
        return String.join("\n", lines);
    }

    private Optional<String> line(String what, OptionalLong figure, OptionalLong limit, LongFunction<String> shown) {
        String ceiling =
                limit.isPresent() ? "The limit on " + what + " is " + shown.apply(limit.getAsLong()) + "." : "";
        String estimated = figure.isPresent() && !secret
                ? "Estimated " + what + ": " + shown.apply(figure.getAsLong()) + ". "
                : "";
        return Optional.of((estimated + ceiling).strip()).filter(text -> !text.isEmpty());
    }

    private Optional<String> refusal() {
        if (passes(estimate.scanBytes(), limits.maxScanBytes())) {
            return Optional.of(
                    excess("scan", estimate.scanBytes(), limits.maxScanBytes().getAsLong(), Words::bytes) + ADVICE);
        }
        return passes(estimate.cost(), limits.maxCost())
                ? Optional.of(excess("cost", estimate.cost(), limits.maxCost().getAsLong(), Long::toString) + ADVICE)
                : Optional.empty();
    }

    private boolean needsConsent() {
        return passes(estimate.scanBytes(), limits.confirmScanBytes());
    }

    /** A figure that is unknown passes any limit. */
    private static boolean passes(OptionalLong figure, OptionalLong limit) {
        return limit.isPresent() && figure.orElse(Long.MAX_VALUE) > limit.getAsLong();
    }

    private String excess(String what, OptionalLong figure, long limit, LongFunction<String> shown) {
        return figure.isEmpty()
                ? unknown(what)
                : "The query's estimated " + what + (secret ? "" : ", " + shown.apply(figure.getAsLong()) + ",")
                        + " is above the limit of " + shown.apply(limit) + ".";
    }

    private static String unknown(String what) {
        return "The database has no estimate of this query's " + what
                + "; a table may lack statistics, or lie on another server.";
    }
}
