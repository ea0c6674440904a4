package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.internal.search.Glossary;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.testing.H2Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an operator wrote wrongly is named, and takes no more than itself out of service. */
class DefinitionFaultsTest {
    private static Served serve(UnaryOperator<Warehouse.Builder> settings) {
        return new Served(H2Fixture.shared(), H2Fixture.shared().readerPool(1), settings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
      total_cents                         | 1 = 1         | one aggregate
      round(total_cents / 100.0)          | 1 = 1         | one aggregate
      sum(total_cents) AS y               | 1 = 1         | no alias
      sum(total_cents) OVER ()            | 1 = 1         | one aggregate
      sum(total_cents), count(*)          | 1 = 1         | one aggregate
      sum(total_cents)                    | region = "NA" | no column
      """)
    void aMetricThatIsNotOneFigureIsAFault(String expression, String where, String cause) {
        try (Served served = serve(builder -> builder.metric(Metric.named("odd")
                        .aggregate("analytics.fct_orders", expression)
                        .where(where)
                        .build())
                .metric(Metric.named("good")
                        .aggregate(
                                "analytics.fct_orders",
                                "round(sum(total_cents) / 100.0) + count(*) FILTER (WHERE region = 'NA')")
                        .build()))) {
            assertThat(served.warehouse.warmUp())
                    .singleElement()
                    .asString()
                    .contains("The metric odd cannot be used", cause);
            assertThat(served.call("list_metrics", Map.of())).contains("good").doesNotContain("odd");
        }
    }

    @Test
    void aMisspeltDenyNamesTheTableThatIsStillServed() {
        try (Served served = serve(builder -> builder.policy(
                H2Fixture.shared().policy().deny("analytics.dim_custmer").build()))) {
            assertThat(served.warehouse.warmUp())
                    .anySatisfy(finding -> assertThat(finding.message())
                            .contains("dim_custmer", "still served", "ANALYTICS.DIM_CUSTOMER"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Terms\n=====\n\nSales\n-----\nIn analytics.fct_orders.\n\nPay\n---\nIn finance.salaries.\n\nPay is monthly.\n\nClient\n------\nA customer.",
                "Sales\n=====\nIn analytics.fct_orders.\n\nPay\n===\nIn finance.salaries.\n\nClient\n======\nA customer.",
                "Sales: in analytics.fct_orders.\n\nPay: monthly, and\nin finance.salaries.\n\nClient: A customer.",
                "## Terms\n\nSales: in analytics.fct_orders.\n\nPay: in finance.salaries.\n\nClient: A customer.",
                "Term | Meaning\n--- | ---\nSales | analytics.fct_orders\nPay | finance.salaries\nClient | A customer."
            })
    void aHiddenNameTakesOnlyItsOwnEntryOutOfAGlossary(String markdown) {
        try (Served served = serve(builder ->
                builder.catalog(CatalogOptions.builder().glossary(markdown).build()))) {
            assertThat(Glossary.of(
                                    markdown,
                                    served.warehouse
                                            .live
                                            .now()
                                            .view(Served.analyst().build()))
                            .text())
                    .contains("analytics.fct_orders", "A customer.")
                    .doesNotContain("Pay", "salaries");
        }
    }
}
