package dev.mcpwarehouse.jdbc.internal.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a dbt manifest says of tables. The file is streamed one node at a time, and SQL and macros are skipped unread. */
final class DbtManifest {
    static final DbtManifest EMPTY = new DbtManifest();

    private static final Set<String> STORED = Set.of("model", "seed", "snapshot", "source");
    private static final Pattern QUOTED = Pattern.compile("['\"]([^'\"]+)['\"]");

    /** A model, seed, snapshot or source. Column names are in lower case. */
    record Model(
            String name,
            List<String> relation,
            String description,
            Map<String, String> columns,
            Map<String, List<String>> values,
            List<String> primaryKey,
            Set<Set<String>> unique) {}

    record Relationship(Model from, List<String> columns, Model to, List<String> fields) {}

    final Map<String, Model> models = new LinkedHashMap<>();
    final List<Relationship> relationships = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    final Map<String, Marked> marked = new LinkedHashMap<>();

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Node(
            @Nullable String resourceType,
            @Nullable String name,
            @Nullable String database,
            @Nullable String schema,
            @Nullable String alias,
            @Nullable String identifier,
            @Nullable String description,
            @Nullable Map<String, Described> columns,
            @Nullable JsonNode testMetadata,
            @Nullable JsonNode dependsOn,
            @Nullable Scope config,
            @Nullable String attachedNode,
            @Nullable JsonNode contract,
            @Nullable JsonNode constraints,
            @Nullable String language,
            @JsonAlias("compiled_sql") @Nullable String compiledCode) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Described(
            @Nullable String description,
            @Nullable JsonNode constraints,
            @Nullable JsonNode tags,
            @Nullable JsonNode meta,
            @Nullable JsonNode config) {
        /** Its tags, and the keys of its meta that are true. Either may stand at its top or under its config. */
        Stream<String> marks() {
            return Stream.concat(
                            Stream.of(tags, config == null ? null : config.get("tags"))
                                    .filter(Objects::nonNull)
                                    .flatMap(
                                            list -> list.isTextual() ? Stream.of(list.asText()) : texts(list).stream()),
                            Stream.of(meta, config == null ? null : config.get("meta"))
                                    .filter(Objects::nonNull)
                                    .flatMap(JsonNode::propertyStream)
                                    .filter(entry -> entry.getValue().asText().matches("(?i)true|yes"))
                                    .map(Map.Entry::getKey))
                    .map(mark -> mark.strip().toLowerCase(Locale.ROOT));
        }
    }

    /**
     * What a policy may need of a node. An ephemeral model is named as its CTE is.
     *
     * @param sql empty where there is none, or where it is not wanted
     * @param parents the ids of the nodes that it is made from
     */
    record Marked(List<String> relation, Map<String, Set<String>> tags, String sql, List<String> parents) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Scope(
            @Nullable JsonNode where,
            @Nullable String severity,
            @Nullable String errorIf,
            @Nullable String materialized) {
        /** Whether a build fails on any row that breaks the test. */
        boolean holdsForEveryRow() {
            return (where == null || !where.isTextual())
                    && !"warn".equalsIgnoreCase(severity)
                    && (errorIf == null || Set.of("!=0", "<>0", ">0", ">=1").contains(errorIf.replace(" ", "")));
        }
    }

    /** A foreign key of a contract, whose target may come later in the file. */
    private record Reference(Model from, List<String> columns, String target, List<String> fields) {}

    private record Check(
            String kind,
            String column,
            String field,
            List<String> values,
            List<String> target,
            List<String> reads,
            @Nullable String on) {}

    private DbtManifest() {}

