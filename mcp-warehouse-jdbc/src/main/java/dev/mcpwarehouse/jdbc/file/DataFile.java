package dev.mcpwarehouse.jdbc.file;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A Parquet, CSV or JSON file, or a pattern of such files, and how to read it. Immutable. */
public final class DataFile {
    private final Path path;
    private final Map<CsvOption, String> options;
    private final Map<String, String> types;

    private DataFile(Path path, Map<CsvOption, String> options, Map<String, String> types) {
        this.path = path;
        this.options = Map.copyOf(options);
        this.types = Map.copyOf(types);
    }

    /** A file, or a pattern such as {@code orders/*.parquet}. A pattern opens its whole folder to the database. */
    public static DataFile of(Path path) {
        return new DataFile(path.toAbsolutePath().normalize(), Map.of(), Map.of());
    }

    /**
     * A copy with an option for CSV.
     *
     * @throws IllegalArgumentException if the value does not suit the option
     */
    public DataFile with(CsvOption option, String value) {
        option.check(value);
        Map<CsvOption, String> more = new HashMap<>(options);
        more.put(option, value);
        if (more.containsKey(CsvOption.DECIMAL) && more.get(CsvOption.DECIMAL).equals(more.get(CsvOption.THOUSANDS))) {
            throw new IllegalArgumentException("decimal and thousands must differ.");
        }
        return new DataFile(path, more, types);
    }

    /**
     * A copy in which a column of a CSV file has this type of DuckDB's.
     *
     * @throws IllegalArgumentException if the type is not written like {@code varchar} or {@code decimal(12,2)}
     */
    public DataFile withType(String column, String type) {
        if (!type.matches("\\w+( (?i:precision|with time zone))?(\\(\\d+(, ?\\d+)?\\))?")) {
            throw new IllegalArgumentException(
                    "Expected a type like varchar or decimal(12,2), but got '" + type + "'.");
        }
        Map<String, String> more = new HashMap<>(types);
        more.put(column, type);
        return new DataFile(path, options, more);
    }

    /** The absolute path or pattern. */
    public Path path() {
        return path;
    }

    /** The value of an option, if it is set. */
    public Optional<String> option(CsvOption option) {
        return Optional.ofNullable(options.get(option));
    }

    /** The types that were set, by column. */
    public Map<String, String> types() {
        return types;
    }
}
