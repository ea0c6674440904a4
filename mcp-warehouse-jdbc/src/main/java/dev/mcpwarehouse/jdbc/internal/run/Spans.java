package dev.mcpwarehouse.jdbc.internal.run;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.engine.Engine;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Scope;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spans and durations for the guard and for queries, the latter by OpenTelemetry's conventions for databases. A query's text may hold
 * any value, so it stays in the audit log, which has the trace's id.
 */
final class Spans {
    private static final String SCOPE = "dev.mcpwarehouse";
    private static final List<Double> BUCKETS = List.of(0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1.0, 5.0, 10.0);
    private static final Map<String, String> SYSTEMS =
            Map.of("h2", "h2database", "bigquery", "gcp.bigquery", "redshift", "aws.redshift");
    private static final int LONGEST_SUMMARY = 255;

    private Spans() {}

    static Verdict guard(Call call, Supplier<Verdict> check) {
        OpenTelemetry telemetry = call.telemetry().orElse(null);
        if (telemetry == null) {
            return check.get();
        }
        long start = System.nanoTime();
        Span span = telemetry.getTracer(SCOPE).spanBuilder("guard").startSpan();
        try {
            Verdict verdict = check.get();
            Attributes outcome = Attributes.builder()
                    .put(
                            "mcp_warehouse.verdict",
                            verdict instanceof Verdict.Refused refused
                                    ? refused.code().name()
                                    : "ADMITTED")
                    .build();
            span.setAllAttributes(outcome);
            histogram(telemetry, "mcp_warehouse.guard.duration").record((System.nanoTime() - start) / 1e9, outcome);
            return verdict;
        } finally {
            span.end();
        }
    }

    /** The last argument gives the database's own error, once the work has failed. */
    static <T> T query(
            Call call,
            Engine engine,
            String operation,
            List<TableName> tables,
            Supplier<T> work,
            Supplier<@Nullable SQLException> error) {
        OpenTelemetry telemetry = call.telemetry().orElse(null);
        if (telemetry == null) {
            return work.get();
        }
        String summary = operation;
        for (TableName table : tables) {
            summary += summary.length() + table.toString().length() < LONGEST_SUMMARY ? " " + table : "";
        }
        String system = engine.name().toLowerCase(Locale.ROOT);
        Attributes outcome = Attributes.builder()
                .put("db.system.name", SYSTEMS.getOrDefault(system, system))
                .put("db.operation.name", operation)
                .putAll(namespace(tables))
                .build();
        long start = System.nanoTime();
        Span span = telemetry
                .getTracer(SCOPE)
                .spanBuilder(summary)
                .setSpanKind(SpanKind.CLIENT)
                .setAttribute("db.query.summary", summary)
                .startSpan();
        try (Scope ignored = span.makeCurrent()) {
            return work.get();
        } catch (RuntimeException e) {
            outcome = outcome.toBuilder()
                    .putAll(status(error.get()))
                    .put(
                            "error.type",
                            e instanceof CallException failure
                                    ? failure.code().name()
                                    : e.getClass().getName())
                    .build();
            span.setStatus(StatusCode.ERROR);
            throw e;
        } finally {
            span.setAllAttributes(outcome).end();
            histogram(telemetry, "db.client.operation.duration").record((System.nanoTime() - start) / 1e9, outcome);
        }
    }

    /** The conventions join a name's levels with a bar. A query of several schemas has no one namespace. */
    private static Attributes namespace(List<TableName> tables) {
        List<String> schemas = tables.stream()
                .map(table -> String.join("|", table.schemaParts()))
                .distinct()
                .toList();
        return schemas.size() == 1
                ? Attributes.builder().put("db.namespace", schemas.get(0)).build()
                : Attributes.empty();
    }

    /** PostgreSQL has only the SQLSTATE. The others' own number says more. */
    private static Attributes status(@Nullable SQLException error) {
        String code = error == null
                ? null
                : error.getErrorCode() == 0 ? error.getSQLState() : String.valueOf(error.getErrorCode());
        return code == null
                ? Attributes.empty()
                : Attributes.builder().put("db.response.status_code", code).build();
    }

    /** A meter gives the instrument that it has of that name. */
    private static DoubleHistogram histogram(OpenTelemetry telemetry, String name) {
        return telemetry
                .getMeter(SCOPE)
                .histogramBuilder(name)
                .setUnit("s")
                .setExplicitBucketBoundariesAdvice(BUCKETS)
                .build();
    }
}
