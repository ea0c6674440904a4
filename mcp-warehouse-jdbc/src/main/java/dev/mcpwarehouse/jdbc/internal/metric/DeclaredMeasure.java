package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.echo;
import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.guard.SqlText;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.TypedName;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Measure;
import dev.mcpwarehouse.jdbc.internal.semantic.Relation;
import dev.mcpwarehouse.jdbc.internal.semantic.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An aggregate from YAML or Java, fitted to its table. Its dimensions are the columns that it lists, which foreign keys lead to. */
final class DeclaredMeasure {
    /**
     * A column to group or filter by.
     *
     * @param name as the metric declares it
     */
    record Dimension(String name, TableName table, Column column, Attribute attribute) {
        /** Whether a caller's name for a dimension is this one's, with or without its table and schema. */
        boolean isCalled(String typed) {
            String full = "." + table + "." + column.name();
            String end = "." + typed.strip().replace("\"", "").replace("`", "");
            return full.toLowerCase(Locale.ROOT).endsWith(end.toLowerCase(Locale.ROOT));
        }
    }

    final List<Dimension> dimensions = new ArrayList<>();
    final @Nullable Attribute clock;

    /** Why each declared dimension that is not among the others cannot be used. This is for the operator. */
    final List<String> faults = new ArrayList<>();

    private final Fitting fitting;
    private final String metric;
    private final Table table;

    /** Those faults that this caller may hear, since they can see the column. */
    private final Map<String, String> refusals = new LinkedHashMap<>();

    /** Throws {@link IllegalArgumentException} if this caller cannot use it. */
    DeclaredMeasure(Measure measure, Source.Declared source, Fitting fitting) {
        this.fitting = fitting;
        metric = source.metric();
        table = fitting.table(source.table());
        String total = "SELECT " + Fitting.closed(measure.aggregate().sql()) + " FROM " + fitting.name(source.table())
                + (measure.where() == null ? "" : " WHERE (" + Fitting.closed(measure.where()) + ")");
        Optional<String> time = Optional.ofNullable(measure.time())
                .map(name -> TypedName.parse(name).last());
        time.filter(name -> fitting.view.masks(table.name(), name)).ifPresent(column -> {
            throw new IllegalArgumentException("It reads the masked column " + column + ".");
        });
        fitting.view.refusal(total).ifPresent(why -> {
            throw new IllegalArgumentException(why);
        });
        if (!SqlText.isOneFigure(total, fitting.dialect)) {
            throw new IllegalArgumentException("Its expression must be one aggregate with no alias, like sum(amount).");
        }
        clock = time.map(name -> attribute(column(table, name), null, Grain.DAY))
                .orElse(null);
        source.dimensions().forEach(this::add);
    }

    private void add(String name) {
        TypedName typed = TypedName.parse(name);
        boolean seen = false;
        try {
            Table target = typed.isQualified()
                    ? fitting.table(new Relation("", typed.withoutLast().toString()))
                    : table;
            Column column = column(target, typed.last());
            seen = true;
            List<ForeignKey> path = JoinPaths.between(table.name(), target.name(), fitting.view.widest());
            if (path.stream()
                    .allMatch(key -> fitting.view.catalog().keysTo(key.target()).contains(key))) {
                dimensions.add(new Dimension(name, target.name(), column, attribute(column, hop(path), null)));
            }
        } catch (IllegalArgumentException | CallException e) {
            String fault = "The metric " + metric + " cannot be split by " + name + ": " + e.getMessage();
            faults.add(fault);
            if (seen) {
                refusals.put(name, fault);
            }
        }
    }

    private Attribute.@Nullable Hop hop(List<ForeignKey> path) {
        if (path.isEmpty()) {
            return null;
        }
        ForeignKey key = path.get(path.size() - 1);
        Attribute.Hop before = hop(path.subList(0, path.size() - 1));
        Table from = fitting.view.catalog().find(key.table()).orElseThrow();
        return new Attribute.Hop(
                key.target().toSql(fitting.dialect),
                IntStream.range(0, key.columns().size())
                        .mapToObj(i -> Attribute.Match.equal(
                                attribute(column(from, key.columns().get(i)), before, null),
                                fitting.dialect.quote(key.targetColumns().get(i))))
                        .toList());
    }

    private Attribute attribute(Column column, Attribute.@Nullable Hop hop, @Nullable Grain grain) {
        return fitting.attribute(
                        column, hop == null ? fitting.dialect.quote(table.name().table()) + "." : "", grain)
                .behind(hop);
    }

    private static Column column(Table table, String name) {
        return table.column(name)
                .filter(Fitting::keepsRowsApart)
                .orElseThrow(
                        () -> new IllegalArgumentException(table.name() + " has no readable column " + name + "."));
    }

    boolean has(String name) {
        return dimensions.stream().anyMatch(dimension -> dimension.isCalled(name));
    }

    /** Throws {@link CallException} with what a model should ask instead. */
    Dimension dimension(String name) {
        List<Dimension> fits = dimensions.stream()
                .filter(dimension -> dimension.isCalled(name))
                .toList();
        Optional<Dimension> exact = fits.stream()
                .filter(dimension -> dimension.name.equalsIgnoreCase(name))
                .findFirst();
        if (exact.isPresent() || fits.size() == 1) {
            return exact.orElse(fits.get(0));
        }
        String known = (fits.isEmpty() ? dimensions : fits)
                .stream().map(Dimension::name).collect(joining(", "));
        throw invalid(refusals.entrySet().stream()
                        .filter(refused -> ("." + refused.getKey())
                                .toLowerCase(Locale.ROOT)
                                .endsWith("." + name.toLowerCase(Locale.ROOT)))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse("The metric " + metric + " has "
                                + (fits.isEmpty() ? "no dimension " : "several dimensions like ") + echo(name) + ".")
                + (known.isEmpty() ? "" : " Use one of: " + known + "."));
    }
}
