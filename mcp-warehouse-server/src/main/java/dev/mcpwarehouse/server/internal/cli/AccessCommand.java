package dev.mcpwarehouse.server.internal.cli;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.mcpwarehouse.config.ConfigException;
import dev.mcpwarehouse.guard.verdict.ColumnAccess;
import dev.mcpwarehouse.server.internal.run.Service;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "access", description = "Prints as CSV what a caller gets of each column, and why.")
final class AccessCommand implements Callable<Integer> {
    private static final List<String> HEADER = List.of("table", "column", "access", "row_filter", "rule");

    /** The first cells say which column a row is about. The rule may change while the caller gets the same, so it is not compared. */
    private static final int KEY_CELLS = 2;

    private static final int COMPARED_CELLS = 4;

    private final Map<String, String> environment;
    private final PrintWriter out;
    private final PrintWriter err;

    @Mixin
    private Source source = new Source();

    @Mixin
    private WarehouseOption which = new WarehouseOption();

    @Mixin
    private CallerOptions who = new CallerOptions();

    @Option(
            names = "--expect",
            paramLabel = "FILE",
            description = "An earlier report. Prints only the differences, and exits with 1 if there are any.")
    private @Nullable Path expected;

    AccessCommand(Map<String, String> environment, PrintWriter out, PrintWriter err) {
        this.environment = environment;
        this.out = out;
        this.err = err;
    }

    @Override
    public Integer call() throws IOException {
        List<List<String>> before = expected == null ? null : read(expected);
        List<List<String>> now;
        try (Service service = source.open(environment)) {
            now = which.fitting(service, err).access(who.caller(service.config())).stream()
                    .map(AccessCommand::row)
                    .toList();
        }
        List<List<String>> printed =
                before == null ? Stream.concat(Stream.of(HEADER), now.stream()).toList() : differences(before, now);
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        printed.forEach(csv::writeRecord);
        csv.flush();
        return before == null || printed.isEmpty() ? Cli.OK : Cli.FAILED;
    }

    private static List<String> row(ColumnAccess column) {
        String access = column.mask()
                .map(mask -> switch (mask) {
                    case HIDE -> "hidden";
                    case EXPRESSION -> "sql";
                    default -> mask.name().toLowerCase(Locale.ROOT);
                })
                .orElse("clear");
        // A reviewer opens this in a spreadsheet, where a name must not be a formula.
        return Stream.of(
                        column.name().table().toString(),
                        column.name().column(),
                        access,
                        column.rowFilter(),
                        column.rule())
                .map(cell -> cell.matches("(?s)\\s*[-=+@].*") ? "'" + cell : cell)
                .toList();
    }

    /** The rows of a report, with its header. */
    private static List<List<String>> read(Path file) {
        try (CsvReader<CsvRecord> csv =
                CsvReader.builder().detectBomHeader(true).ofCsvRecord(file)) {
            List<List<String>> rows = csv.stream()
                    .map(CsvRecord::getFields)
                    .filter(row -> !String.join("", row).isBlank())
                    .toList();
            if (rows.isEmpty()
                    || rows.get(0).size() <= KEY_CELLS
                    || !HEADER.subList(0, Math.min(HEADER.size(), rows.get(0).size()))
                            .equals(rows.get(0))) {
                throw new ConfigException(file + ", line 1: expected the header " + String.join(",", HEADER)
                        + ", with commas. Write the file with: mcp-warehouse access > FILE");
            }
            return rows;
        } catch (NoSuchFileException e) {
            throw new ConfigException(file + ": There is no such file. Write it with: mcp-warehouse access > FILE");
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            throw new ConfigException(file + " cannot be read as a report. "
                    + requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    /** A header, and for each column that differs its old row and its new one. Nothing if none differs. */
    private static List<List<String>> differences(List<List<String>> before, List<List<String>> now) {
        int compared = Math.min(COMPARED_CELLS, before.get(0).size());
        Map<List<String>, List<String>> old = new LinkedHashMap<>();
        before.stream().skip(1).forEach(row -> old.put(row.subList(0, KEY_CELLS), row));
        List<List<String>> rows = new ArrayList<>();
        for (List<String> row : now) {
            List<String> was = old.remove(row.subList(0, KEY_CELLS));
            if (was == null) {
                rows.add(marked("new", row));
            } else if (!was.subList(0, compared).equals(row.subList(0, compared))) {
                rows.add(marked("was", was));
                rows.add(marked("now", row));
            }
        }
        old.values().forEach(row -> rows.add(marked("gone", row)));
        return rows.isEmpty()
                ? rows
                : Stream.concat(Stream.of(marked("change", HEADER)), rows.stream())
                        .toList();
    }

    private static List<String> marked(String change, List<String> row) {
        return Stream.concat(
                        Stream.of(change),
                        Stream.concat(row.stream(), Stream.generate(() -> "")).limit(HEADER.size()))
                .toList();
    }
}
