package dev.mcpwarehouse.jdbc.internal.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.mcpwarehouse.jdbc.file.CsvOption;
import dev.mcpwarehouse.jdbc.file.DataFile;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads off a file's first lines what its settings leave open: the delimiter, a title, and whether there is a header. */
final class CsvHead {
    private static final int LINES = 50;

    /** The rarer a character is in ordinary text, the likelier it is to be the delimiter where it is on as many lines as another. */
    private static final List<String> DELIMITERS = List.of("\t", ";", "|", ",");

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.,]*");
    private static final Pattern DATE = Pattern.compile("\\d{1,4}[-/]\\d{1,2}[-/]\\d{1,4}.*");
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final Pattern BAD_ENCODING =
            Pattern.compile("(?s)(?:.*?Line: (\\d+))?.*(?:Invalid unicode|encoded).*");

    private final Duck duck;
    private final String file;
    private final DataFile settings;
    private final Consumer<String> notes;
    private final String encoding;

    CsvHead(Duck duck, String file, DataFile settings, Consumer<String> notes) {
        this.duck = duck;
        this.file = file;
        this.settings = settings;
        this.notes = notes;
        encoding = settings.option(CsvOption.ENCODING).orElse("utf-8").toLowerCase(Locale.ROOT);
    }

    /** Empty for a file with nothing in it. */
    Optional<CsvLayout> layout() throws SQLException {
        int skip = settings.option(CsvOption.SKIP).map(Integer::parseInt).orElse(0);
        List<String> lines = lines(skip);
        String delimiter = settings.option(CsvOption.DELIMITER)
                .map(given -> given.matches("tab|\\\\t") ? "\t" : given)
                .orElseGet(() -> delimiter(lines));
        List<List<String>> cells =
                lines.stream().map(line -> cells(line, delimiter)).toList();
        int first = (int) cells.stream().takeWhile(List::isEmpty).count();
        if (first == cells.size()) {
            return Optional.empty();
        }
        int top = settings.option(CsvOption.SKIP).isPresent()
                        || settings.option(CsvOption.HEADER).equals(Optional.of("false"))
                ? first
                : belowTitle(cells, first);
        // A name in quotes may span lines, so the reader itself gives the first rows.
        int widest = 2 * cells.stream().mapToInt(List::size).max().orElseThrow();
        List<List<String>> rows = duck
                .rows("SELECT * FROM "
                        + new CsvLayout(encoding, delimiter, skip + top, false, unnamed(widest), false, false, true, "")
                                .reader(
                                        List.of(file),
                                        ", null_padding := true, parallel := false, hive_partitioning := false")
                        + " LIMIT " + LINES)
                .stream()
                .map(row -> trimmed(row.stream()))
                .filter(row -> !row.isEmpty())
                .toList();
        if (rows.isEmpty()) {
            throw new CsvFault(file, skip + top + 1, "no row can be read from here. Check its quotes, or set skip.");
        }
        String[] typed = QUOTED.matcher(lines.get(top)).replaceAll("x").split(Pattern.quote(delimiter), -1);
        int written = typed.length;
        boolean spaced = written > 1 && Stream.of(typed).skip(1).allMatch(cell -> cell.startsWith(" "));
        int width = Math.max(
                rows.get(0).size(),
                Math.min(written, rows.stream().mapToInt(List::size).max().orElseThrow()));
        boolean header = settings.option(CsvOption.HEADER)
                .map(Boolean::parseBoolean)
                .orElseGet(() -> hasHeader(rows, skip + top + 1));
        return Optional.of(new CsvLayout(
                encoding,
                delimiter,
                skip + top,
                header,
                header ? names(rows.get(0), width) : unnamed(written),
                spaced,
                true,
                false,
                ""));
    }

    private List<String> lines(int skip) throws SQLException {
        try {
            List<String> lines = duck
                    .rows("SELECT text FROM (" + CsvLayout.lines(file, encoding) + ") LIMIT " + LINES + " OFFSET "
                            + skip)
                    .stream()
                    .map(row -> row.get(0))
                    .toList();
            if (lines.stream().anyMatch(line -> line.indexOf(0) >= 0)) {
                throw CsvFault.encoding(file, 1);
            }
            return lines;
        } catch (SQLException e) {
            Matcher bad = BAD_ENCODING.matcher(String.valueOf(e.getMessage()));
            if (bad.matches()) {
                throw CsvFault.encoding(file, requireNonNullElse(bad.group(1), "1"));
            }
            throw e;
        }
    }

    private static String delimiter(List<String> lines) {
        List<String> bare = lines.stream()
                .filter(line -> !line.isBlank())
                .map(line -> QUOTED.matcher(line).replaceAll(""))
                .toList();
        ToLongFunction<String> uses = delimiter ->
                bare.stream().filter(line -> line.contains(delimiter)).count();
        return DELIMITERS.stream()
                .filter(delimiter -> 2 * uses.applyAsLong(delimiter) > bare.size())
                .max(Comparator.comparingLong(uses))
                .orElse(",");
    }

    private static List<String> cells(String line, String delimiter) {
        return trimmed(Stream.of(QUOTED.matcher(line)
                .replaceAll(quoted -> quoted.group().length() == 2 ? "" : "x")
                .split(Pattern.quote(delimiter), -1)));
    }

    /** Without the empty cells at the end. */
    private static List<String> trimmed(Stream<String> cells) {
        List<String> row = cells.map(String::strip).collect(toCollection(ArrayList::new));
        while (!row.isEmpty() && row.get(row.size() - 1).isEmpty()) {
            row.remove(row.size() - 1);
        }
        return row;
    }

    /** The index of the first line that is as wide as most are. Lines of one cell above a row of words are a title; anything else is in doubt. */
    private int belowTitle(List<List<String>> cells, int first) {
        int usual = cells.stream()
                .filter(row -> !row.isEmpty())
                .collect(groupingBy(List::size, TreeMap::new, counting()))
                .descendingMap()
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        int top = (int) cells.stream().takeWhile(row -> row.size() < usual).count();
        if (top == first
                || (cells.get(first).size() > 1 && top == first + 1 && !isWords(cells.get(top)))
                || cells.get(first).stream().anyMatch(cell -> cell.startsWith("\""))) {
            return first;
        }
        if (cells.subList(0, top).stream().anyMatch(row -> row.size() > 1) || !isWords(cells.get(top))) {
            throw new CsvFault(
                    file,
                    first + 1,
                    "this line has fewer cells than the rows below. If the header is on line " + (top + 1)
                            + ", set skip: " + top + ". If it is this line, set skip: " + first + ".");
        }
        notes.accept(file + ", line " + (first + 1) + ": this was taken for a title, and line " + (top + 1)
                + " for the header. Set skip: " + top + " to say so.");
        return top;
    }

    private static boolean isWords(List<String> row) {
        return row.stream()
                .noneMatch(cell ->
                        NUMBER.matcher(cell).matches() || DATE.matcher(cell).matches());
    }

    /** The first row is data only if some column holds figures, and each such column starts with one too. */
    private boolean hasHeader(List<List<String>> rows, int line) {
        List<String> top = rows.get(0);
        List<String> figures = new ArrayList<>();
        for (int i = 0; i < top.size(); i++) {
            int column = i;
            List<String> below = rows.stream()
                    .skip(1)
                    .filter(row -> row.size() > column)
                    .map(row -> row.get(column))
                    .filter(cell -> !cell.isEmpty())
                    .toList();
            Predicate<Pattern> allAre =
                    form -> !below.isEmpty() && below.stream().allMatch(form.asMatchPredicate());
            if (YEAR.matcher(top.get(i)).matches() && !allAre.test(YEAR)) {
                return true;
            }
            for (Pattern form : List.of(NUMBER, DATE)) {
                if (allAre.test(form) && !top.get(i).isEmpty()) {
                    if (!form.matcher(top.get(i)).matches()) {
                        return true;
                    }
                    figures.add(top.get(i));
                }
            }
        }
        if (figures.isEmpty() || countsUp(figures)) {
            return true;
        }
        notes.accept(
                file + ", line " + line
                        + ": this looks like data, so the columns have no names. Set header: false to say so, or header: true if these are the names.");
        return false;
    }

    /** Such as months, or years. */
    private static boolean countsUp(List<String> figures) {
        return figures.size() > (YEAR.matcher(figures.get(0)).matches() ? 1 : 2)
                && figures.stream().allMatch(figure -> figure.matches("\\d{1,6}"))
                && IntStream.range(1, figures.size())
                        .allMatch(i -> Integer.parseInt(figures.get(i)) == Integer.parseInt(figures.get(i - 1)) + 1);
    }

    /** Columns without a name, and the second of one name, are named as DuckDB names them. */
    private static List<String> names(List<String> header, int width) {
        List<String> unnamed = unnamed(width);
        List<String> names = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < width; i++) {
            String wanted = i < header.size() && !header.get(i).isEmpty() ? header.get(i) : unnamed.get(i);
            String name = wanted;
            for (int copy = 1; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
                name = wanted + "_" + copy;
            }
            names.add(name);
        }
        return names;
    }

    private static List<String> unnamed(int width) {
        String form = "column%0" + String.valueOf(width - 1).length() + "d";
        return IntStream.range(0, width)
                .mapToObj(i -> String.format(Locale.ROOT, form, i))
                .toList();
    }
}
