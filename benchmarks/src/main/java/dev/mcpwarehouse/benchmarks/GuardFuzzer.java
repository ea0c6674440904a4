package dev.mcpwarehouse.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpwarehouse.guard.Guard;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.policy.Grants;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.guard.policy.Tenant;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * A target for Jazzer. The first byte picks the dialect, and the rest is SQL. Every text must get a verdict within a second,
 * in a stack of 512 KB and with no fault of the guard's own, and none may be admitted with a hidden table.
 */
public final class GuardFuzzer {
    private static final List<Dialect> DIALECTS = List.of(
            Dialect.POSTGRESQL,
            Dialect.H2,
            Dialect.DUCKDB,
            Dialect.MYSQL,
            Dialect.MARIADB,
            Dialect.TRINO,
            Dialect.SNOWFLAKE,
            Dialect.BIGQUERY,
            Dialect.REDSHIFT,
            Dialect.DATABRICKS);
    private static final List<Guard> GUARDS =
            DIALECTS.stream().map(GuardFuzzer::guard).toList();
    private static final Grants ACME = Grants.of(Set.of(), Map.of("tenant_id", List.of("acme")));

    private static final ExecutorService SMALL_STACK = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(null, work, "small-stack", 512 * 1024);
        thread.setDaemon(true);
        return thread;
    });

    private GuardFuzzer() {}

    private static Guard guard(Dialect dialect) {
        String catalog = dialect.has(Syntax.CATALOGS) ? dialect.fold("wh") : null;
        String prefix = catalog == null ? "" : "wh.";
        List<TableShape> tables = Stream.of(
                        "analytics.fct_orders", "analytics.dim_customer", "analytics.dim_region", "finance.salaries")
                .map(name -> dialect.fold(name).split("\\.", -1))
                .map(name -> TableShape.builder(TableName.of(catalog, name[0], name[1]))
                        .column(dialect.fold("order_id"), "bigint")
                        .column(dialect.fold("region"), "varchar")
                        .column(dialect.fold("name"), "varchar")
                        .column(dialect.fold("total_cents"), "bigint")
                        .column(dialect.fold("order_date"), "date")
                        .column(dialect.fold("customer_id"), "bigint")
                        .column(dialect.fold("email"), "varchar")
                        .column(dialect.fold("tenant_id"), "varchar")
                        .primaryKey(List.of(dialect.fold("order_id")))
                        .build())
                .toList();
        Policy policy = Policy.builder()
                .schemas(prefix + "analytics")
                .tenant(Tenant.inColumn("tenant_id"))
                .mask(prefix + "*.*.email", Mask.redact())
                .build();
        Guard guard = Guard.of(dialect, policy, Tables.of(tables));
        guard.check("SELECT 1");
        return guard;
    }

    /** Checks one input. */
    public static void fuzzerTestOneInput(byte[] input) throws ExecutionException, InterruptedException {
        if (input.length > 0) {
            SMALL_STACK.submit(() -> check(input)).get();
        }
    }

    private static void check(byte[] input) {
        int pick = Byte.toUnsignedInt(input[0]) % DIALECTS.size();
        String sql = new String(input, 1, input.length - 1, UTF_8);
        long start = System.nanoTime();
        Verdict verdict = GUARDS.get(pick).check(sql, ACME, 100);
        Guard.withoutStrings(sql, DIALECTS.get(pick));
        if (System.nanoTime() - start > 1_000_000_000L) {
            throw new IllegalStateException("The verdict took more than a second.");
        }
        if (verdict instanceof Verdict.Refused refused && refused.fault().isPresent()) {
            throw new IllegalStateException(
                    "The guard failed on: " + sql, refused.fault().get());
        }
        if (verdict instanceof Verdict.Admitted admitted) {
            admitted.account().outputs();
            admitted.notes();
            admitted.sourceOffset(admitted.sql().length() / 2);
            if (admitted.tables().stream().anyMatch(table -> !table.schema().equalsIgnoreCase("analytics"))) {
                throw new IllegalStateException("A hidden table was admitted.");
            }
        }
    }
}
