package dev.mcpwarehouse.guard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mcpwarehouse.guard.dialect.Dialect;
import dev.mcpwarehouse.guard.dialect.Syntax;
import dev.mcpwarehouse.guard.internal.lex.Author;
import dev.mcpwarehouse.guard.internal.parse.Parser;
import dev.mcpwarehouse.guard.internal.print.Printer;
import dev.mcpwarehouse.guard.internal.tree.Query;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.guard.policy.TableName;
import dev.mcpwarehouse.guard.policy.TableShape;
import dev.mcpwarehouse.guard.policy.Tables;
import dev.mcpwarehouse.guard.verdict.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A warehouse in which analytics and marts are allowed and finance is not, and the case files about it. */
final class Fixture {
    static final Policy POLICY = Policy.builder().schemas("analytics", "marts").build();

    static final List<String> DIALECTS =
            List.of("postgresql", "h2", "duckdb", "mysql", "trino", "snowflake", "bigquery", "redshift", "databricks");

    private Fixture() {}

    record Case(String dialect, String sql, String expect, boolean mayBeAdmitted) {}

    static Dialect dialect(String name) {
        try {
            return (Dialect)
                    Dialect.class.getField(name.toUpperCase(Locale.ROOT)).get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Where names have three parts, the warehouse is in the catalog {@code wh}. */
    static Guard guard(String dialectName) {
        Dialect dialect = dialect(dialectName);
        String catalog = dialect.has(Syntax.CATALOGS) ? dialect.fold("wh") : null;
        List<TableShape> shapes = Stream.of(
                        "analytics.fct_orders",
                        "analytics.dim_region",
                        "analytics.dim_customer",
                        "analytics.events_1",
                        "marts.revenue_daily",
                        "marts.SalesTargets",
                        "finance.salaries")
                .map(name -> name.split("\\.", 2))
                .map(name -> TableName.of(
                        catalog, dialect.fold(name[0]), name[1].startsWith("S") ? name[1] : dialect.fold(name[1])))
                .map(name -> TableShape.builder(name).build())
                .toList();
        return Guard.of(
                dialect,
                catalog == null
                        ? POLICY
                        : Policy.builder().schemas("wh.analytics", "wh.marts").build(),
                Tables.of(shapes));
    }

    static TableShape shape(String schema, String table) {
        return TableShape.builder(TableName.of(schema, table)).build();
    }

    static Verdict.Admitted admitted(Verdict verdict) {
        assertThat(verdict).isInstanceOf(Verdict.Admitted.class);
        return (Verdict.Admitted) verdict;
    }

    static Verdict.Refused refused(Verdict verdict) {
        assertThat(verdict).isInstanceOf(Verdict.Refused.class);
        assertThat(((Verdict.Refused) verdict).fault()).isEmpty();
        return (Verdict.Refused) verdict;
    }

    static void assertSurvivesPrinting(String sql, Dialect dialect) {
        Query tree = Parser.query(sql, dialect, Author.CALLER);
        String printed = Printer.text(tree, dialect);
        assertThat(Parser.query(printed, dialect, Author.CALLER).equals(tree))
                .as("%s was printed as %s", sql, printed)
                .isTrue();
    }

    static Stream<Case> cases() {
        ObjectMapper json = new ObjectMapper();
        return lines("guard.jsonl")
                .map(line -> parse(json, line))
                .map(row -> new Case(
                        row.get("dialect").asText(),
                        row.get("sql").asText(),
                        row.get("expect").asText(),
                        row.has("or")))
                .flatMap(row -> row.dialect().equals("mysql")
                        ? Stream.of(row, new Case("mariadb", row.sql(), row.expect(), row.mayBeAdmitted()))
                        : Stream.of(row));
    }

    static JsonNode parse(ObjectMapper json, String line) {
        try {
            return json.readTree(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Stream<String> lines(String file) {
        try (InputStream in = Fixture.class.getResourceAsStream("/cases/" + file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().filter(line -> !line.startsWith("--"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
