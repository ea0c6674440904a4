package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.ColumnName;
import dev.mcpwarehouse.guard.policy.Ddl;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.jdbc.catalog.Table;
import dev.mcpwarehouse.jdbc.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The last good reading of a dbt manifest. dbt rewrites the file as it runs, so one that cannot be read, or in which one of the policy's
 * tags marks nothing, leaves the one before in place.
 *
 * @param modified changes with the file
 * @param fault why the file as it is now was not taken, or the empty string
 */
record ManifestFile(long modified, DbtManifest content, String fault) {
    static final ManifestFile UNREAD = new ManifestFile(-1, DbtManifest.EMPTY, "");

    private static final Logger LOG = LoggerFactory.getLogger(ManifestFile.class);

    ManifestFile refreshed(Path file, Policy policy) {
        long now = file.toFile().lastModified() + file.toFile().length();
        if (now == modified) {
            return this;
        }
        String why;
        try {
            DbtManifest read = DbtManifest.read(file, policy.followsLineage());
            Set<String> used = read.marked.values().stream()
                    .flatMap(node -> node.tags().values().stream())
                    .flatMap(Set::stream)
                    .collect(toSet());
            Optional<String> idle = policy.tags().keySet().stream()
                    .filter(tag -> !used.contains(tag))
                    .findFirst();
            if (idle.isEmpty()) {
                return new ManifestFile(now, read, "");
            }
            why = "The tag " + idle.get() + " in policy.tags marks no column in " + file + "."
                    + Words.didYouMean(idle.get(), used.stream(), tag -> tag, tag -> tag)
                    + " A model's own tags do not reach its columns.";
        } catch (IOException e) {
            why = file + " cannot be read as a dbt manifest. "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        }
        LOG.warn("{}", why);
        return new ManifestFile(now, content, why);
    }

    /** A digest of the columns that the policy's tags mark. */
    String tags(Policy policy) {
        String all = content.marked.values().stream()
                .flatMap(node -> node.tags().entrySet().stream()
                        .flatMap(column -> column.getValue().stream()
                                .filter(policy.tags()::containsKey)
                                .map(tag -> node.relation() + column.getKey() + " " + tag)))
                .sorted()
                .collect(joining("\n"));
        return all.isEmpty() ? "" : UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString();
    }

    boolean wasRead() {
        return !content.equals(DbtManifest.EMPTY);
    }

    /** The definitions, with the tags and the models that the policy goes by. */
    Ddl addTo(Ddl ddl, List<Table> tables, Policy policy, Dialect dialect) {
        if (!wasRead() || (policy.tags().isEmpty() && !policy.followsLineage())) {
            return ddl;
        }
        Ddl.Builder all = ddl.toBuilder();
        for (DbtManifest.Marked node : content.marked.values()) {
            TableName name = name(node, dialect);
            node.tags()
                    .forEach((column, tags) -> tags.stream()
                            .filter(policy.tags()::containsKey)
                            .forEach(tag -> all.tag(new ColumnName(name, column), tag)));
            if (policy.followsLineage()) {
                all.model(
                        name,
                        new Ddl.Model(
                                node.sql(),
                                node.parents().stream()
                                        .flatMap(id -> Stream.ofNullable(content.marked.get(id)))
                                        .map(parent -> name(parent, dialect))
                                        .collect(toSet())));
            }
        }
        // While dbt builds a model, these hold its rows under a name that no manifest has.
        tables.stream()
                .map(Table::name)
                .filter(name -> name.table().matches("(?is).*__dbt_(tmp|backup).*"))
                .forEach(all::suspect);
        return all.build();
    }

    private static TableName name(DbtManifest.Marked node, Dialect dialect) {
        return TableName.of(
                dialect.has(Syntax.CATALOGS) ? node.relation().get(0) : null,
                node.relation().get(1),
                node.relation().get(2));
    }
}
