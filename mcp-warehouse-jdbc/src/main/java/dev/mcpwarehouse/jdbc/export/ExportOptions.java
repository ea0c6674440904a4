package dev.mcpwarehouse.jdbc.export;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where exports go, and their own limits. Immutable. Each method throws {@link IllegalArgumentException} for a value outside its range. */
public final class ExportOptions {
    private final ExportStore store;
    private final int maxRows;
    private final Duration keep;
    private final Duration timeout;
    private final @Nullable Duration signedLinks;

    private ExportOptions(
            ExportStore store, int maxRows, Duration keep, Duration timeout, @Nullable Duration signedLinks) {
        this.signedLinks = signedLinks;
        if (maxRows < 1 || maxRows > 1_000_000_000) {
            throw new IllegalArgumentException("An export's maximum row count must be between 1 and 1000000000.");
        }
        if (keep.toSeconds() < 1
                || keep.toDays() > 365
                || timeout.toMillis() < 1
                || timeout.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("An export is kept from 1s to 365d, and may take from 1ms to 24h.");
        }
        this.store = requireNonNull(store, "store");
        this.maxRows = maxRows;
        this.keep = keep;
        this.timeout = timeout;
    }

    /** Exports of up to a million rows, which may take five minutes and are kept for an hour. */
    public static ExportOptions to(ExportStore store) {
        return new ExportOptions(store, 1_000_000, Duration.ofHours(1), Duration.ofMinutes(5), null);
    }

    /** The same with another most rows in one export. */
    public ExportOptions withMaxRows(int maxRows) {
        return new ExportOptions(store, maxRows, keep, timeout, signedLinks);
    }

    /** The same with another time for which a finished export can be read. */
    public ExportOptions withKeep(Duration keep) {
        return new ExportOptions(store, maxRows, keep, timeout, signedLinks);
    }

    /** The same with another time for running the query and writing its rows. */
    public ExportOptions withTimeout(Duration timeout) {
        return new ExportOptions(store, maxRows, keep, timeout, signedLinks);
    }

    /** The same, and over HTTP each export has a link that a browser can open without a token, for this long. Whoever holds it can download the export. */
    public ExportOptions withSignedLinks(Duration lifetime) {
        if (lifetime.toSeconds() < 1 || lifetime.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("A signed link lives from 1s to 24h.");
        }
        return new ExportOptions(store, maxRows, keep, timeout, lifetime);
    }

    /** How long a signed link lives, if there are any. */
    public Optional<Duration> signedLinks() {
        return Optional.ofNullable(signedLinks);
    }

    /** Where the files are kept. */
    public ExportStore store() {
        return store;
    }

    /** The most rows in one export. */
    public int maxRows() {
        return maxRows;
    }

    /** How long a finished export can be read. */
    public Duration keep() {
        return keep;
    }

    /** The time for running the query and writing its rows. */
    public Duration timeout() {
        return timeout;
    }
}
