package dev.mcpwarehouse.jdbc.internal.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.mcpwarehouse.jdbc.file.CsvOption;
import dev.mcpwarehouse.jdbc.file.DataFile;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each column of some rows of text the type that all its values prove. A column that is in doubt stays text as it was typed. */
final class CsvColumns {
    private static final int FIRST_ROWS = 2000;
    private static final int MOST_DIGITS = 38;

    /** A longer fraction is a float that a program printed. */
    private static final int LONGEST_EXACT_FRACTION = 9;

    private static final int DIGITS_OF_A_DOUBLE = 17;
    /** Digits among signs, with at most a unit or an exponent behind them. Digits alone that are no number are a code. */
    private static final String MOSTLY_FIGURES =
            "2 * count_if(" + Reading.matches("cell", "[^\\pL]*\\pN[^\\pL]*( ?\\pL{1,3}|[eE][-+]\\d+|\\.\\d+[eE]\\d+)?")
                    + ") > count(*) AND NOT bool_and(" + Reading.matches("cell", "\\+?\\d+") + ")";

    private static final String NOT_ALL_FIGURES =
            "Text as typed, since not all of its values are plain numbers or dates.";
    private static final String IN_DOUBT = "Text as typed, since its %s can be read in more than one way.";

    /**
     * A column of the view.
     *
     * @param doubt why it stays text, or the empty string
     * @param setting what would settle that
     */
    record Typed(String name, String sql, String doubt, String setting) {}

    /** What all of a column's values show. */
    private record Evidence(
            List<Reading> fitting,
            int wholeDigits,
            int fractionDigits,
            int significantDigits,
            boolean mayBeThousands,
            boolean hasComma,
            boolean mostlyFigures) {}

    private final Duck duck;
    private final DataFile settings;
    private final String rows;
    private final String delimiter;
    private final boolean severalFiles;

    CsvColumns(Duck duck, DataFile settings, String rows, String delimiter, boolean severalFiles) {
        this.duck = duck;
        this.settings = settings;
        this.rows = rows;
        this.delimiter = delimiter;
        this.severalFiles = severalFiles;
    }

    List<Typed> type(List<String> names) throws SQLException {
        for (String column : settings.types().keySet()) {
            if (names.stream().noneMatch(column::equalsIgnoreCase)) {
                throw new IllegalArgumentException(
                        settings.path() + " has no column " + column + ", which types names.");
            }
        }
        // The first rows rule out most readings, so that few are tried on all.
        List<Reading> all = Reading.all(settings, delimiter);
        Map<String, Evidence> first = examine("(" + rows + " LIMIT " + FIRST_ROWS + ")", all, names);
        Map<List<Reading>, List<String>> alike =
                names.stream().collect(groupingBy(name -> first.containsKey(name) ? first.get(name).fitting : all));
        Map<String, Evidence> evidence = new HashMap<>();
        for (Map.Entry<List<Reading>, List<String>> group : alike.entrySet()) {
            if (group.getKey().isEmpty()) {
                group.getValue().forEach(name -> evidence.put(name, requireNonNull(first.get(name))));
            } else {
                evidence.putAll(examine("(" + rows + ")", group.getKey(), group.getValue()));
            }
        }
        List<Typed> typed = new ArrayList<>();
        for (String name : names) {
            Optional<String> given = settings.types().entrySet().stream()
                    .filter(type -> type.getKey().equalsIgnoreCase(name))
                    .map(Map.Entry::getValue)
                    .findFirst();
            Evidence seen = evidence.get(name);
            typed.add(
                    given.isPresent()
                            ? declared(name, given.get(), seen)
                            : seen == null ? text(name) : proven(name, seen));
        }
        return typed;
    }

    /** A column with no value is left out. */
    private Map<String, Evidence> examine(String source, List<Reading> readings, List<String> names)
            throws SQLException {
        String number = readings.stream()
                .filter(reading -> reading.kind() == Reading.Kind.NUMBER)
                .findFirst()
                .map(reading -> "replace(" + reading.value().apply("cell") + ", ',', '.')")
                .orElse("''");
        String figures =
                "max(length(ltrim(split_part(%1$s, '.', 1), '-'))), max(length(split_part(%1$s, '.', 2))), max(length(trim(replace(%1$s, '.', ''), '-0')))"
                        .formatted(number);
        Map<String, Evidence> evidence = new HashMap<>();
        for (List<String> row : duck.rows("SELECT place, " + figures + ", bool_and("
                + Reading.matches("cell", "-?(\\d+|[1-9]\\d?\\d?[.,]\\d{3})") + "), bool_or(contains(cell, ',')), "
                + MOSTLY_FIGURES
                + readings.stream()
                        .map(reading -> ", bool_and(" + reading.fits().apply("cell") + ")")
                        .collect(joining())
                + " FROM (SELECT unnest(range(" + names.size() + ")) AS place, unnest("
                + names.stream().map(CsvColumns::cell).collect(joining(", ", "[", "]")) + ") AS cell FROM " + source
                + ") WHERE cell IS NOT NULL GROUP BY place")) {
            evidence.put(
                    names.get(Integer.parseInt(row.get(0))),
                    new Evidence(
                            IntStream.range(0, readings.size())
                                    .filter(i -> row.get(7 + i).equals("true"))
                                    .mapToObj(readings::get)
                                    .toList(),
                            Integer.parseInt(row.get(1)),
                            Integer.parseInt(row.get(2)),
                            Integer.parseInt(row.get(3)),
                            row.get(4).equals("true"),
                            row.get(5).equals("true"),
                            row.get(6).equals("true")));
        }
        return evidence;
    }

