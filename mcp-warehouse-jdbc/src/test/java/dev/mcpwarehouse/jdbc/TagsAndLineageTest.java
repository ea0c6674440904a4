package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.testing.Manifest;
import dev.mcpwarehouse.jdbc.testing.PostgresFixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A dbt project as teams have them: the role reads the marts, and neither the sources nor the staging models. */
class TagsAndLineageTest {
    private static final PostgresFixture POSTGRES = PostgresFixture.shared();
    private static final String KEY = "an example key of 32 characters.";

    @TempDir
    Path folder;

    private final Manifest manifest = new Manifest("postgres");

    private void model(String kind, String name, String sql, String... parents) {
        POSTGRES.execute("CREATE " + kind + " " + name + " AS " + sql);
        manifest.add(name, sql, parents);
    }

    @BeforeEach
    void build() {
        POSTGRES.execute(
                "CREATE SCHEMA raw; CREATE SCHEMA gold; CREATE TABLE raw.users AS SELECT 1 AS id, 'Canary@x' AS email, 'Oslo' AS city");
        manifest.add("raw.users", null);
        manifest.tag("raw.users", "email", "PII");
        model(
                "TABLE",
                "raw.stg",
                "WITH source AS (SELECT * FROM \"postgres\".\"raw\".\"users\"), renamed AS (SELECT id, email AS address, city FROM source) SELECT * FROM renamed",
                "raw.users");
        model("TABLE", "raw.everything", "SELECT * FROM raw.users", "raw.users");
        model(
                "TABLE",
                "gold.people",
                "SELECT s.*, lower(address) AS login FROM raw.stg s WHERE address IS NOT NULL",
                "raw.stg");
        model("TABLE", "gold.copy", "SELECT * FROM raw.everything", "raw.everything");
        model("VIEW", "gold.counts", "SELECT login, count(*) AS n FROM gold.people GROUP BY login", "gold.people");
    }

    @AfterEach
    void drop() {
        POSTGRES.execute("DROP SCHEMA raw, gold CASCADE");
    }

    private Served serve(UnaryOperator<Policy.Builder> rules) throws IOException {
        POSTGRES.grantSchema("gold");
        CatalogOptions catalog = CatalogOptions.builder()
                .dbtManifest(manifest.write(folder))
                .refresh(Duration.ofMillis(100))
                .build();
        return new Served(
                POSTGRES,
                POSTGRES.readerPool(2),
                builder -> builder.catalog(catalog)
                        .policy(rules.apply(Policy.builder()
                                        .schemas("gold")
                                        .hashKey(KEY)
                                        .followLineage(true))
                                .build()));
    }

    private static String rule(Served served, String column) {
        return served.warehouse.access(Served.analyst().build()).stream()
                .filter(line -> line.name().toString().equals(column))
                .findFirst()
                .orElseThrow()
                .rule();
    }

    @Test
    void aMaskFollowsItsColumnThroughWhatTheRoleCannotRead() throws IOException {
        try (Served served = serve(policy -> policy.tag("pii", Mask.redact()))) {
            assertThat(served.run("SELECT * FROM people")).isEqualTo("id,address,city,login\n1,***,Oslo,***");
            assertThat(served.rows("SELECT * FROM copy")).containsExactly("1,***,Oslo");
            assertThat(served.rows("SELECT * FROM counts")).containsExactly("***,1");
            assertThat(rule(served, "gold.counts.login"))
                    .isEqualTo(
                            "tags:pii through raw.users.email > raw.stg.address > gold.people.login > gold.counts.login");
        }
    }

    @Test
    void aHashOrAnExpressionCarriesOverOnlyToACopyAndANamedRuleWins() throws IOException {
        try (Served served = serve(policy -> policy.tag("pii", Mask.hash()))) {
            assertThat(served.rows("SELECT length(address), login, copy.city FROM people JOIN copy ON address = email"))
                    .containsExactly("32,***,Oslo");
        }
        try (Served served = serve(policy -> policy.tag("pii", Mask.hide()).mask("raw.users.email", Mask.redact()))) {
            assertThat(served.rows("SELECT address FROM people")).containsExactly("***");
        }
        POSTGRES.grantSchema("raw");
        try (Served served = serve(policy -> policy.mask("raw.users.email", Mask.expression("left(email, 2)")))) {
            assertThat(served.rows("SELECT address, login FROM people")).containsExactly("Ca,***");
        }
        try (Served served = serve(policy -> policy.mask("raw.users.email", Mask.expression("left(email, id)")))) {
            assertThat(served.rows("SELECT address FROM people")).containsExactly("***");
        }
    }

