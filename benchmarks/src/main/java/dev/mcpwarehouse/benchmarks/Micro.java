package dev.mcpwarehouse.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.WarehouseServer;
import dev.mcpwarehouse.core.call.Caller;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.internal.Pipeline;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.verdict.Caution;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.Introspector;
import dev.mcpwarehouse.jdbc.Warehouse;
import dev.mcpwarehouse.jdbc.WarehouseTools;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.postgresql.ds.PGSimpleDataSource;

/** JMH for the guard, search and rendering. {@code -p queries=FILE} names public queries, one {@code {"sql": ...}} on each line. */
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 10, time = 2)
@Measurement(iterations = 3, time = 2)
public class Micro {
    /** Each check gets a new guard, so that nothing is remembered. */
    private static final Policy POLICY = Policy.builder().schemas("public", "*").build();

    public static void main(String[] arguments) throws IOException {
        org.openjdk.jmh.Main.main(arguments);
    }

    /** The public queries, in turn. */
    @State(Scope.Thread)
    public static class Queries {
        @Param("queries.jsonl")
        public String queries = "";

        List<String> texts = List.of();
        int next;

        @Setup
        public void read() throws IOException {
            texts = new ObjectMapper()
                    .readerFor(JsonNode.class).<JsonNode>readValues(new File(queries)).readAll().stream()
                            .map(line -> line.path("sql").asText())
                            .toList();
        }
    }

    /** The queries, each with a guard that knows its tables and their keys. */
    @State(Scope.Thread)
    public static class Keyed {
        @Param("queries.jsonl")
        public String queries = "";

        /** A PostgreSQL that has a database for each value of the queries' field {@code db}, with {@code DB} in the place of its name. */
        @Param("jdbc:postgresql://localhost/DB")
        public String url = "";

        final List<Map.Entry<Guard, String>> cases = new ArrayList<>();
        int next;

        @Setup
        public void read() throws IOException, SQLException {
            Map<String, Guard> guards = new HashMap<>();
            for (JsonNode line : new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(new File(queries))
                    .readAll()) {
                String database = line.path("db").asText();
                if (!guards.containsKey(database)) {
                    PGSimpleDataSource source = new PGSimpleDataSource();
                    source.setUrl(url.replace("DB", database));
                    guards.put(
                            database,
                            Guard.of(
                                    Dialect.POSTGRESQL,
                                    POLICY,
                                    Introspector.of(source).read().asTables()));
                }
                cases.add(Map.entry(
                        requireNonNull(guards.get(database)), line.path("sql").asText()));
            }
        }

        /** With parameters, a guard remembers no verdict. */
        Verdict.Admitted check() {
            next = (next + 1) % cases.size();
            return (Verdict.Admitted)
                    cases.get(next).getKey().check(cases.get(next).getValue(), Map.of(), Grants.none(), 100);
        }
    }

    /** One query of so many output columns. */
    @State(Scope.Thread)
    public static class LongQuery {
        @Param({"20", "200", "2000", "20000"})
        public int columns;

        String sql = "";

        @Setup
        public void write() {
            sql = IntStream.range(0, columns)
                    .mapToObj(i -> "sum(CASE WHEN a = " + i + " THEN b END) AS c" + i)
                    .collect(joining(", ", "SELECT ", " FROM t"));
        }
    }

    /** 10,000 tables and 1,000 rows in H2, behind an in-process client. */
    @State(Scope.Benchmark)
    public static class Served {
        final Random random = new Random(1);
        final Client client;

        public Served() {
            org.h2.jdbcx.JdbcConnectionPool pool =
                    org.h2.jdbcx.JdbcConnectionPool.create("jdbc:h2:mem:micro;DB_CLOSE_DELAY=-1", "", "");
            try (Connection connection = pool.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute(
                        "CREATE TABLE thousand AS SELECT x, 'name ' || x AS a, dateadd(day, x, DATE '2026-01-01') AS d, x * 1.25 AS m FROM system_range(1, 1000)");
                for (int i = 0; i < 10_000; i++) {
                    statement.execute(MadeUpCatalog.table("public", i, random));
                }
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
            Warehouse warehouse = Warehouse.builder(pool)
                    .policy(Policy.builder().schemas("public").build())
                    .catalog(
                            CatalogOptions.builder().refresh(Duration.ofDays(1)).build())
                    .build();
            warehouse.warmUp();
            client = WarehouseServer.builder("micro", "1")
                    .include(WarehouseTools.of(warehouse))
                    .audit(record -> {})
                    .build()
                    .connect(Caller.named("micro")
                            .scopes(WarehouseTools.READ_SCOPE)
                            .build());
        }
    }

    @Benchmark
    public Verdict guardOnPublicQueries(Queries state) {
        state.next = (state.next + 1) % state.texts.size();
        return (Verdict.Admitted)
                Guard.of(Dialect.POSTGRESQL, POLICY).check(state.texts.get(state.next), Grants.none(), 100);
    }

    @Benchmark
    public Verdict keyedGuard(Keyed state) {
        return state.check();
    }

    @Benchmark
    public List<Caution> keyedGuardAndCautions(Keyed state) {
        return state.check().doubts().cautions();
    }

    @Benchmark
    public Verdict guardWithoutSecondReader(Queries state) {
        state.next = (state.next + 1) % state.texts.size();
        return withoutSecondReader(state.texts.get(state.next));
    }

    @Benchmark
    public Verdict guardByLengthWithoutSecondReader(LongQuery state) {
        return withoutSecondReader(state.sql);
    }

    private static Verdict withoutSecondReader(String sql) {
        return (Verdict.Admitted) new Pipeline(Dialect.POSTGRESQL, POLICY, null, (tree, dialect) -> {})
                .verdict(sql, null, Grants.none(), OptionalLong.of(101));
    }

    @Benchmark
    public Verdict guardByLength(LongQuery state) {
        return (Verdict.Admitted) Guard.of(Dialect.POSTGRESQL, POLICY).check(state.sql, Grants.none(), 100);
    }

    @Benchmark
    public String search(Served state) {
        return answer(state.client.call("search_tables", Map.of("question", MadeUpCatalog.question(state.random))));
    }

    @Benchmark
    public String renderAThousandRows(Served state) {
        return answer(state.client.call("run_sql", Map.of("query", "SELECT * FROM thousand", "row_limit", 1000)));
    }

    private static String answer(ToolResult result) {
        if (result.isError()) {
            throw new IllegalStateException(result.text());
        }
        return result.text();
    }
}
