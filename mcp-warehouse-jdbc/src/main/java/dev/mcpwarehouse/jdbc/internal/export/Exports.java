package dev.mcpwarehouse.jdbc.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.core.call.Call;
import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.jdbc.export.ExportOptions;
import dev.mcpwarehouse.jdbc.export.ExportStore;
import dev.mcpwarehouse.jdbc.internal.answer.Answers;
import dev.mcpwarehouse.jdbc.internal.connect.Threads;
import dev.mcpwarehouse.jdbc.internal.run.Request;
import dev.mcpwarehouse.jdbc.internal.run.Rights;
import dev.mcpwarehouse.jdbc.internal.run.Rows;
import dev.mcpwarehouse.jdbc.internal.text.Cells;
import dev.mcpwarehouse.jdbc.query.QueryErrors;
import dev.mcpwarehouse.jdbc.query.ResultColumn;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes exports and opens them. An export's id holds its expiry and a random part. Its key in the store is a digest of the id and of
 * all that decided which rows the caller got, so for anyone else, or once their rights change, there is no such file.
 */
public final class Exports implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Exports.class);
    private static final Pattern ID = Pattern.compile("([0-9a-f]{9})[0-9a-f]{23}");
    private static final int PREVIEW_ROWS = 5;
    private static final int ROWS_BETWEEN_REPORTS = 10_000;
    /** Each holds a connection for long, and the pool is shared with ordinary queries. */
    private static final int MOST_AT_ONCE = 2;

    private static final int LONGEST_PART = 4 << 20;

    /** A finished export. */
    public record Export(
            String id,
            List<String> columns,
            List<List<@Nullable String>> preview,
            long rows,
            boolean truncated,
            Instant expires) {}

    /** Some whole rows of an export, and the offset of those after them, if there are any. */
    public record Part(String text, OptionalLong next) {}

    private final ExportOptions options;

    private final Semaphore running = new Semaphore(MOST_AT_ONCE, true);
    private final SecureRandom random = new SecureRandom();
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(Threads.named("exports"));

    public Exports(ExportOptions options) {
        this.options = options;

        Future<?> unused = sweeper.scheduleWithFixedDelay(
                this::sweep, 0, Math.min(60, options.keep().toSeconds()), TimeUnit.SECONDS);
    }

    public ExportOptions options() {
        return options;
    }

    public Answers.Answer<Export> create(String sql, Duration timeout, Answers answers, Rights rights, Call call) {
        // Taken before the query runs, so that rules which change meanwhile cannot vouch for its rows.
        List<Object> held = rights.of(call.caller());
        if (!running.tryAcquire()) {
            throw new CallException(
                    ErrorCode.UNAVAILABLE, MOST_AT_ONCE + " exports are running already. Try again shortly.");
        }
        try {
            sweep();
            return answers.read(new Request(sql, null, options.maxRows(), timeout, true), call, rows -> {
                try (ExportStore.Draft draft =
                        options.store().create(Instant.now().plus(timeout).plusSeconds(60))) {
                    return write(rows, draft, held, call);
                } catch (IOException e) {
                    throw failure(e);
                } catch (UncheckedIOException e) {
                    throw failure(requireNonNull(e.getCause()));
                }
            });
        } finally {
            running.release();
        }
    }

    private Export write(Rows rows, ExportStore.Draft draft, List<Object> rights, Call call)
            throws SQLException, IOException {
        List<String> columns = rows.columns().stream().map(ResultColumn::name).toList();
        List<List<@Nullable String>> preview = new ArrayList<>();
        CsvFile csv = new CsvFile(draft.out());
        csv.add(columns);
        long count = 0;
        boolean more;
        while ((more = rows.next()) && count < options.maxRows()) {
            List<@Nullable String> row = rows.values();
            csv.add(row);
            if (count++ < PREVIEW_ROWS) {
                preview.add(row.stream()
                        .map(cell -> cell == null ? null : Cells.cut(cell, 100))
                        .toList());
            }
            if (count % ROWS_BETWEEN_REPORTS == 0) {
                call.progress((double) count, 0, count + " rows written");
            }
        }
        csv.flush();
        Instant expires =
                Instant.ofEpochSecond(Instant.now().plus(options.keep()).getEpochSecond() + 1);
        byte[] secret = new byte[12];
        random.nextBytes(secret);
        String id = HexFormat.of().toHexDigits(expires.getEpochSecond()).substring(7)
                + HexFormat.of().formatHex(secret).substring(1);
        draft.commit(key(id, call.caller(), rights), expires);
        return new Export(id, columns, preview, count, more, expires);
    }

    /** The file from a byte on. */
    public InputStream open(String id, Caller caller, Rights rights, long offset) {
        Matcher parts = ID.matcher(id);
        Instant expires = Instant.ofEpochSecond(parts.matches() ? Long.parseLong(parts.group(1), 16) : 0);
        try {
            Optional<InputStream> file = Optional.empty();
            for (List<Object> held : Stream.concat(Stream.of(rights.of(caller)), rights.withoutPolicy(caller).stream())
                    .toList()) {
                if (file.isEmpty() && Instant.now().isBefore(expires)) {
                    file = options.store().open(key(id, caller, held), expires, offset);
                }
            }
            return file.orElseThrow(
                    () -> new CallException(
                            ErrorCode.NOT_FOUND,
                            "You have no such export, or it has expired, or the rules for its data have changed. Run export_query again."));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** About so many bytes from the start of a row, or more if that row is longer. */
    public Part read(String id, Caller caller, Rights rights, long offset, int size) {
        try (InputStream file = open(id, caller, rights, offset)) {
            byte[] bytes = file.readNBytes(size);
            int length = CsvFile.wholeRows(bytes);
            boolean last = file.read() < 0;
            if (length > 0 || last) {
                return new Part(
                        new String(bytes, 0, last ? bytes.length : length, UTF_8),
                        last ? OptionalLong.empty() : OptionalLong.of(offset + length));
            }
        } catch (IOException e) {
            throw failure(e);
        }
        if (size >= LONGEST_PART) {
            throw new CallException(
                    ErrorCode.RESULT_TOO_LARGE, "One row here is too long to read in parts. Download the export.");
        }
        return read(id, caller, rights, offset, Math.min(LONGEST_PART, 4 * size));
    }

    private String key(String id, Caller caller, List<Object> rights) {
        String facts = new ObjectMapper()
                .valueToTree(List.of(id, caller.issuer().orElse(""), caller.subject(), rights))
                .toString();
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(facts.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    private static CallException failure(IOException cause) {
        if (cause instanceof ExportStore.QuotaException) {
            return new CallException(
                    QueryErrors.QUERY_TOO_LARGE,
                    "The export does not fit the quota. " + cause.getMessage()
                            + " Export less, or wait until older ones expire.");
        }
        LOG.warn("The export store failed: {}", cause.toString());
        return new CallException(
                ErrorCode.UNAVAILABLE, "The export's file cannot be written or read. The server's log has the cause.");
    }

    private void sweep() {
        try {
            options.store().sweep();
        } catch (IOException | RuntimeException e) {
            LOG.warn("Expired exports could not be deleted: {}", e.toString());
        }
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
    }
}
