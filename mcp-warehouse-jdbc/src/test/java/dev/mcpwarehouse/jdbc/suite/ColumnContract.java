package dev.mcpwarehouse.jdbc.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.verdict.Verdict;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What callers and operators see of the binder: notes, audit fields and missing columns. */
abstract class ColumnContract extends Contract {
    ColumnContract(Fixture fixture) {
        super(
                fixture,
                fixture.policy()
                        .mask(fixture.name("analytics.dim_customer.email"), Mask.redact())
                        .mask(fixture.name("analytics.dim_customer.tenant_id"), Mask.hide())
                        .build());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(DISTINCT email) FROM dim_customer",
                "SELECT name FROM dim_customer WHERE email LIKE '%@example.com'",
                "SELECT count(*) FROM (SELECT email AS e FROM dim_customer) d GROUP BY e",
                "SELECT count(*) FROM dim_customer a JOIN dim_customer b USING (email)",
                "SELECT name, email FROM dim_customer ORDER BY 2 LIMIT 1",
                "SELECT DISTINCT email FROM dim_customer"
            })
    void aMaskThatChangesAnAnswerGetsANote(String sql) {
        assertThat(served.run(sql))
                .containsPattern("\n\n(.*\n)?dim_customer.email is masked for you, so the query .* the mask");
    }

    @Test
    void aMaskThatIsOnlyShownGetsNone() {
        assertThat(served.run("SELECT *, upper(email) AS u FROM dim_customer ORDER BY customer_id LIMIT 1"))
                .contains("***")
                .doesNotContain("masked");
        assertThat(served.run("SELECT count(*) AS n FROM (SELECT * FROM dim_customer) d"))
                .doesNotContain("masked");
    }

    @Test
    void theAuditRecordNamesTheColumnsThatTheQueryReallyUses() {
        served.rows(
                "WITH c AS (SELECT * FROM dim_customer) SELECT c.email FROM c JOIN fct_orders o USING (customer_id)");

        assertThat(served.audit.get(served.audit.size() - 1))
                .containsEntry(
                        "columns",
                        Stream.of("dim_customer.customer_id", "dim_customer.email", "fct_orders.customer_id")
                                .map(name -> fixture.name("analytics." + name))
                                .toList())
                .containsEntry("masked", List.of(fixture.name("analytics.dim_customer.email")));
    }

    @Test
    void aMissingColumnIsNamedWithANearOneByCheckAndByRunSql() {
        String sql = "SELECT 1\nFROM fct_orders o WHERE o.total_cent > 1";
        String message = "There is no column o.total_cent (line 2, column 25). Did you mean total_cents?";

        assertThat(served.run(sql)).isEqualTo("SQL_ERROR: " + message);
        assertThat(served.warehouse.check(sql, Served.analyst().build()))
                .isInstanceOfSatisfying(
                        Verdict.Refused.class,
                        refused -> assertThat(refused.message()).isEqualTo(message));
    }

    @Test
    void aShortNameWithTwoLettersSwappedIsNear() {
        assertThat(served.run("SELECT emial FROM dim_customer")).endsWith("Did you mean email?");
    }

    @Test
    void aHiddenColumnAnswersAsAMissingOneAndNoHintNamesIt() {
        assertThat(served.run("SELECT tenant_id FROM dim_customer"))
                .isEqualTo(served.run("SELECT tenant_ix FROM dim_customer").replace("tenant_ix", "tenant_id"))
                .doesNotContain("Did you mean");
    }
}
