package dev.mcpwarehouse.jdbc.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cautions and values agree with what the engine really does. */
abstract class CautionContract extends Contract {
    private final Served sampled;

    CautionContract(Fixture fixture) {
        super(fixture);
        sampled = new Served(
                fixture,
                fixture.readerPool(2),
                builder -> builder.catalog(
                        CatalogOptions.builder().sampleValues(true).build()));
    }

    @AfterAll
    void stopSampling() {
        sampled.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(*) / 7",
                "sum(customer_id) / 7",
                "sum(order_id) / 7",
                "max(order_id) / 7",
                "sum(customer_id) * 1.0 / 7"
            })
    void aDivisionIsDoubtedExactlyWhereTheEngineDropsItsRemainder(String division) {
        List<String> lines = served.run("SELECT " + division + " AS q FROM fct_orders WHERE order_id <= 4")
                .lines()
                .toList();
        boolean whole = new BigDecimal(lines.get(1)).stripTrailingZeros().scale() <= 0;
        assertThat(lines.get(lines.size() - 1).contains("integer division"))
                .as("%s", lines)
                .isEqualTo(whole);
    }

    @Test
    void aMisspeltConstantGetsTheNearValueAndARightOneNothing() {
        assertThat(served.run("SELECT count(*) AS n FROM fct_orders WHERE region = 'EMEAA'"))
                .matches("(?is)n\n0\n\nfct_orders.region has no value 'EMEAA'; use one that it holds, such as 'EMEA'.");
        assertThat(served.run("SELECT count(*) AS n FROM fct_orders WHERE region = 'EMEA' AND order_id < 0"))
                .isEqualToIgnoringCase("n\n0");
    }

    @Test
    void anotherCaseIsDoubtedOnlyWhereTheEngineMindsIt() {
        boolean minds = served.rows("SELECT count(*) AS n FROM fct_orders WHERE region = 'emea'")
                .equals(List.of("0"));
        assertThat(served.run("SELECT count(*) AS n FROM fct_orders WHERE region = 'emea' AND order_id < 0")
                        .contains("'EMEA'"))
                .isEqualTo(minds);
    }

    @Test
    void valuesAreCountedAndDatesHaveTheirRange() {
        assertThat(sampled.call("find_values", Map.of("table", "fct_orders", "column", "region", "text", "emea")))
                .isEqualTo("value,rows\nEMEA,"
                        + served.rows("SELECT count(*) FROM fct_orders WHERE region = 'EMEA'")
                                .get(0));
        String range = served.rows("SELECT min(order_date), max(order_date) FROM fct_orders")
                .get(0);
        assertThat(sampled.describe("fct_orders")).contains("(from " + range.replace(",", " to ") + ")");
    }

    @Test
    void aUniqueConstraintIsAKey() {
        assumeTrue(!fixture.primaryKey().isEmpty());
        fixture.execute("CREATE TABLE marts.badges (id integer PRIMARY KEY, holder integer UNIQUE, giver integer)");
        try {
            fixture.grantRead("marts.badges");
            try (Served fresh = new Served(fixture)) {
                String sum = "SELECT sum(o.total_cents) FROM fct_orders o JOIN marts.badges b ON o.customer_id = b.";
                assertThat(fresh.run(sum + "giver")).contains("more than once");
                assertThat(fresh.run(sum + "holder")).endsWith("\nNULL");
            }
        } finally {
            fixture.execute("DROP TABLE marts.badges");
        }
    }
}
