package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.Account;
import dev.mcpwarehouse.guard.verdict.RefusalCode;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.ForeignKey;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticLayer;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import dev.mcpwarehouse.jdbc.query.QueryErrors;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalog as one caller may see it. Listings, descriptions, completions and hints read only this, so a hidden table
 * answers exactly as a missing one does.
 */
public final class View {
    private static final int LONGEST_ECHO = 200;

    private final Catalog catalog;
    private final List<String> defaultSchema;
    private final Map<String, List<Table>> byLowerCaseName;

    private final Catalog whole;
    private final Supplier<View> widest;
    private final Guard guard;
    private final Grants grants;
    private final Set<ForeignKey> doubtful;
    private final SemanticLayer semantics;
    private final Map<Class<?>, AtomicReference<@Nullable Object>> derived = new ConcurrentHashMap<>();

    View(
            Catalog whole,
            Guard guard,
            Grants grants,
            boolean databaseFilters,
            Set<ForeignKey> doubtful,
            SemanticLayer semantics,
            Supplier<View> widest) {
        this.semantics = semantics;
        this.widest = widest;
        this.whole = whole;
        this.guard = guard;
        this.grants = grants;
        this.doubtful = doubtful;
        catalog = Narrowing.of(whole, guard, grants, databaseFilters);
        defaultSchema = guard.defaultSchema();
        byLowerCaseName = byName(catalog);
    }

    public Catalog catalog() {
        return catalog;
    }

    /** All of dbt's metrics, of which this caller may see only some. */
    public SemanticLayer semantics() {
        return semantics;
    }

    /** The view of a caller with every scope. An operator's names are read there, so that they mean the same to everyone. */
    public View widest() {
        return widest.get();
    }

    /** Something that follows from this view alone, such as its search index. It is made once, at its first use. */
    public <T> T derived(Class<T> type, Supplier<T> maker) {
        AtomicReference<@Nullable Object> slot = derived.computeIfAbsent(type, unknown -> new AtomicReference<>());
        synchronized (slot) {
            if (slot.get() == null) {
                slot.set(maker.get());
            }
            return type.cast(requireNonNull(slot.get()));
        }
    }

    /** Whether a join is known to match at most one row. A part of a primary key is known not to. */
    public boolean isManyToOne(ForeignKey key) {
        List<String> primary = whole.find(key.target()).orElseThrow().primaryKey();
        return !doubtful.contains(key)
                && !(primary.size() > key.targetColumns().size() && primary.containsAll(key.targetColumns()));
    }

    /** Whether the caller is kept from the true values of a column, named in any case. */
    public boolean masks(TableName table, String column) {
        return whole.find(table)
                .flatMap(stored -> stored.column(column))
                .flatMap(stored -> guard.access(table, grants).flatMap(access -> access.mask(stored.name())))
                .isPresent();
    }

    /** What a query reads, if these scopes may run it, whatever the claims. */
    public Optional<Account> account(String sql) {
        return guard.account(sql, grants);
    }

    /** The tables of a query, if these scopes may run it, whatever the claims. */
    public Optional<List<TableName>> tables(String sql) {
        return account(sql)
                .map(account -> account.columns().stream()
                        .map(read -> read.name().table())
                        .distinct()
                        .toList());
    }

    /** Why the guard refuses a query to these scopes, whatever the claims. */
    public Optional<String> refusal(String sql) {
        return guard.check(sql, grants, 1) instanceof Verdict.Refused refused && refused.code() != RefusalCode.FORBIDDEN
                ? Optional.of(refused.message())
                : Optional.empty();
    }

    /** The visible tables that a dotted name in prose could mean, with or without a column at its end. */
    public Stream<TableName> mentioned(String dotted) {
        TypedName name = TypedName.parse(dotted);
        return (name.isQualified() ? Stream.of(name, name.withoutLast()) : Stream.of(name))
                .flatMap(each -> namesakes(byLowerCaseName, each))
                .map(Table::name);
    }