    private Typed proven(String name, Evidence seen) {
        if (seen.fitting.isEmpty()) {
            return seen.mostlyFigures
                    ? new Typed(
                            name,
                            Duck.name(name),
                            NOT_ALL_FIGURES,
                            "decimal, thousands or date_format, or mend the odd values,")
                    : text(name);
        }
        Reading best = seen.fitting.get(0);
        Typed unclearNumber = new Typed(name, Duck.name(name), IN_DOUBT.formatted("numbers"), "decimal and thousands");
        Typed unclearDate =
                new Typed(name, Duck.name(name), IN_DOUBT.formatted("dates"), "date_format, like '%d/%m/%y',");
        return switch (best.kind()) {
            // Words such as INF are numbers only among numbers.
            case PLAIN ->
                best.type().equals("DOUBLE") && !seen.mostlyFigures ? text(name) : cast(name, best, best.type());
            case NUMBER ->
                isUnclear(seen)
                        ? unclearNumber
                        : numberType(seen).map(type -> cast(name, best, type)).orElse(text(name));
            // Files of one pattern may come from different countries.
            case DATE ->
                severalFiles
                                || seen.fitting.stream()
                                                .filter(other -> other.kind() == Reading.Kind.DATE
                                                        && other.type().equals(best.type()))
                                                .count()
                                        > 1
                        ? unclearDate
                        : cast(name, best, best.type());
            case UNCLEAR_NUMBER -> unclearNumber;
            case UNCLEAR_DATE -> unclearDate;
        };
    }

    /** 12,500 may be either. So may 12.500 where semicolons show that the comma has another use. */
    private boolean isUnclear(Evidence seen) {
        return seen.mayBeThousands
                && seen.fractionDigits > 0
                && (seen.hasComma || delimiter.equals(";"))
                && settings.option(CsvOption.DECIMAL).isEmpty()
                && settings.option(CsvOption.THOUSANDS).isEmpty();
    }

    private static Optional<String> numberType(Evidence seen) {
        if (seen.fractionDigits > LONGEST_EXACT_FRACTION && seen.significantDigits <= DIGITS_OF_A_DOUBLE) {
            return Optional.of("DOUBLE");
        }
        return Optional.of("DECIMAL(" + MOST_DIGITS + ", " + seen.fractionDigits + ")")
                .filter(type -> seen.wholeDigits + seen.fractionDigits <= MOST_DIGITS);
    }

    /** DuckDB's casts round, so a number must come out as it went in. */
    private Typed declared(String name, String type, @Nullable Evidence seen) throws SQLException {
        if (type.matches("(?i)varchar.*|text|string|char.*")) {
            return text(name);
        }
        boolean isTime = type.matches("(?i)date.*|time.*");
        Typed proven = seen == null ? text(name) : proven(name, seen);
        if (!proven.doubt.isEmpty() && !proven.doubt.equals(NOT_ALL_FIGURES)) {
            throw new IllegalArgumentException(settings.path() + ": the column " + name + " can be read as " + type
                    + " in more than one way. Set " + proven.setting + " too.");
        }
        String value = proven.sql.equals(Duck.name(name)) || isTime != proven.sql.matches(".* AS (DATE|TIME).*")
                ? cell(name)
                : proven.sql;
        String cast = "try_cast(" + value + " AS " + type + ")";
        String lost = duck.row("SELECT min(place) FILTER (bad) FROM (SELECT row_number() OVER () AS place, "
                        + cell(name) + " IS NOT NULL AND (" + cast + " IS NULL"
                        + (type.matches("(?i).*int.*|dec.*|numeric.*") && !type.matches("(?i)interval")
                                ? " OR abs(" + cast + "::double - try_cast(" + value + " AS double)) > 1e-12 * abs("
                                        + cast + "::double)"
                                : "")
                        + ") AS bad FROM (" + rows + "))")
                .get(0);
        if (!lost.isEmpty()) {
            throw new IllegalArgumentException(settings.path() + ", row " + lost + " below the header: the value of "
                    + name + " does not fit " + type + ". Mend it, or change types.");
        }
        return new Typed(name, "CAST(" + value + " AS " + type + ")", "", "");
    }

    private static Typed cast(String name, Reading reading, String type) {
        return new Typed(name, "CAST(" + reading.value().apply(cell(name)) + " AS " + type + ")", "", "");
    }

    private static Typed text(String name) {
        return new Typed(name, Duck.name(name), "", "");
    }

    private static String cell(String name) {
        return "nullif(trim(" + Duck.name(name) + "), '')";
    }
}
