package dev.mcpwarehouse.jdbc.internal.answer;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.verdict.ValueKind;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.Column;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.internal.connect.Threads;
import dev.mcpwarehouse.jdbc.internal.run.Door;
import dev.mcpwarehouse.jdbc.internal.run.Request;
import dev.mcpwarehouse.jdbc.internal.run.Rights;
import dev.mcpwarehouse.jdbc.internal.search.ValueTerms;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Samples of tables' first rows, as the caller sees them: read at once for a description, and in the background for search. */
public final class Samples implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Samples.class);
    private static final int MOST_COLUMNS = 40;
    private static final int MOST_TABLES = 200;
    private static final int TABLES_IN_RECORD = 10;
    private static final int MOST_WAITING = 16;
    private static final Pattern NOT_A_CATEGORY = Pattern.compile(
            "(?i).*(json|xml|blob|binary|bytes|array|struct|map|row|variant|object|geo|time|interval|vector|\\[]).*");

    /** Marks that the first tables of a catalog have been gone through. */
    private record Sweep() {}

    private final Door door;
    private final Rights rights;
    private final Kept kept;
    private final Limits limits;
    private final Dialect dialect;
    private final boolean isMetered;
    private final Set<List<Object>> busy = ConcurrentHashMap.newKeySet();
    private final ExecutorService background = new ThreadPoolExecutor(
            0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(MOST_WAITING), Threads.named("samples"));

    Samples(Door door, Rights rights, Kept kept, Limits limits, Engine engine) {
        this.door = door;
        this.rights = rights;
        this.kept = kept;
        this.limits = limits;
        dialect = engine.dialect();
        isMetered = !engine.mayBePinged();
    }

    /** The values of the columns that hold categories. A description does not depend on them, so a query that is refused or fails gives none. */
    public Map<String, List<String>> categories(Table table, int offset, Call call) {
        Kept.Key key = key(rights.of(call.caller()), table, offset);
        if (key.columns().isEmpty()) {
            return Map.of();
        }
        try {
            Sample sample = kept.get(key, Sample.class)
                    .filter(known -> !known.values().isEmpty())
                    .orElseGet(() -> {
                        Sample read = door.read(
                                new Request(sql(key), null, Sample.ROWS, limits.timeout(), false),
                                call,
                                rows -> Sample.read(rows, key.table(), key.columns()));
                        kept.put(key, read, read.texts());
                        return read;
                    });
            Map<String, List<String>> categories = new HashMap<>(sample.values());
            categories.keySet().retainAll(sample.categories());
            return categories;
        } catch (CallException e) {
            call.audit("samples", e.code().name());
            return Map.of();
        }
    }

    /** The values that have been read for callers with these rights. Some may be of columns that the catalog has since lost or masked. */
    public List<ValueTerms> terms(Caller caller) {
        return kept.all(rights.of(caller), Sample.class).stream()
                .map(Sample::terms)
                .toList();
    }

    /** Starts to read a search's hits, and then the catalog's first tables, unless each query costs money or budget. */
    public void readSoon(List<Table> hits, Catalog catalog, Call call) {
        List<Object> held = rights.of(call.caller());
        Kept.Key sweep = new Kept.Key(held, Sweep.class, TableName.of("all", "all"), List.of());
        boolean sweeps = !isMetered
                && !call.isBudgeted(Limits.SCANNED_BYTES)
                && kept.get(sweep, Sweep.class).isEmpty();
        if ((!sweeps && unread(held, hits.stream()).isEmpty()) || !busy.add(held)) {
            return;
        }
        try {
            background.execute(() -> {
                try {
                    Stream<Table> others = sweeps ? catalog.withoutPartitions().limit(MOST_TABLES) : Stream.empty();
                    if (read(unread(held, Stream.concat(hits.stream(), others)), call) && sweeps) {
                        kept.put(sweep, new Sweep(), Stream.empty());
                    }
                } catch (CallException e) {
                    LOG.debug("Values for search could not be read: {}", e.getMessage());
                } finally {
                    busy.remove(held);
                }
            });
        } catch (RejectedExecutionException full) {
            busy.remove(held);
        }
    }

    private List<Kept.Key> unread(List<Object> held, Stream<Table> tables) {
        return tables.map(table -> key(held, table, 0))
                .distinct()
                .filter(key ->
                        !key.columns().isEmpty() && kept.get(key, Sample.class).isEmpty())
                .toList();
    }

    /** Keeps what it reads once that is on record. Returns whether it came to the end. */
    private boolean read(List<Kept.Key> keys, Call origin) {
        for (int start = 0; start < keys.size(); start += TABLES_IN_RECORD) {
            List<Kept.Key> some = keys.subList(start, Math.min(keys.size(), start + TABLES_IN_RECORD));
            if (background.isShutdown()) {
                return false;
            }
            Map<Kept.Key, Sample> samples = origin.followUp("samples", call -> {
                Lookups lookups = new Lookups(door, limits, call, true);
                Map<Kept.Key, Sample> read = new LinkedHashMap<>();
                for (Kept.Key key : some) {
                    Optional<Sample> sample = lookups.read(
                            sql(key), Map.of(), Sample.ROWS, rows -> Sample.read(rows, key.table(), key.columns()));
                    if (lookups.isHopeless() || background.isShutdown()) {
                        break;
                    }
                    read.put(key, sample.orElseGet(() -> Sample.none(key.table())));
                }
                return read;
            });
            samples.forEach((key, sample) -> kept.put(key, sample, sample.texts()));
            if (samples.size() < some.size()) {
                return false;
            }
        }
        return true;
    }

    private static Kept.Key key(List<Object> held, Table table, int offset) {
        return new Kept.Key(
                held,
                Sample.class,
                table.name(),
                table.columns().stream()
                        .skip(offset)
                        .filter(column ->
                                column.values().isEmpty() && isCategory(column.type()) && ColumnValues.mayShow(column))
                        .map(Column::name)
                        .limit(MOST_COLUMNS)
                        .toList());
    }

    private String sql(Kept.Key key) {
        return key.columns().stream()
                .map(dialect::quote)
                .collect(joining(", ", "SELECT ", " FROM " + key.table().toSql(dialect) + " LIMIT " + Sample.ROWS));
    }

    private static boolean isCategory(String type) {
        ValueKind kind = ValueKind.of(type);
        return kind == ValueKind.TEXT
                || (kind == ValueKind.OTHER && !NOT_A_CATEGORY.matcher(type).matches());
    }

    @Override
    public void close() {
        background.shutdown();
    }
}
