package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.echo;
import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.semantic.DeclaredMetrics;
import dev.mcpwarehouse.jdbc.internal.semantic.Definition;
import dev.mcpwarehouse.jdbc.internal.semantic.Formula;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.SavedRequest;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.metric.Metric;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The metrics that one caller may use. A metric is tried when it is first wanted, and is absent unless the guard admits its SQL and that reads
 * no masked column, since its figure would then be wrong. Thread-safe.
 */
public final class Metrics {
    final Dimensions dimensions;

    private final View view;
    private final Map<String, Definition> defined = new LinkedHashMap<>();
    private final List<String> clashes = new ArrayList<>();

    /** Why each metric or saved query that has been tried is absent, or the empty string. */
    private final Map<Definition, String> verdicts = new ConcurrentHashMap<>();

    private final Map<String, String> savedVerdicts = new ConcurrentHashMap<>();

    private Metrics(List<Metric> declared, CatalogOptions options, View view) {
        this.view = view;
        dimensions = new Dimensions(new Fitting(view, options.timeSpine()));
        DeclaredMetrics.of(declared).forEach(metric -> defined.put(metric.name.toLowerCase(Locale.ROOT), metric));
        for (Definition metric : view.semantics().metrics()) {
            if (!metric.about.isPrivate() && defined.putIfAbsent(metric.name, metric) != null) {
                clashes.add("dbt's metric " + metric.name + " is left out. A metric of the server's own has its name.");
            }
        }
    }

    public static Metrics of(List<Metric> declared, CatalogOptions options, View view) {
        return view.derived(Metrics.class, () -> new Metrics(declared, options, view));
    }

    public List<Definition> all() {
        return defined.values().stream()
                .filter(metric -> verdict(metric).isEmpty())
                .toList();
    }

    public Optional<Definition> find(String name) {
        return Optional.ofNullable(defined.get(name.strip().toLowerCase(Locale.ROOT)))
                .filter(metric -> verdict(metric).isEmpty());
    }

    /** The same, with the one answer for a metric that is missing or hidden. */
    public Definition metric(String name) {
        return find(name)
                .orElseThrow(() -> invalid("metrics: there is no metric " + echo(name) + "."
                        + Words.didYouMean(name, all().stream(), metric -> metric.name, metric -> metric.name)
                        + " Call list_metrics to see them."));
    }

    /** dbt's saved queries that this caller may run. */
    public List<SavedRequest> saved() {
        return view.semantics().saved().stream()
                .filter(saved -> verdict(saved).isEmpty())
                .toList();
    }

    SavedRequest saved(String name) {
        return saved().stream()
                .filter(saved -> saved.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> invalid("saved_query: there is no saved query " + echo(name) + "."
                        + Words.didYouMean(name, saved().stream(), SavedRequest::name, SavedRequest::name)
                        + " Call list_metrics to see them."));
    }

    /** The measures of the visible metrics from YAML and Java. */
    List<Measure> declaredMeasures() {
        return defined.values().stream()
                .filter(metric -> metric.formula instanceof Formula.Simple simple
                        && Dimensions.isDeclared(simple.measure())
                        && verdict(metric).isEmpty())
                .map(metric -> metric.measures.get(0))
                .toList();
    }

    /** The names of the dimensions that all of a visible metric's measures have. */
    public List<String> dimensions(Definition metric) {
        return dimensions.names(metric.measures);
    }

    /** The names of the team's own periods. */
    public List<String> customGrains() {
        return dimensions.customGrains();
    }

    /** The period by which a visible metric is shown where a request names none. */
    public Grain usualGrain(Definition metric) {
        return dimensions.usualGrain(metric);
    }

    /** The tables that a visible metric aggregates. */
    public List<TableName> tables(Definition metric) {
        return metric.measures.stream()
                .map(measure ->
                        dimensions.fitting.table(measure.source().table()).name())
                .distinct()
                .toList();
    }

    /** A query that uses all of a metric's own SQL. */
    public String trial(Definition metric) {
        return CompiledQuery.trial(metric, this).bareSql();
    }

    /** What does not fit, for the operator. It may name hidden tables. */
    public List<String> faults() {
        return Stream.of(
                        clashes.stream(),
                        defined.values().stream()
                                .filter(metric -> !verdict(metric).isEmpty())
                                .map(metric -> "The metric " + metric.name + " cannot be used. " + verdict(metric)
                                        + (verdict(metric).startsWith("There is no dimension")
                                                ? " A dimension is absent too where its columns are missing or masked."
                                                : "")),
                        declaredMeasures().stream().flatMap(measure -> dimensions.declared(measure).faults.stream()),
                        view.semantics().saved().stream()
                                .filter(saved -> !verdict(saved).isEmpty())
                                .map(saved ->
                                        "dbt's saved query " + saved.name() + " cannot be used. " + verdict(saved)))
                .flatMap(faults -> faults)
                .toList();
    }

    private String verdict(Definition metric) {
        return verdicts.computeIfAbsent(
                metric,
                same -> judge(() -> {
                    metric.measures.forEach(
                            measure -> dimensions.fitting.table(measure.source().table()));
                    return trial(metric);
                }));
    }

    private String verdict(SavedRequest saved) {
        return savedVerdicts.computeIfAbsent(
                saved.name(),
                same -> judge(() ->
                        CompiledQuery.of(MetricQuery.by(List.of()), saved, this).bareSql()));
    }

    private String judge(Supplier<String> compiler) {
        try {
            String sql = compiler.get();
            return view.account(sql)
                    .map(account -> account.columns().stream()
                            .filter(read -> read.mask().isPresent())
                            .findFirst()
                            .map(read ->
                                    "It reads the masked column " + read.name().column() + ".")
                            .orElse(""))
                    .orElseGet(() -> view.refusal(sql)
                            .orElse("The guard refuses its SQL.")
                            .lines()
                            .findFirst()
                            .orElseThrow());
        } catch (IllegalArgumentException | CallException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
