package dev.mcpwarehouse.jdbc.internal.files;

import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.jdbc.file.CsvOption;
import dev.mcpwarehouse.jdbc.file.DataFile;
import java.io.File;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One view, and the files that it reads. What was found out about CSV files holds only until they change. Not thread-safe. */
public final class FileView {
    private static final Logger LOG = LoggerFactory.getLogger(FileView.class);
    private static final Pattern FORMAT =
            Pattern.compile("(?i).*\\.(?:(parquet)|([ct]sv)|json|jsonl|ndjson)(?:\\.gz|\\.zst)?");

    private final Duck duck;
    private final String name;
    private final String schema;
    private final String view;
    private final DataFile file;
    private final boolean isCsv;
    private final boolean isParquet;
    private List<Version> versions = List.of();
    private Map<Version, Examined> examined = Map.of();
    private List<String> notes = List.of();

    private record Version(String file, long size, long modified) {}

    private record Examined(Optional<CsvLayout> layout, List<String> notes) {}

    public FileView(Duck duck, String name, DataFile file) {
        String[] parts = name.strip().split("\\.", -1);
        if (parts.length != 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
            throw new IllegalArgumentException("'" + name + "' is no name for a view. Write it like analytics.orders.");
        }
        Matcher format = FORMAT.matcher(file.path().toString());
        if (!format.matches()) {
            throw new IllegalArgumentException(
                    "The files of " + name + " must end in .parquet, .csv, .tsv, .json or .jsonl.");
        }
        isParquet = format.group(1) != null;
        isCsv = format.group(2) != null;
        if (!isCsv
                && (!file.types().isEmpty()
                        || Stream.of(CsvOption.values())
                                .anyMatch(option -> file.option(option).isPresent()))) {
            throw new IllegalArgumentException(
                    "The files of " + name + " are not CSV, so they take no setting but path.");
        }
        this.duck = duck;
        this.name = name;
        this.file = file;
        schema = "memory." + Duck.name(parts[0]);
        view = schema + "." + Duck.name(parts[1]);
    }

    /** Throws {@link IllegalArgumentException} with the cause if the files are missing, or cannot be read for certain. */
    public void create() {
        try {
            duck.execute("CREATE SCHEMA IF NOT EXISTS " + schema);
            versions = versions();
            if (versions.isEmpty()) {
                throw new IllegalArgumentException("There is no file " + file.path() + ", which " + name
                        + " should read. It is missing, or its name is mistyped.");
            }
            String path = Duck.literal(file.path());
            if (isCsv) {
                createOfCsv();
            } else {
                replace("SELECT * FROM "
                        + (isParquet ? "read_parquet(" + path + ", union_by_name := true)" : jsonReader(path)));
            }
        } catch (SQLException e) {
            throw new IllegalArgumentException("The files of " + name + " cannot be read. "
                    + String.valueOf(e.getMessage())
                            .lines()
                            .filter(line -> !line.isBlank() && !line.startsWith("Original Line"))
                            .limit(2)
                            .collect(joining(" ")));
        }
    }

    /** Makes the view anew if its CSV files have changed. While they cannot be read, a query of it fails with the cause. */
    public void refresh() throws SQLException {
        if (!isCsv || versions.equals(versions())) {
            return;
        }
        try {
            create();
            notes.forEach(note -> LOG.warn("{}", note));
        } catch (IllegalArgumentException e) {
            List<List<String>> columns = duck.rows("SELECT column_name, column_type FROM (DESCRIBE " + view + ")");
            String fault = "error(" + Duck.literal("CSV Error: " + e.getMessage()) + ")";
            replace(columns.stream()
                    .map(column -> "CAST(cell AS " + column.get(1) + ") AS " + Duck.name(column.get(0)))
                    .collect(joining(
                            ", ", "SELECT ", " FROM unnest(CAST(" + fault + " AS VARCHAR[])) AS broken(cell)")));
        }
    }

