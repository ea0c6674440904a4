package dev.mcpwarehouse.jdbc.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the catalog is kept fresh, and what is added to the database's own. Immutable. */
public final class CatalogOptions {
    private final Duration refresh;
    private final boolean sampleValues;
    private final @Nullable Path dbtManifest;
    private final @Nullable Path dbtMetrics;
    private final @Nullable String timeSpine;
    private final String glossary;
    private final Map<String, String> joins;
    private final List<Example> examples;
    private final TableRanker ranker;

    private CatalogOptions(Builder builder) {
        refresh = builder.refresh;
        sampleValues = builder.sampleValues;
        dbtManifest = builder.dbtManifest;
        dbtMetrics = builder.dbtMetrics;
        timeSpine = builder.timeSpine;
        glossary = builder.glossary;
        joins = Collections.unmodifiableMap(new LinkedHashMap<>(builder.joins));
        examples = List.copyOf(builder.examples);
        ranker = builder.ranker;
    }

    /** The database's own catalog, checked for changes every 30 seconds. */
    public static CatalogOptions defaults() {
        return builder().build();
    }

    /** Starts from the {@linkplain #defaults defaults}. */
    public static Builder builder() {
        return new Builder();
    }

    /** The time between checks for changes. */
    public Duration refresh() {
        return refresh;
    }

    /** Whether values are read for descriptions, for search and for {@code find_values}. */
    public boolean sampleValues() {
        return sampleValues;
    }

    /** dbt's {@code manifest.json}. */
    public Optional<Path> dbtManifest() {
        return Optional.ofNullable(dbtManifest);
    }

    /** The file that holds dbt's metrics. */
    public Optional<Path> dbtMetrics() {
        return Optional.ofNullable(dbtMetrics);
    }

    /** The column that has a row for each day. */
    public Optional<String> timeSpine() {
        return Optional.ofNullable(timeSpine);
    }

    /** The glossary in Markdown, or the empty string. */
    public String glossary() {
        return glossary;
    }

    /** Each declared join's column on the many side, and its column on the one side. */
    public Map<String, String> joins() {
        return joins;
    }

    /** The team's proven queries. */
    public List<Example> examples() {
        return examples;
    }

    /** What orders a search's hits. */
    public TableRanker ranker() {
        return ranker;
    }

    /** Each method throws {@link IllegalArgumentException} at once for a wrong value. Not thread-safe. */
    public static final class Builder {
        private static final int LONGEST_GLOSSARY = 1_000_000;

        private static final int MOST_EXAMPLES = 2_000;

        private final List<Example> examples = new ArrayList<>();
        private Duration refresh = Duration.ofSeconds(30);
        private boolean sampleValues;
        private @Nullable Path dbtManifest;
        private @Nullable Path dbtMetrics;
        private @Nullable String timeSpine;
        private String glossary = "";
        private final Map<String, String> joins = new LinkedHashMap<>();
        private TableRanker ranker = TableRanker.Search::hits;

        private Builder() {}

        /** Sets the time between checks for changes, from 100 milliseconds to a year. */
        public Builder refresh(Duration refresh) {
            if (refresh.compareTo(Duration.ofMillis(100)) < 0 || refresh.compareTo(Duration.ofDays(365)) > 0) {
                throw new IllegalArgumentException("The catalog's refresh must be between 100ms and 365d.");
            }
            this.refresh = refresh;
            return this;
        }

        /** Sets whether values are read for descriptions, for search and for {@code find_values}. That takes small queries, each as its caller. */
        public Builder sampleValues(boolean sampleValues) {
            this.sampleValues = sampleValues;
            return this;
        }

        /** Adds the descriptions, accepted values and relationships of a dbt project. The file is read again when it changes. */
        public Builder dbtManifest(Path file) {
            if (!Files.isRegularFile(file)) {
                throw new IllegalArgumentException(
                        "There is no file " + file + ". dbt parse writes target/manifest.json.");
            }
            dbtManifest = file;
            return this;
        }

        /** Serves the metrics of a dbt project, from its {@code semantic_manifest.json} or {@code manifest.json}. The file is read again when it changes. */
        public Builder dbtMetrics(Path file) {
            if (!Files.isRegularFile(file)) {
                throw new IllegalArgumentException(
                        "There is no file " + file + ". dbt parse writes target/semantic_manifest.json.");
            }
            dbtMetrics = file;
            return this;
        }

        /** Names a column, as {@code schema.table.column}, that has one row for each day. Cumulative and offset metrics need it, unless dbt gives one. */
        public Builder timeSpine(String column) {
            if (!column.matches("(?s).+\\..+")) {
                throw new IllegalArgumentException("Write the time spine like analytics.dim_date.date_day.");
            }
            timeSpine = column.strip();
            return this;
        }

        /** Sets the glossary: Markdown of up to a million characters, with a heading, a list item or a table's row for each term. */
        public Builder glossary(String markdown) {
            if (markdown.length() > LONGEST_GLOSSARY) {
                throw new IllegalArgumentException("A glossary may have up to " + LONGEST_GLOSSARY + " characters.");
            }
            glossary = markdown.replace("\uFEFF", "")
                    .lines()
                    .collect(joining("\n"))
                    .strip();
            return this;
        }

        /** Declares a many-to-one join that no key states. Each side is written {@code schema.table.column}. */
        public Builder join(String many, String one) {
            if (!many.matches("(?s).+\\..+") || !one.matches("(?s).+\\..+")) {
                throw new IllegalArgumentException("Write each side of a join like analytics.fct_orders.order_id.");
            }
            joins.put(many.strip(), one.strip());
            return this;
        }

        /** Adds a proven query, of up to 2,000. One that the guard refuses is left out, with a warning. */
        public Builder example(String question, String sql) {
            if (examples.size() == MOST_EXAMPLES) {
                throw new IllegalArgumentException("A catalog may have up to " + MOST_EXAMPLES + " examples.");
            }
            examples.add(new Example(question, sql));
            return this;
        }

        /** Sets what orders a search's hits. The default keeps the library's order. */
        public Builder ranker(TableRanker ranker) {
            this.ranker = requireNonNull(ranker, "ranker");
            return this;
        }

        /** The options. */
        public CatalogOptions build() {
            return new CatalogOptions(this);
        }
    }
}
