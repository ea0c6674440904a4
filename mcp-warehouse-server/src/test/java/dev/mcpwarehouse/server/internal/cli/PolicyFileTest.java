package dev.mcpwarehouse.server.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The policy settings, from the file to the SQL that would run. */
class PolicyFileTest {
    private static final String URL = "jdbc:h2:mem:policy;DATABASE_TO_LOWER=TRUE";
    private static final String POLICY = """
            policy:
              schemas: a
              scopes: {"a.pay*": "pay:read"}
              tenant: {claim: org, column: tenant_id, shared: [a.regions], unless_scope: "tenants:all"}
              row_filters:
                a.lines:
                  sql: id IN (SELECT id FROM a.people WHERE tenant_id IN (:org))
                  unless_scope: "tenants:all"
              columns:
                a.people.email: {mask: redact, unless_scope: "pii:read"}
                a.people.name: {sql: "left(name, 1)"}
                "*.*.ssn": {mask: hide}
            """;

    private static Connection owner;

    private final StringWriter out = new StringWriter();

    @TempDir
    Path folder;

    @BeforeAll
    static void create() throws SQLException {
        owner = DriverManager.getConnection(URL);
        try (Statement statement = owner.createStatement()) {
            statement.execute("""
                    CREATE SCHEMA a;
                    CREATE TABLE a.people (id int, tenant_id int, name text, email text, ssn text);
                    CREATE TABLE a.payroll (tenant_id int, email text);
                    CREATE TABLE a.lines (id int);
                    CREATE TABLE a.regions (id int);
                    CREATE USER reader PASSWORD '';
                    GRANT SELECT ON SCHEMA a TO reader""");
        }
    }

    @AfterAll
    static void drop() throws SQLException {
        owner.close();
    }

    /** Leaves standard output in {@code out}, and standard error behind it. */
    private int run(String policy, String command, String... more) throws IOException {
        out.getBuffer().setLength(0);
        Path file =
                Files.writeString(folder.resolve("w.yaml"), "database: {url: '" + URL + "', user: reader}\n" + policy);
        StringWriter err = new StringWriter();
        int status = Cli.run(
                Map.of(),
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(Stream.of(command, "--config", file.toString()), Stream.of(more))
                        .toArray(String[]::new));
        out.append(err.toString());
        return status;
    }

    @Test
    void checkShowsTheRulesAndTheClaimsThatItBinds() throws IOException {
        assertThat(run(POLICY, "check", "--claim", "org=1", "--claim", "org=2", "SELECT * FROM people, lines, regions"))
                .isZero();
        assertThat(out.toString())
                .contains("'***' AS email", "(left(mcpw_row.name, 1)", "-- Bound in order: \"1\", \"2\", \"1\", \"2\"")
                .doesNotContain("ssn");
        assertThat(run(POLICY, "check", "--scope", "tenants:all", "--scope", "pii:read", "SELECT * FROM people, lines"))
                .isZero();
        assertThat(out.toString()).doesNotContain("***", "?");
        assertThat(run(POLICY, "check", "SELECT * FROM people")).isEqualTo(1);
        assertThat(out.toString()).startsWith("FORBIDDEN: ");
        assertThat(run(POLICY, "check", "--claim", "org=1", "SELECT * FROM payroll"))
                .isEqualTo(1);
        assertThat(out.toString()).startsWith("UNKNOWN_TABLE: ");
    }

    @Test
    void theDoctorNamesMissingWallsAndLikelyCopies() throws IOException {
        assertThat(run(POLICY, "doctor")).as("%s", out).isZero();
        assertThat(out.toString())
                .contains(
                        "ok       The role is no superuser",
                        "warning  H2 has no read-only mode",
                        "same name: a.payroll.email",
                        "takes the rules on a.lines");
    }

    @Test
    void aTypoInAMaskFailsTheDoctorAndStopsCheck() throws IOException {
        String typo = POLICY.replace("people.email", "people.emial");
        assertThat(run(typo, "doctor")).isEqualTo(1);
        assertThat(out.toString()).contains("failure  'a.people.emial' in columns does not fit");
        assertThat(run(typo, "check", "SELECT 1")).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `  columns: {a.b.c: {mask: blur}}`              | Expected hide, nullify, redact or hash
            `  columns: {a.b.c: {mask: hide, sql: x}}`      | Give either mask
            `  columns: {a.b: {mask: hide}}`                | too few parts
            `  deny: w.a.b`                                 | too many parts for H2
            `  tenant: {column: t, unless: x}`              | Unknown setting 'policy.tenant.unless'
            `limits: {max_scan_bytes: 10 GB}`               | line 4: limits.max_scan_bytes: H2 has no scan estimate
            `limits: {budget: {calls: 5}}`                  | limits.budget.per is missing
            `http: {bind: 0.0.0.0}`                         | line 4: http.bind: Beyond loopback
            `http: {public_url: "https://m.example.com"}`   | Beyond loopback
            `http: {oauth: {issuer: "https://l.example.com"}}` | needs the public URL or an audience
            `http: {oauth: {issuer: "http://l.example.com"}}`  | Expected an https address
            `http: {public_url: "https://m.example.com", oauth: {issuer: "https://l.example.com"}}` | needs state.key
            `state: {key: short}`                           | at least 32 characters
            `state: {url: 'jdbc:h2:mem:policy;DATABASE_TO_LOWER=TRUE', user: reader}` | the warehouse's own connection
            `audit: {required: maybe}`                      | Expected true or false
            """)
    void aSettingThatWouldWeakenAWallIsAnError(String line, String message) throws IOException {
        assertThat(run("policy:\n  schemas: a\n" + line, "doctor")).isEqualTo(2);
        assertThat(out.toString()).contains(message);
    }
}