    static DbtManifest read(Path file, boolean keepsSql) throws IOException {
        DbtManifest manifest = new DbtManifest();
        List<Check> checks = new ArrayList<>();
        boolean hasNodes = false;
        ObjectMapper json = new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);
        try (JsonParser parser = json.createParser(file.toFile())) {
            parser.nextToken();
            for (String part = parser.nextFieldName(); part != null; part = parser.nextFieldName()) {
                if (parser.nextToken() != JsonToken.START_OBJECT || !(part.equals("nodes") || part.equals("sources"))) {
                    parser.skipChildren();
                    continue;
                }
                hasNodes = true;
                for (String id = parser.nextFieldName(); id != null; id = parser.nextFieldName()) {
                    parser.nextToken();
                    Node node = parser.readValueAs(Node.class);
                    manifest.add(id, node, checks);
                    manifest.mark(id, node, keepsSql);
                }
            }
        }
        if (!hasNodes) {
            throw new IOException("It has no nodes.");
        }
        checks.forEach(manifest::apply);
        manifest.resolveReferences();
        return manifest;
    }

    private void add(String id, Node node, List<Check> checks) {
        if (node.testMetadata != null && node.dependsOn != null) {
            String kind = node.testMetadata.path("name").asText();
            // A test that lets some rows off shows neither a key nor all of a column's values.
            if (node.config != null && !node.config.holdsForEveryRow() && !kind.equals("relationships")) {
                return;
            }
            JsonNode given = node.testMetadata.path("kwargs");
            JsonNode arguments = given.has("arguments") ? given.path("arguments") : given;
            checks.add(new Check(
                    kind,
                    key(given.path("column_name").asText()),
                    key(arguments.path("field").asText()),
                    texts(arguments.path(kind.equals("accepted_values") ? "values" : "combination_of_columns")),
                    QUOTED.matcher(arguments.path("to").asText())
                            .results()
                            .map(name -> name.group(1))
                            .toList(),
                    texts(node.dependsOn.path("nodes")),
                    node.attachedNode));
        } else if (STORED.contains(String.valueOf(node.resourceType)) && node.name != null && node.schema != null) {
            Map<String, String> columns = new HashMap<>();
            requireNonNullElse(node.columns, Map.<String, Described>of())
                    .forEach((name, column) -> columns.put(key(name), requireNonNullElse(column.description, "")));
            String table = requireNonNullElse(node.identifier, requireNonNullElse(node.alias, node.name));
            models.put(
                    id,
                    new Model(
                            node.name,
                            List.of(key(requireNonNullElse(node.database, "")), key(node.schema), key(table)),
                            requireNonNullElse(node.description, ""),
                            columns,
                            new HashMap<>(0),
                            new ArrayList<>(0),
                            new LinkedHashSet<>(0)));
            if (node.contract == null || node.contract.path("enforced").asBoolean(true)) {
                Model model = requireNonNull(models.get(id));
                constrain(model, node.constraints, null);
                requireNonNullElse(node.columns, Map.<String, Described>of())
                        .forEach((name, column) -> constrain(model, column.constraints, name));
            }
        }
    }

    private void mark(String id, Node node, boolean keepsSql) {
        Model model = models.get(id);
        if (model == null) {
            return;
        }
        Map<String, Set<String>> tags = new HashMap<>(0);
        requireNonNullElse(node.columns, Map.<String, Described>of())
                .forEach((name, column) -> column.marks()
                        .forEach(mark -> tags.computeIfAbsent(key(name), none -> new HashSet<>())
                                .add(mark)));
        String sql = keepsSql && node.compiledCode != null && !"python".equals(node.language) ? node.compiledCode : "";
        if ("snapshot".equals(node.resourceType) && !sql.isBlank()) {
            // dbt adds these columns itself. It also adds dbt_scd_id, a digest of the key, which stays unexplained and
            // so takes every mask.
            sql =
                    "SELECT s.*, NULL AS dbt_updated_at, NULL AS dbt_valid_from, NULL AS dbt_valid_to, NULL AS dbt_is_deleted FROM ("
                            + sql + "\n) s";
        }
        boolean isEphemeral = node.config != null && "ephemeral".equals(node.config.materialized);
        marked.put(
                id,
                new Marked(
                        isEphemeral
                                ? List.of(
                                        model.relation.get(0),
                                        model.relation.get(1),
                                        "__dbt__cte__" + model.relation.get(2))
                                : model.relation,
                        tags,
                        sql,
                        node.dependsOn == null ? List.of() : texts(node.dependsOn.path("nodes"))));
    }

    /** Takes the constraints of a model, or of one of its columns. */
    private void constrain(Model model, @Nullable JsonNode constraints, @Nullable String column) {
        for (JsonNode constraint : constraints == null ? List.<JsonNode>of() : constraints) {
            List<String> columns = keys(column == null ? texts(constraint.path("columns")) : List.of(column));
            switch (constraint.path("type").asText()) {
                case "primary_key" ->
                    columns.stream()
                            .filter(name -> !model.primaryKey.contains(name))
                            .forEach(model.primaryKey::add);
                case "unique" -> model.unique.add(Set.copyOf(columns));
                case "foreign_key" ->
                    references.add(new Reference(
                            model,
                            columns,
                            constraint.path("to").asText(),
                            keys(texts(constraint.path("to_columns")))));
                default -> {}
            }
        }
    }

    /** A target is {@code ref('name')} as parsed, and the table's own name once compiled. */
    private void resolveReferences() {
        Map<String, Model> named = new HashMap<>();
        for (Model model : references.isEmpty() ? List.<Model>of() : models.values()) {
            named.putIfAbsent(key(model.name), model);
            named.put(String.join(".", model.relation), model);
            named.put(String.join(".", model.relation.subList(1, 3)), model);
        }
        for (Reference reference : references) {
            Model to = named.get(key(
                    reference.target.contains("(")
                            ? QUOTED.matcher(reference.target)
                                    .results()
                                    .map(name -> name.group(1))
                                    .reduce("", (first, last) -> last)
                            : reference.target));
            if (to != null) {
                relationships.add(new Relationship(reference.from, reference.columns, to, reference.fields));
            }
        }
    }

    private static List<String> keys(List<String> names) {
        return names.stream().map(DbtManifest::key).toList();
    }

    /** A test of a source names no owner. Its target is then the node that {@code to} names, and its owner the other. */
    private void apply(Check check) {
        List<Model> read =
                check.reads.stream().map(models::get).filter(Objects::nonNull).toList();
        Model owner = models.get(check.on);
        if (owner == null) {
            owner = read.stream()
                    .filter(model -> read.size() == 1 || !check.target.contains(model.name))
                    .findFirst()
                    .orElse(null);
        }
        if (owner == null) {
            return;
        }
        Model from = owner;
        switch (check.kind) {
            case "accepted_values" -> from.values.put(check.column, check.values);
            case "unique" -> from.unique.add(Set.of(check.column));
            case "unique_combination_of_columns" -> from.unique.add(Set.copyOf(keys(check.values)));
            case "relationships" -> {
                Model to = read.stream()
                        .filter(model -> !model.equals(from))
                        .findFirst()
                        .orElse(from);
                if (check.target.contains(to.name)) {
                    relationships.add(new Relationship(from, List.of(check.column), to, List.of(check.field)));
                }
            }
            default -> {}
        }
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    /** dbt keeps a name as its author typed it, in any case and perhaps in quotes. */
    static String key(String name) {
        return name.replace("\"", "").replace("`", "").toLowerCase(Locale.ROOT);
    }
}