    /** What was guessed or left as text, for the operator. */
    public List<String> notes() {
        return notes;
    }

    private List<Version> versions() throws SQLException {
        if (Files.notExists(file.path()) && !DataPaths.isPattern(file.path())) {
            return List.of();
        }
        List<Version> found = new ArrayList<>();
        for (List<String> row : duck.rows("SELECT file FROM glob(" + Duck.literal(file.path()) + ") ORDER BY file")) {
            File each = new File(row.get(0));
            found.add(new Version(row.get(0), each.length(), each.lastModified()));
        }
        return found;
    }

    /** Left alone, the reader takes types from the first rows, and guesses at 04-03-24. A file with such a date keeps all its dates as text. */
    private String jsonReader(String path) throws SQLException {
        String start = "read_json(" + path + ", union_by_name := true, sample_size := -1, maximum_sample_files := -1";
        String asText = start + ", dateformat := 'never %Y', timestampformat := 'never %Y')";
        String doubtful = "SELECT count(*) FROM (SELECT 1 FROM " + asText
                + " AS whole WHERE regexp_matches(to_json(whole), '\"\\d\\d?-\\d\\d?-\\d\\d(\\d\\d)?[\" ]') LIMIT 1)";
        return duck.row(doubtful).get(0).equals("0") ? start + ")" : asText;
    }

    private void createOfCsv() throws SQLException {
        Map<Version, Examined> now = new LinkedHashMap<>();
        Map<CsvLayout, List<String>> alike = new LinkedHashMap<>();
        List<String> said = new ArrayList<>();
        for (Version version : versions) {
            Examined known = examined.containsKey(version) ? examined.get(version) : examine(version.file);
            now.put(version, known);
            said.addAll(known.notes);
            known.layout.ifPresent(layout ->
                    alike.computeIfAbsent(layout, same -> new ArrayList<>()).add(version.file));
        }
        examined = now;
        if (alike.isEmpty()) {
            throw new CsvFault(file.path().toString(), 1, "the file is empty. It needs a header at least.");
        }
        String rows = "SELECT * FROM ("
                + alike.entrySet().stream()
                        .map(files -> files.getKey().rows(files.getValue()))
                        .collect(joining(" UNION ALL BY NAME "))
                + ")";
        Set<String> seen = new HashSet<>();
        List<String> names = alike.keySet().stream()
                .flatMap(layout -> layout.names().stream())
                .filter(each -> seen.add(each.toLowerCase(Locale.ROOT)))
                .toList();
        String delimiter = alike.keySet().stream()
                .map(CsvLayout::delimiter)
                .filter(";"::equals)
                .findAny()
                .orElse(alike.keySet().iterator().next().delimiter());
        List<CsvColumns.Typed> columns = new CsvColumns(duck, file, rows, delimiter, versions.size() > 1).type(names);
        replace(columns.stream()
                .map(column -> column.sql() + " AS " + Duck.name(column.name()))
                .collect(joining(", ", "SELECT * REPLACE (", ") FROM (" + rows + ")")));
        for (CsvColumns.Typed column : columns) {
            if (!column.doubt().isEmpty()) {
                duck.execute("COMMENT ON COLUMN " + view + "." + Duck.name(column.name()) + " IS "
                        + Duck.literal(column.doubt()));
                said.add(file.path() + ", column " + column.name() + ": " + column.doubt() + " Set " + column.setting()
                        + " to read them, or types to keep the text.");
            }
        }
        notes = said;
    }

    private Examined examine(String path) throws SQLException {
        List<String> said = new ArrayList<>();
        Optional<CsvLayout> head = new CsvHead(duck, path, file, said::add).layout();
        return new Examined(
                head.isEmpty() ? head : Optional.of(new CsvRows(duck, path, file, said::add).check(head.get())), said);
    }

    private void replace(String query) throws SQLException {
        duck.execute("CREATE OR REPLACE VIEW " + view + " AS " + query);
    }
}