    @Test
    void whatCannotBeFollowedIsHiddenOrMaskedWhole() throws IOException {
        POSTGRES.execute(
                "CREATE TABLE gold.scored AS SELECT id, email AS x FROM raw.users",
                "CREATE TABLE gold.unrelated AS SELECT 1 AS n",
                "CREATE FUNCTION raw.peek() RETURNS text LANGUAGE sql AS 'SELECT max(email) FROM raw.users'",
                "CREATE VIEW gold.picked AS SELECT id FROM gold.people WHERE login LIKE 'c%'");
        manifest.add("gold.scored", "def model(dbt, session): pass", "raw.stg").put("language", "python");
        manifest.add("raw.days", null);
        manifest.add("gold.unrelated", null, "raw.days");
        model("TABLE", "gold.after", "SELECT x, 5 AS five FROM gold.scored", "gold.scored");
        model("TABLE", "gold.peeked", "SELECT raw.peek() AS p");
        POSTGRES.execute(
                "ALTER TABLE gold.people ADD stale text DEFAULT 'Canary'",
                "CREATE TABLE gold.people__dbt_tmp AS TABLE gold.people");
        try (Served served = serve(policy -> policy.tag("pii", Mask.redact()))) {
            assertThat(Stream.of("scored", "picked", "people__dbt_tmp")
                            .map(table -> served.run("SELECT * FROM " + table)))
                    .allMatch(text -> text.startsWith("UNKNOWN_TABLE"));
            assertThat(served.rows("SELECT n FROM unrelated")).containsExactly("1");
            assertThat(served.rows("SELECT x, p, stale FROM after, peeked, people"))
                    .containsExactly("***,***,***");
            assertThat(rule(served, "gold.scored.x"))
                    .isEqualTo("it has no compiled SQL, and it descends from raw.users");
        }
        try (Served served = serve(policy -> policy.tag("pii", Mask.redact()).tables("gold.scored", "gold.people"))) {
            assertThat(served.rows("SELECT scored.id, login FROM scored, people"))
                    .containsExactly("1,***");
        }
    }

    @Test
    void ephemeralModelsSnapshotsAndMetaKeysCount() throws IOException {
        ObjectNode towns = manifest.add("raw.towns", "SELECT id, city FROM raw.users", "raw.users");
        towns.putObject("config").put("materialized", "ephemeral");
        towns.putObject("columns")
                .putObject("city")
                .putObject("config")
                .putObject("meta")
                .put("place", true)
                .put("pii", false);
        String sql =
                "WITH __dbt__cte__towns AS (SELECT id, city FROM raw.users) SELECT id, city AS town FROM __dbt__cte__towns";
        model("TABLE", "gold.homes", sql, "raw.towns");
        model("VIEW", "gold.homes_now", sql, "raw.towns");
        POSTGRES.execute(
                "CREATE TABLE gold.history AS SELECT id, md5(email) AS dbt_scd_id, 7 AS dbt_valid_from FROM raw.users");
        manifest.add("gold.history", "SELECT id FROM raw.users -- kept", "raw.users")
                .put("resource_type", "snapshot");
        try (Served served = serve(policy -> policy.tag("place", Mask.nullify()).tag("pii", Mask.redact()))) {
            assertThat(served.rows("TABLE homes UNION ALL TABLE homes_now")).containsExactly("1,NULL", "1,NULL");
            assertThat(served.rows("TABLE history")).containsExactly("1,***,7");
        }
    }

    @Test
    void nothingIsServedWithoutAManifestThatFitsAndABrokenOneChangesNothing() throws IOException {
        try (Served served = serve(policy -> policy.tag("pi", Mask.redact()))) {
            assertThat(served.warehouse.warmUp().get(0))
                    .asString()
                    .contains(
                            "FAILURE",
                            "The tag pi in policy.tags marks no column",
                            "manifest.json",
                            "Did you mean pii?");
            assertThat(served.run("SELECT 1")).startsWith("UNAVAILABLE");
            assertThat(served.warehouse.health().isReady()).isFalse();
        }
        try (Served served = serve(policy -> policy.tag("pii", Mask.redact()))) {
            assertThat(served.rows("SELECT login FROM people")).containsExactly("***");
            Files.writeString(folder.resolve("manifest.json"), "{\"nodes\": {}}");
            await().until(() -> served.warehouse.warmUp().toString().contains("marks no column"));
            assertThat(served.rows("SELECT login FROM people")).containsExactly("***");
            manifest.tag("gold.people", "city", "pii").write(folder);
            await().until(() -> served.run("SELECT city FROM people").equals("city\n***"));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRenamedTableStopsNoOtherAndDoesNotLeakUnderItsNewName(boolean byTag) throws IOException {
        POSTGRES.execute(
                "CREATE VIEW gold.outer_view AS SELECT login FROM gold.counts",
                "CREATE TABLE gold.other AS SELECT 1 AS n");
        try (Served served = serve(policy -> byTag
                ? policy.tag("pii", Mask.redact())
                : policy.followLineage(false).mask("gold.people.login", Mask.redact()))) {
            assertThat(served.rows("SELECT login FROM people")).containsExactly("***");
            POSTGRES.execute("ALTER TABLE gold.people RENAME TO folk");
            await().until(() -> !served.warehouse.health().message().isEmpty());
            assertThat(served.warehouse.health().isReady()).isTrue();
            assertThat(Stream.of("folk", "counts", "outer_view").map(table -> served.run("SELECT * FROM " + table)))
                    .allMatch(text -> text.startsWith("UNKNOWN_TABLE"));
            assertThat(served.rows("SELECT n FROM other")).containsExactly("1");
            POSTGRES.execute("ALTER TABLE gold.folk RENAME TO people");
            await().until(() -> served.run("SELECT login FROM people").equals("login\n***")
                    && served.warehouse.health().message().isEmpty());
        }
    }
}
