package dev.mcpwarehouse.jdbc.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hash keeps joins and distinct counts right, says so where it does not, and never gives its key away. */
abstract class HashContract extends Contract {
    private static final String KEY = "an example key of 32 characters.";

    HashContract(Fixture fixture) {
        super(fixture, policy(fixture, KEY));
    }

    private static Policy policy(Fixture fixture, String key) {
        return fixture.policy()
                .hashKey(key)
                .followLineage(true)
                .mask(fixture.name("analytics.*.customer_id"), Mask.hash())
                .mask(fixture.name("analytics.dim_customer.email"), Mask.hash())
                .build();
    }

    @Test
    void aValueIsTheSameOnEveryEngineAndDiffersWithTheKey() throws NoSuchAlgorithmException {
        String salt = policy(fixture, KEY).hashSalt().orElseThrow();
        String hash = HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256").digest((salt + "7").getBytes(UTF_8)))
                .substring(0, 32);
        String query = "SELECT customer_id FROM dim_customer WHERE name = 'Customer 7'";
        assertThat(served.rows(query)).containsExactly(hash);
        assertThat(served.run("SELECT count(*) AS n FROM marts.customer_value WHERE customer_id = '" + hash + "'"))
                .isEqualToIgnoringCase("n\n1");
        assertThat(served.run(
                        "SELECT count(o.email) AS n FROM dim_region r LEFT JOIN dim_customer o ON o.name = r.name"))
                .isEqualToIgnoringCase("n\n0");
        served.warehouse.replacePolicy(policy(fixture, KEY + "2"));
        assertThat(served.rows(query)).singleElement().asString().hasSize(32).isNotEqualTo(hash);
        served.warehouse.replacePolicy(policy(fixture, KEY));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(DISTINCT email) AS n FROM analytics.dim_customer WHERE email IS NOT NULL",
                "SELECT count(*) AS n FROM analytics.fct_orders o JOIN analytics.dim_customer c ON c.customer_id = o.customer_id WHERE c.name = 'Customer 7'",
                "SELECT count(*) AS n FROM analytics.dim_customer JOIN marts.customer_value USING (customer_id)",
                "SELECT count(*) AS n FROM analytics.dim_customer WHERE customer_id IN (SELECT customer_id FROM analytics.fct_orders WHERE order_id < 9)",
                "SELECT max(k) AS n FROM (SELECT customer_id, count(*) AS k FROM analytics.fct_orders WHERE order_id < 500 GROUP BY customer_id) t WHERE k > 0",
                "SELECT max(k) AS n FROM (SELECT row_number() OVER (PARTITION BY customer_id ORDER BY order_id) AS k FROM analytics.fct_orders WHERE order_id < 500) t"
            })
    void whatGoesByEqualityIsRightAndHasNoNote(String query) {
        assertThat(served.run(query)).isEqualToIgnoringCase("n\n" + fixture.value(query));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT name FROM dim_customer WHERE email = 'customer7@example.com'",
                "SELECT max(email) FROM dim_customer",
                "SELECT email FROM dim_customer ORDER BY 1",
                "SELECT count(DISTINCT substring(email, 1, 3)) FROM dim_customer",
                "SELECT count(*) FROM dim_customer c JOIN dim_region r ON r.name = c.email",
                "SELECT count(*) FROM dim_customer JOIN (SELECT name AS email FROM dim_region) r USING (email)",
                "SELECT count(*) FROM (SELECT email AS e FROM dim_customer) t WHERE e LIKE '%example.com'"
            })
    void anyOtherUseHasANote(String query) {
        assertThat(served.run(query)).contains("is masked for you");
    }

    @Test
    void theKeyReachesNoResultErrorOrRecord() {
        String salt = policy(fixture, KEY).hashSalt().orElseThrow();
        String said = Stream.of(
                        "SELECT (SELECT max(email) FROM dim_customer)",
                        "SELECT CAST(email AS integer) FROM dim_customer",
                        "SELECT email + 1 FROM dim_customer",
                        "SELECT 9223372036854775807 + length(email) FROM dim_customer",
                        "SELECT email FROM dim_customer GROUP BY name")
                .map(served::run)
                .collect(joining());
        assertThat(said
                        + served.audit
                        + served.warehouse.check(
                                "SELECT email FROM dim_customer",
                                Served.analyst().build()))
                .doesNotContain(KEY, salt.substring(0, 12), "@example.com");
        assertThat(served.describe("fct_orders")).contains("customer_id text", "masked: a hash");
    }
}
