package dev.mcpwarehouse.benchmarks;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.verdict.ColumnAccess;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Times the first load of a catalog whose tables are a chain of dbt models with one tagged column at its start, and then the report of
 * access. The tables are made if they are missing. Arguments: an empty PostgreSQL database's URL with its owner as the user, and the number of models.
 */
public final class LineageScale {
    private static final int COLUMNS = 12;

    private LineageScale() {}

    public static void main(String[] arguments) throws SQLException, IOException {
        int models = Integer.parseInt(arguments[1]);
        create(arguments[0], models);
        Path manifest = manifest(models);
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(arguments[0]);
        Policy policy = Policy.builder()
                .schemas("chain")
                .tag("pii", Mask.redact())
                .followLineage(true)
                .build();
        long start = System.nanoTime();
        try (Warehouse warehouse = Warehouse.builder(source)
                .policy(policy)
                .catalog(CatalogOptions.builder().dbtManifest(manifest).build())
                .build()) {
            warehouse.warmUp();
            long loaded = System.nanoTime();
            List<ColumnAccess> report = warehouse.access(Caller.named("analyst").build());
            long masked = report.stream()
                    .filter(column -> column.mask().isPresent() && column.rule().startsWith("tags:pii"))
                    .count();
            long reported = System.nanoTime();
            System.gc();
            System.out.printf(
                    "%d models: loaded with lineage in %.2f s, access in %.2f s, %d of %d columns masked, live heap %d MB%n",
                    models,
                    (loaded - start) / 1e9,
                    (reported - loaded) / 1e9,
                    masked,
                    report.size(),
                    (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1_000_000);
        } finally {
            Files.delete(manifest);
        }
    }

    private static void create(String url, int models) throws SQLException {
        String columns =
                IntStream.range(0, COLUMNS).mapToObj(i -> "c" + i + " integer").collect(joining(", "));
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE SCHEMA IF NOT EXISTS chain");
            for (int i = 0; i < models; i++) {
                statement.execute("CREATE TABLE IF NOT EXISTS chain.m" + i + " (" + columns + ")");
            }
            statement.execute("ANALYZE pg_class, pg_attribute, pg_namespace");
        }
    }

    /** Each model joins the one before it to an earlier one, through the CTEs that dbt's style guide asks for. */
    private static Path manifest(int models) throws IOException {
        Random random = new Random(1);
        Path file = Files.createTempFile("manifest", ".json");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("{\"nodes\": {");
            for (int i = 0; i < models; i++) {
                ObjectNode node = JsonNodeFactory.instance
                        .objectNode()
                        .put("resource_type", "model")
                        .put("schema", "chain")
                        .put("name", "m" + i);
                if (i == 0) {
                    node.putObject("columns").putObject("c1").putArray("tags").add("pii");
                } else {
                    int other = random.nextInt(i);
                    node.putObject("depends_on")
                            .putArray("nodes")
                            .add("m" + (i - 1))
                            .add("m" + other);
                    node.put(
                            "compiled_code",
                            "WITH a AS (SELECT * FROM chain.m" + (i - 1) + "), b AS (SELECT * FROM chain.m" + other
                                    + "), final AS (SELECT a.c0, "
                                    + IntStream.range(1, COLUMNS)
                                            .mapToObj(c -> "coalesce(a.c%1$d, b.c%1$d) AS c%1$d".formatted(c))
                                            .collect(joining(", "))
                                    + " FROM a LEFT JOIN b ON a.c0 = b.c0) SELECT * FROM final");
                }
                out.write((i == 0 ? "" : ",") + "\"m" + i + "\": " + node);
            }
            out.write("}}");
        }
        return file;
    }
}
