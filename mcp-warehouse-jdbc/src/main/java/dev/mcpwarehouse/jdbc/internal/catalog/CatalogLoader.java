package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.Objects.requireNonNull;

import dev.mcpwarehouse.guard.dialect.Vocabulary;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.catalog.Catalog;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.engine.Engine;
import dev.mcpwarehouse.jdbc.internal.connect.Database;
import dev.mcpwarehouse.jdbc.internal.connect.Deadline;
import dev.mcpwarehouse.jdbc.internal.connect.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes snapshots from the database, the dbt manifest and the declared joins. */
public final class CatalogLoader {
    /** A catalog may take far longer to read than a caller's query may run. */
    public static final Duration TIMEOUT = Duration.ofMinutes(2);

    private static final Logger LOG = LoggerFactory.getLogger(CatalogLoader.class);

    private final Database database;
    private final Engine engine;
    private final Policy policy;
    private final CatalogOptions options;
    private final boolean databaseFilters;
    private volatile Manifest manifest = new Manifest(-1, DbtManifest.EMPTY, List.of());

    private record Manifest(long modified, DbtManifest content, List<String> faults) {}

    private record Stored(Engine engine, String version, List<Table> tables, Ddl ddl) {}

    /** The last argument says whether the database's own row security is in use. */
    public CatalogLoader(
            Database database, Engine engine, Policy policy, CatalogOptions options, boolean databaseFilters) {
        this.database = database;
        this.engine = engine;
        this.policy = policy;
        this.options = options;
        this.databaseFilters = databaseFilters;
    }

    /**
     * Reads the catalog, and returns the snapshot before if nothing has changed.
     *
     * @param proven whether the policy has fitted an earlier catalog, so that a missing column is a change and no typo
     */
    public Snapshot load(@Nullable Snapshot before, boolean proven) throws SQLException {
        Manifest dbt = manifest();
        Optional<Stored> changed = database.run(engine, Deadline.after(TIMEOUT), Origin.LIBRARY, (session, watch) -> {
            Engine adapted = engine.forDatabase(session);
            String version = adapted.catalogVersion(session)
                    .map(own -> own + " " + dbt.modified)
                    .orElse("");
            if (before != null && !version.isEmpty() && version.equals(before.version)) {
                return Optional.empty();
            }
            List<Table> tables = adapted.readTables(session, NeededCatalogs.of(policy, adapted.dialect()));
            boolean judgesViews = !policy.masks().isEmpty()
                    || !policy.rowFilters().isEmpty()
                    || !policy.scopes().isEmpty();
            Ddl ddl = adapted.readDdl(session, tables, judgesViews);
            // A lock may have kept a view's text from us, and no version tells when that ends.
            return Optional.of(new Stored(adapted, ddl.views().containsValue("") ? "" : version, tables, ddl));
        });
        if (changed.isEmpty()) {
            return requireNonNull(before);
        }
        Stored stored = changed.get();
        // Which columns the database's own row security goes by is not known, so under it no enum shows its labels.
        Enrichment enriched = new Enrichment(
                databaseFilters
                        ? stored.tables.stream()
                                .map(table -> Enrichment.withoutValues(table, column -> true))
                                .toList()
                        : stored.tables,
                dbt.content,
                options.joins(),
                this::choosesRows);
        enriched.faults.addAll(dbt.faults);
        Catalog whole = Catalog.of(stored.engine.dialect(), enriched.tables());
        if (before != null
                && before.whole().tables().equals(whole.tables())
                && before.ddl.equals(stored.ddl)
                && Stream.of(Vocabulary.values())
                        .allMatch(list -> before.whole()
                                .dialect()
                                .words(list)
                                .equals(whole.dialect().words(list)))
                && before.doubtful.equals(enriched.doubtful)) {
            before.version = stored.version;
            return before;
        }
        Snapshot snapshot = new Snapshot(stored.engine, whole, stored.ddl, enriched, policy, databaseFilters, proven);
        snapshot.version = stored.version;
        return snapshot;
    }

    /** Whether a filter may choose a caller's rows by a column of this name. */
    private boolean choosesRows(String column) {
        Pattern named = Pattern.compile("(?<![\\w:])" + Pattern.quote(column) + "(?!\\w)", Pattern.CASE_INSENSITIVE);
        return policy.tenant()
                        .filter(tenant -> tenant.column().equalsIgnoreCase(column))
                        .isPresent()
                || policy.rowFilters().values().stream()
                        .anyMatch(filter -> named.matcher(filter.sql()).find());
    }

    /** dbt rewrites the file as it runs, so one that cannot be read leaves the last good one in place. */
    private Manifest manifest() {
        Manifest known = manifest;
        Path file = options.dbtManifest().orElse(null);
        long modified =
                file == null ? 0 : file.toFile().lastModified() + file.toFile().length();
        if (file != null && modified != known.modified) {
            try {
                manifest = new Manifest(modified, DbtManifest.read(file), List.of());
            } catch (IOException e) {
                String fault = file + " cannot be read as a dbt manifest. "
                        + String.valueOf(e.getMessage()).lines().findFirst().orElse("");
                LOG.warn("{}", fault);
                manifest = new Manifest(modified, known.content, List.of(fault));
            }
        }
        return manifest;
    }
}
