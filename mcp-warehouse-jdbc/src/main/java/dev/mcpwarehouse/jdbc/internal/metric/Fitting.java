package dev.mcpwarehouse.jdbc.internal.metric;

import static dev.mcpwarehouse.jdbc.internal.metric.Refusals.invalid;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Idiom;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.catalog.TypedName;
import dev.mcpwarehouse.jdbc.internal.catalog.View;
import dev.mcpwarehouse.jdbc.internal.semantic.Grain;
import dev.mcpwarehouse.jdbc.internal.semantic.Relation;
import dev.mcpwarehouse.jdbc.internal.semantic.Spine;
import dev.mcpwarehouse.jdbc.internal.semantic.TimeCut;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the tables and expressions that definitions name against one caller's catalog. Thread-safe. */
final class Fitting {
    private static final Pattern ONE_NAME = Pattern.compile("[A-Za-z_]\\w*|\"[^\"]+\"|`[^`]+`");

    final View view;
    final Dialect dialect;
    final TimeSql times;
    private final List<Spine> spines;
    private final Map<Relation, Optional<Table>> tables = new ConcurrentHashMap<>();
    private final Map<Use, Optional<Attribute>> attributes = new ConcurrentHashMap<>();

    private record Use(Relation table, String sql, @Nullable Grain grain) {}

    /** The last argument is the operator's own spine, as {@code table.column}. */
    Fitting(View view, Optional<String> ownSpine) {
        this.view = view;
        dialect = view.catalog().dialect();
        times = new TimeSql(dialect);
        spines = Stream.concat(
                        ownSpine
                                .map(TypedName::parse)
                                .map(name -> new Spine(
                                        new Relation("", name.withoutLast().toString()), name.last(), Grain.DAY))
                                .stream(),
                        view.semantics().spines().stream())
                .sorted(Comparator.comparing(Spine::grain).reversed())
                .toList();
    }

    /** An operator's SQL may end in a comment. */
    static String closed(String sql) {
        return sql.contains("--") || sql.contains("#") || sql.contains("//") ? sql + "\n" : sql;
    }

    /** An operator's name is read as a caller with every scope would read it, so that it means the same to everyone. */
    Optional<Table> find(Relation relation) {
        return tables.computeIfAbsent(
                relation,
                same -> view.widest()
                        .find(typed(relation))
                        .flatMap(table -> view.catalog().find(table.name())));
    }

    /** The same, with an {@link IllegalArgumentException} that is for the operator. */
    Table table(Relation relation) {
        return find(relation)
                .orElseThrow(() -> new IllegalArgumentException(
                        "There is no table " + typed(relation) + " that the policy allows."));
    }

    String name(Relation relation) {
        return table(relation).name().toSql(dialect);
    }

    private String typed(Relation relation) {
        return relation.typed(dialect.has(Syntax.CATALOGS));
    }

    /** An expression of dbt's, with a column's bare name spelled as this database needs it. */
    String sql(Relation relation, String expression) {
        return column(table(relation), expression)
                .map(column -> dialect.quote(column.name()))
                .orElseGet(() -> closed(expression));
    }

    private static Optional<Column> column(Table table, String expression) {
        return ONE_NAME.matcher(expression).matches()
                ? table.column(TypedName.parse(expression).last())
                : Optional.empty();
    }

    /** An expression over a table, if the caller can read it. Of masked columns, only one that keeps rows apart will do, and only alone. */
    Optional<Attribute> attribute(Relation relation, String expression, @Nullable Grain grain) {
        return attributes.computeIfAbsent(
                new Use(relation, expression, grain),
                use -> find(relation).flatMap(table -> {
                    Optional<Column> column = column(table, expression);
                    if (column.isPresent()) {
                        return column.filter(each -> each.mask().isEmpty() || (grain == null && keepsRowsApart(each)))
                                .map(each -> attribute(each, "", grain));
                    }
                    String sql = "(" + closed(expression) + ")";
                    return view.account(
                                    "SELECT " + sql + " FROM " + table.name().toSql(dialect))
                            .filter(account -> account.columns().stream()
                                    .allMatch(read -> read.mask().isEmpty()))
                            .map(account -> typed(sql, ValueKind.OTHER, grain, null));
                }));
    }

    Attribute attribute(Column column, String qualifier, @Nullable Grain grain) {
        return typed(
                qualifier + dialect.quote(column.name()),
                ValueKind.of(column.type()),
                grain,
                column.mask().orElse(null));
    }

    private Attribute typed(String sql, ValueKind kind, @Nullable Grain grain, Mask.@Nullable Kind mask) {
        return grain == null || kind == ValueKind.TIMESTAMP || kind == TimeSql.kind(grain)
                ? new Attribute(null, sql, kind, grain, mask)
                : new Attribute(
                        null,
                        dialect.spell(grain.isFinerThan(Grain.DAY) ? Idiom.TIMESTAMP : Idiom.DAY, sql),
                        TimeSql.kind(grain),
                        grain,
                        mask);
    }

    static boolean keepsRowsApart(Column column) {
        return column.mask()
                .map(mask -> mask == Mask.Kind.EXPRESSION || mask == Mask.Kind.HASH)
                .orElse(true);
    }

    /** The coarsest readable spine that has a row for each period of a grain. */
    Calendar calendar(Grain grain) {
        return spines.stream()
                .filter(spine -> !grain.isFinerThan(spine.grain()))
                .flatMap(spine -> attribute(spine.table(), spine.column(), spine.grain())
                        .map(time -> new Calendar(name(spine.table()), time, grain, null))
                        .stream())
                .findFirst()
                .orElseThrow(() -> invalid("This needs a time spine, a table with a row for each "
                        + grain.orFiner(Grain.DAY).suffix()
                        + ", and the policy allows none. dbt or catalog.time_spine names it."));
    }

    Optional<Calendar> calendar(TimeCut.Custom custom) {
        Spine spine = custom.spine();
        return attribute(spine.table(), spine.column(), spine.grain())
                .flatMap(time -> attribute(spine.table(), custom.column(), null)
                        .filter(period -> period.mask() == null)
                        .map(period -> new Calendar(name(spine.table()), time, spine.grain(), period)));
    }
}