    /** Whether a dotted name in prose holds that of a hidden table, or of a hidden column after its table's. */
    public boolean hides(String dotted) {
        Map<String, List<Table>> all = derived(Everything.class, () -> new Everything(byName(whole))).byName;
        List<String> parts = List.of(dotted.split("\\.", -1));
        // A first part that is a visible schema names no table.
        int first = parts.size() > 1
                        && mentioned(parts.get(0) + "." + parts.get(1))
                                .findAny()
                                .isPresent()
                        && mentioned(parts.get(0)).findAny().isEmpty()
                ? 1
                : 0;
        for (int i = first; i < parts.size(); i++) {
            TypedName name = TypedName.parse(i == 0 ? parts.get(0) : parts.get(i - 1) + "." + parts.get(i));
            List<Table> seen = namesakes(byLowerCaseName, name).toList();
            String column = i + 1 < parts.size() ? parts.get(i + 1) : "";
            if (seen.isEmpty()
                    ? namesakes(all, name).findAny().isPresent()
                    : seen.stream().anyMatch(table -> table.column(column).isEmpty() && masks(table.name(), column))) {
                return true;
            }
        }
        return false;
    }

    private record Everything(Map<String, List<Table>> byName) {}

    private static Stream<Table> namesakes(Map<String, List<Table>> tables, TypedName name) {
        return tables.getOrDefault(lowerCase(name.last()), List.of()).stream()
                .filter(table ->
                        name.fits(table.name(), (part, stored) -> part.text().equalsIgnoreCase(stored)));
    }

    private static Map<String, List<Table>> byName(Catalog catalog) {
        return catalog.tables().stream()
                .collect(Collectors.groupingBy(table -> lowerCase(table.name().table())));
    }

    /**
     * The table that a person or a model means by this name, qualified or not. The name is read first as a query would
     * read it, and then in any case and any schema, and last with its dots as part of the table's own name.
     *
     * @throws CallException when several tables fit equally well
     */
    public Optional<Table> find(String typed) {
        return TypedName.parse(typed)
                .readings()
                .flatMap(name -> find(name, typed).stream())
                .findFirst();
    }

    private Optional<Table> find(TypedName name, String typed) {
        List<Table> fits = namesakes(byLowerCaseName, name).toList();
        fits = prefer(fits, table -> defaultSchema.equals(table.name().schemaParts()) || name.isQualified());
        fits = prefer(
                fits,
                table -> name.fits(
                        table.name(),
                        (part, stored) -> part.stored(catalog.dialect()).equals(stored)));
        fits = prefer(
                fits,
                table -> name.fits(table.name(), (part, stored) -> part.text().equals(stored)));
        if (fits.size() > 1) {
            throw new CallException(
                    ErrorCode.INVALID_ARGUMENT,
                    "table: " + Cells.line(typed, LONGEST_ECHO) + " fits "
                            + Words.count(fits.size(), "table") + ". Name one in full, such as "
                            + fits.stream().limit(5).map(this::sqlName).collect(joining(" or ")) + ".");
        }
        return fits.stream().findFirst();
    }

    private static List<Table> prefer(List<Table> tables, Predicate<Table> better) {
        List<Table> best = tables.stream().filter(better).toList();
        return best.isEmpty() ? tables : best;
    }

    /** The one answer for a table that is missing or hidden. */
    public CallException unknownTable(String typed) {
        String near = Words.didYouMean(
                TypedName.parse(typed).last(),
                catalog.withoutPartitions(),
                table -> table.name().table(),
                this::sqlName);
        return new CallException(
                QueryErrors.UNKNOWN_TABLE,
                "There is no table " + Cells.line(typed, LONGEST_ECHO) + " that you can read."
                        + (near.isEmpty() ? " Find it with search_tables or list_tables." : near));
    }

    /** A sentence that offers the columns of these tables nearest to the typed one, or the empty string. */
    public String nearColumns(String typed, List<TableName> tables) {
        Stream<Column> columns =
                tables.stream().flatMap(name -> catalog.find(name).stream()).flatMap(table -> table.columns().stream());
        return Words.didYouMean(
                typed, columns, Column::name, column -> catalog.dialect().quote(column.name()));
    }

    private String sqlName(Table table) {
        return table.name().toSql(catalog.dialect());
    }

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
