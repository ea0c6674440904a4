package dev.mcpwarehouse.server.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From {@code init} to {@code access --expect}, as the manual walks it. */
class InitAndAccessTest {
    @TempDir
    Path folder;

    private String printed;

    private int run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Cli.run(Map.of(), new PrintWriter(out), new PrintWriter(err), arguments);
        printed = status == Cli.USAGE ? err.toString() : out.toString();
        return status;
    }

    private String url() {
        return "jdbc:duckdb:" + folder.resolve("wh.duckdb");
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void theFirstConfigurationLoadsAndTheReportShowsEachChange() throws Exception {
        execute("""
        CREATE SCHEMA shop;
        CREATE TABLE shop.people (customer_key int, org_id int, email text, email_verified boolean, password_hash text, "Phone: ${X} #1" text, "=cmd()" text);
        CREATE TABLE shop.orders (org_id int, cents int);
        CREATE TABLE shop.regions (name text);
        CREATE VIEW shop.logins AS SELECT org_id, lower(email) AS login FROM shop.people""");
        assertThat(run("init", "--url", url())).isZero();
        assertThat(printed).contains("# tenant: {column: org_id, claim: tenant_id, shared: [shop.regions]}");
        String config = Files.writeString(folder.resolve("wh.yaml"), printed.replace("# tenant:", "tenant:"))
                .toString();
        assertThat(run("access", "--config", config)).as(printed).isZero();
        assertThat(printed.lines())
                .startsWith("table,column,access,row_filter,rule")
                .contains(
                        "shop.logins,login,redact,org_id IN (:tenant_id),columns:shop.*.email through shop.people.email > shop.logins.login",
                        "shop.people,customer_key,clear,org_id IN (:tenant_id),schemas",
                        "shop.people,email_verified,clear,org_id IN (:tenant_id),schemas",
                        "shop.people,password_hash,hidden,org_id IN (:tenant_id),columns:shop.*.password_hash",
                        "shop.regions,name,clear,,schemas");
        assertThat(printed).contains("#1,redact", "shop.people,'=cmd(),clear");
        String report = Files.writeString(
                        folder.resolve("access.csv"),
                        "\uFEFF" + printed.replace("\n", "\r\n"),
                        StandardCharsets.UTF_16LE)
                .toString();
        assertThat(run("access", "--config", config, "--expect", report)).isZero();
        assertThat(printed).isEmpty();
        execute("ALTER TABLE shop.orders RENAME cents TO note");
        assertThat(run("access", "--config", config, "--expect", report)).isOne();
        assertThat(printed.lines())
                .containsExactly(
                        "change,table,column,access,row_filter,rule",
                        "new,shop.orders,note,clear,org_id IN (:tenant_id),schemas",
                        "gone,shop.orders,cents,clear,org_id IN (:tenant_id),schemas");
        assertThat(run("access", "--config", config, "--expect", report, "--scope", "pii:read"))
                .isOne();
        assertThat(printed)
                .contains(
                        "was,shop.people,email,redact",
                        "now,shop.people,email,clear,org_id IN (:tenant_id),scope pii:read lifts columns:shop.*.email");
        assertThat(run("access", "--config", config, "--expect", config)).isEqualTo(2);
        assertThat(run("init", "--url", url(), "--schemas", "shp")).isEqualTo(2);
        assertThat(printed).contains("It can in: shop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      hash_key: hunter2                     | line 4: policy.hash_key: The key of the hash needs 32 characters
      columns: {a.b.c: {mask: hash}}        | Set hash_key
      tags: {pii: {mask: redact}}           | line 4: policy.tags.pii: Tags come from dbt
      """)
    void aRuleThatLacksWhatItNeedsNamesItsLine(String rule, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("wh.yaml"), "database: {url: 'jdbc:h2:mem:'}\npolicy:\n  schemas: a\n  " + rule);
        assertThat(run("access", "--config", file.toString())).isEqualTo(2);
        assertThat(printed).contains("wh.yaml, line", message).doesNotContain("hunter2");
    }
}
