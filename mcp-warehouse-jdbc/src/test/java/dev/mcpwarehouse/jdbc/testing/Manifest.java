package dev.mcpwarehouse.jdbc.testing;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Writes a dbt manifest. A node is named {@code schema.table}. */
public final class Manifest {
    private final ObjectNode nodes = JsonNodeFactory.instance.objectNode();
    private final String database;

    public Manifest(String database) {
        this.database = database;
    }

    /** Adds a model, or with no SQL and no parent a seed. */
    public ObjectNode add(String name, String sql, String... parents) {
        String[] parts = name.split("\\.", 2);
        ObjectNode node = nodes.putObject(name)
                .put("resource_type", sql == null && parents.length == 0 ? "seed" : "model")
                .put("database", database)
                .put("schema", parts[0])
                .put("name", parts[1])
                .put("compiled_code", sql);
        Stream.of(parents).forEach(node.putObject("depends_on").putArray("nodes")::add);
        return node;
    }

    public Manifest tag(String name, String column, String tag) {
        nodes.withObjectProperty(name)
                .withObjectProperty("columns")
                .withObjectProperty(column)
                .withArrayProperty("tags")
                .add(tag);
        return this;
    }

    public Path write(Path folder) throws IOException {
        return Files.writeString(folder.resolve("manifest.json"), "{\"nodes\": " + nodes + "}");
    }
}
