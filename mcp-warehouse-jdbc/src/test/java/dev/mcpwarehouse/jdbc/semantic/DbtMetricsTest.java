package dev.mcpwarehouse.jdbc.semantic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.jdbc.internal.dbt.SemanticManifest;
import dev.mcpwarehouse.jdbc.internal.semantic.SemanticLayer;
import dev.mcpwarehouse.jdbc.internal.semantic.Spine;
import dev.mcpwarehouse.jdbc.metric.Metric;
import dev.mcpwarehouse.jdbc.testing.Scratchpad;
import dev.mcpwarehouse.jdbc.testing.Served;
import dev.mcpwarehouse.jdbc.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What callers and operators meet of dbt's metrics, beyond the figures that every engine's suite checks. */
class DbtMetricsTest {
    @TempDir
    Path folder;

    private ObjectNode manifest;

    @BeforeEach
    void read() throws IOException {
        manifest = (ObjectNode) new ObjectMapper().readTree(Shop.MANIFEST.toFile());
    }

    private Served serve(UnaryOperator<Policy.Builder> policy) throws IOException {
        Path file = Files.writeString(folder.resolve("semantic_manifest.json"), manifest.toString());
        return Scratchpad.serve(
                String.join(";", Shop.statements(" PRIMARY KEY")),
                builder -> builder.policy(
                                policy.apply(Policy.builder().schemas("shop")).build())
                        .catalog(CatalogOptions.builder()
                                .dbtMetrics(file)
                                .refresh(Duration.ofMillis(100))
                                .build()));
    }

    private ObjectNode copy(String of, String name) {
        ObjectNode copy = manifest.withArray("metrics")
                .valueStream()
                .filter(metric -> metric.path("name").asText().equals(of))
                .findFirst()
                .orElseThrow()
                .deepCopy();
        manifest.withArray("metrics").add(copy.put("name", name));
        return copy;
    }

    private void derive(String name, String sql, String... inputs) {
        ObjectNode parameters =
                copy("visits_and_one", name).putObject("type_params").put("expr", sql);
        for (int i = 0; i < inputs.length; i++) {
            parameters.withArray("metrics").addObject().put("name", inputs[i]).put("alias", "x" + i);
        }
    }

    private static String ask(Served served, String request) {
        return served.call("query_metrics", Shop.request(request));
    }

    private static String failures(Served served) {
        return served.warehouse.doctor().stream()
                .filter(finding -> finding.level() == Finding.Level.FAILURE)
                .map(Finding::message)
                .collect(joining("\n"));
    }

    @Test
    void whatACallerMayNotReadAnswersAsIfItWereNeverDefined() throws IOException {
        Function<Served, String> seen = served -> Stream.of(
                        served.call("list_metrics", Map.of()),
                        served.call("list_metrics", Map.of("metric", "revenue")),
                        served.call("list_metrics", Map.of("search", "staff addresses")),
                        served.call("search_tables", Map.of("question", "staff revenue")),
                        ask(served, "{metrics: [staff_revenue]}"),
                        ask(served, "{metrics: [adresses]}"),
                        ask(served, "{metrics: [revenue], group_by: [customer__email]}"),
                        ask(served, "{metrics: [revenue], group_by: [mailbox]}"),
                        ask(
                                served,
                                "{metrics: [revenue], filters: [{dimension: customer__region__name, values: [North]}]}"),
                        ask(served, "{group_by: [region__nme]}"),
                        served.client.resources().toString())
                .collect(joining("\n"));
        UnaryOperator<Policy.Builder> policy =
                builder -> builder.mask("shop.customers.email", Mask.redact().unlessScope("pii:read"))
                        .deny("shop.regions");
        String hidden;
        try (Served served = serve(policy)) {
            hidden = seen.apply(served);
            assertThat(served.server
                            .connect(Served.analyst().scopes("pii:read").build())
                            .call("query_metrics", Shop.request("{metrics: [staff_revenue], group_by: [mailbox]}"))
                            .text())
                    .startsWith("customer__mailbox,staff_revenue\na@example.com,1300\n");
        }
        manifest.withArray("metrics")
                .removeIf(metric -> metric.path("name").asText().matches("staff_revenue|addresses"));
        manifest.withArray("semantic_models")
                .removeIf(model -> model.path("name").asText().equals("regions"));
        manifest.withArray("/semantic_models/1/dimensions")
                .removeIf(dimension -> dimension.toString().contains("email"));
        try (Served served = serve(policy)) {
            assertThat(hidden).isEqualTo(seen.apply(served));
        }
    }

    @Test
    void aMetricThatIsNamedForAHiddenColumnIsAbsent() throws IOException {
        copy("revenue", "cents").withObject("type_params").remove("expr");
        try (Served served = serve(policy -> policy.mask("shop.orders.cents", Mask.hide()))) {
            assertThat(served.call("list_metrics", Map.of())).contains("buyers").doesNotContain("cents");
        }
    }

    @Test
    void theOlderSpineIsFoundUnderThreeParts() throws IOException {
        manifest.putObject("project_configuration")
                .withArray("time_spine_table_configurations")
                .addObject()
                .put("location", "\"db\".\"shop\".\"calendar\"")
                .put("column_name", "date_day")
                .put("grain", "day");
        try (Served served = serve(policy -> policy)) {
            assertThat(Shop.rows(ask(served, "{metrics: [running_revenue], grain: year}")))
                    .containsExactly("2024-01-01,6300");
        }
    }

    @Test
    void metricsShareADimensionThatTheyReachByDifferentPaths() throws IOException {
        try (Served served = serve(policy -> policy)) {
            assertThat(ask(served, "{metrics: [revenue, repeat_customers], group_by: [name]}"))
                    .startsWith("region__name,revenue,repeat_customers\n")
                    .contains("North,1300,1", "South,3400,1");
            assertThat(ask(served, "{saved_query: best_months, grain: year}"))
                    .startsWith("year,revenue\n2024-01-01,5000\n");
        }
    }

    @Test
    void aMaskedKeyJoinsOnlyWhereBothSidesAreHashed() throws IOException {
        String request = "{metrics: [revenue], group_by: [customer__country]}";
        try (Served served = serve(policy -> policy.hashKey("k".repeat(32)).mask("shop.*.customer_id", Mask.hash()))) {
            assertThat(Shop.rows(ask(served, request))).containsExactly("ES,5000", "NO,1300");
            assertThat(ask(served, "{metrics: [revenue], group_by: [customer]}"))
                    .doesNotContain("masked");
        }
        try (Served served =
                serve(policy -> policy.hashKey("k".repeat(32)).mask("shop.orders.customer_id", Mask.hash()))) {
            assertThat(ask(served, request)).startsWith("INVALID_ARGUMENT: There is no dimension 'customer__country'");
        }
    }

    @Test
    void errorsSayWhatToAskInstead() throws IOException {
        try (Served served = serve(policy -> policy)) {
            Map.of(
                            "{metrics: [revenue], group_by: [customer__contry]}", "Did you mean customer__country?",
                            "{metrics: [revenue], group_by: [customers.country]}", "Did you mean customer__country?",
                            "{metrics: [revenue, visits], group_by: [order__is_gift]}",
                                    "for all of revenue, visits. Use one such as metric_time, customer",
                            "{metrics: [revenue], group_by: [metric_time__hour]}",
                                    "too fine for revenue, which has metric_time by day",
                            "{metrics: [growth]}", "Add metric_time__day or metric_time__month to group_by",
                            "{metrics: [week_revenue], group_by: [metric_time__extract_dow]}", "Use a period",
                            "{metrics: [repeat_customers], grain: day}", "has no time",
                            "{metrics: [revenue], from: yesterday}", "from: expected a date like",
                            "{saved_query: best_month}", "Did you mean best_months?",
                            "{}", "expected at least one metric")
                    .forEach((request, advice) -> assertThat(ask(served, request))
                            .startsWith("INVALID_ARGUMENT")
                            .contains(advice));
            assertThat(served.call(
                            "query_metrics", Map.of("metrics", List.of("revenue"), "from", "2024-01-01 10:00:00")))
                    .contains("must each be the start of a day");
            assertThat(ask(served, "{metrics: [revenue], group_by: [month]}"))
                    .contains("Did you mean metric_time__month?");
            assertThat(ask(
                            served,
                            "{metrics: [revenue], filters: [{dimension: metric_time__month, values: [2024-01-15]}]}"))
                    .contains("expected the start of a month");
            assertThat(ask(served, "{metrics: [growth], grain: week}")).contains("missed or counted more than once");
            assertThat(ask(served, "{metrics: [month_revenue], grain: month}"))
                    .contains("each period shows its first value");
        }
    }

    @Test
    void aFiltersValueIsBound() throws IOException {
        try (Served served = serve(policy -> policy)) {
            String value = "NO') OR ('{{ 1 }}' <> ':value_1";
            assertThat(Shop.rows(served.call(
                            "query_metrics",
                            Map.of(
                                    "metrics",
                                    List.of("revenue", "visits"),
                                    "filters",
                                    List.of(Map.of("dimension", "country", "values", List.of(value)))))))
                    .containsExactly("NULL,NULL");
            assertThat(served.audit.get(0).get("executed").toString()).doesNotContain("NO'");
        }
    }

    @Test
    void aMetricThatCannotBeImportedIsLeftOutAlone() throws IOException {
        derive("hen", "x0", "egg");
        derive("egg", "x0", "hen");
        derive("orphan", "x0", "nobody");
        derive("stray", "x0 + cents", "revenue");
        copy("revenue", "odd").put("type", "forecast");
        copy("revenue", "clever").put("filter", "{% if true %} 1 = 1 {% endif %}");
        copy("revenue", "secretive").put("filter", "{{ env_var('HOME') }} = 'x'");
        copy("revenue", "unbalanced").put("filter", "1 = 1) OR (1 = 1");
        copy("revenue", "selfish").put("filter", "{{ Metric('selfish', ['customer']) }} > 1");
        copy("revenue", "misspelt").withObject("type_params").put("expr", "sents");
        for (int i = 0; i < 2_000; i++) {
            derive("chain" + i, "x0", i == 1_999 ? "revenue" : "chain" + (i + 1));
        }
        for (int i = 0; i < 25; i++) {
            derive("wide" + i, "x0 + x1", i == 0 ? "revenue" : "wide" + (i - 1), i == 0 ? "orders" : "wide" + (i - 1));
            derive("long" + i, "x0 + x0", i == 0 ? "revenue" : "long" + (i - 1));
        }
        manifest.withArray("metrics").add(7);
        try (Served served = serve(policy -> policy)) {
            assertThat(failures(served))
                    .contains(
                            "hen is left out. It needs egg. Metrics form a cycle: hen -> egg -> hen.",
                            "orphan is left out. It needs nobody. There is no such metric.",
                            "stray cannot be used",
                            "odd is left out. Its type is forecast",
                            "clever is left out. Only Dimension",
                            "secretive is left out. Only Dimension",
                            "unbalanced cannot be used",
                            "selfish is left out. Metrics form a cycle",
                            "misspelt cannot be used",
                            "chain0 is left out. It nests more than",
                            "wide24 is left out",
                            "long24 cannot be used",
                            "metric without a name is left out");
            assertThat(Shop.rows(ask(served, "{metrics: [revenue, chain1990, wide2, long2]}")))
                    .containsExactly("6300,6300,25224,50400");
        }
    }

    @Test
    void aBrokenFileLeavesTheLastGoodOneInPlace() throws IOException {
        try (Served served = serve(policy -> policy)) {
            assertThat(failures(served)).doesNotContain("metric");
            copy("revenue", "income");
            Path file = folder.resolve("semantic_manifest.json");
            for (String broken : List.of(manifest.toString().substring(0, 3_000), "", "[]", "{\"nodes\": {}}")) {
                Files.writeString(file, broken);
                assertThat(failures(served)).contains("cannot be read for dbt's metrics");
                served.warehouse.replacePolicy(Policy.builder().schemas("shop").build());
                assertThat(Shop.rows(ask(served, "{metrics: [revenue]}"))).containsExactly("6300");
            }
            Files.writeString(file, "\uFEFF" + manifest.toPrettyString().replace("\n", "\r\n"));
            await().until(() -> ask(served, "{metrics: [income]}").startsWith("income\n6300"));
        }
    }

    @Test
    void aLongListStaysSmallAndSearchFindsTheRest() throws IOException {
        for (int i = 0; i < 500; i++) {
            copy("revenue", "revenue_of_line_" + i)
                    .put("label", "Line " + i)
                    .put("description", i == 417 ? "Sales of garden furniture." : "What one product line took in.");
        }
        try (Served served = serve(policy -> policy)) {
            assertThat(served.call("list_metrics", Map.of()))
                    .hasSizeLessThan(4_300)
                    .contains("more are not shown", "Saved queries: best_months");
            assertThat(served.call("list_metrics", Map.of("search", "How much furniture did we sell?"))
                            .lines()
                            .toList()
                            .get(1))
                    .startsWith("revenue_of_line_417,");
            assertThat(served.call("list_metrics", Map.of("search", "turnover"))
                            .lines()
                            .toList()
                            .get(1))
                    .startsWith("revenue,\"Turnover: ");
            assertThat(served.call("search_tables", Map.of("question", "turnover by country")))
                    .contains("Metric for query_metrics: revenue.");
            assertThat(served.call("list_metrics", Map.of("metric", "growth")))
                    .contains("earlier is revenue 1 month earlier", "customer__region__name", "__fiscal");
        }
    }

    @Test
    void ourOwnMetricsAreDerivedAccumulatedAndMovedToo() throws IOException {
        Metric.Input revenue = Metric.Input.of("revenue");
        try (Served served = Scratchpad.serve(
                String.join(";", Shop.statements("")),
                builder -> builder.policy(Policy.builder().schemas("shop").build())
                        .catalog(CatalogOptions.builder()
                                .timeSpine("shop.calendar.date_day")
                                .build())
                        .metric(Metric.named("revenue")
                                .aggregate("shop.orders", "sum(cents)")
                                .time("ordered_at")
                                .dimensions("is_gift")
                                .build())
                        .metric(Metric.named("growth")
                                .derived(
                                        "revenue / earlier",
                                        revenue,
                                        revenue.as("earlier").earlierBy(Period.ofMonths(1)))
                                .build())
                        .metric(Metric.named("weekly")
                                .cumulative(Metric.Accumulation.of("revenue").over(Period.ofDays(7)))
                                .build())
                        .metric(Metric.named("so_far")
                                .cumulative(Metric.Accumulation.of("revenue").sinceStartOf(Metric.Grain.YEAR))
                                .build()))) {
            assertThat(Shop.rows(ask(served, "{metrics: [growth, so_far], grain: month, before: 2024-04-01}")))
                    .containsExactly("2024-01-01,NULL,700", "2024-02-01,3.4286,3100", "2024-03-01,1.3333,6300");
            assertThat(Shop.rows(ask(served, "{metrics: [weekly], grain: month, group_by: [is_gift]}")))
                    .containsExactly("2024-01-01,false,400", "2024-01-01,true,200", "2024-02-01,true,1600");
            assertThat(Shop.rows(ask(served, "{group_by: [is_gift]}"))).containsExactly("false", "true");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scratchpad.serve(
                        "",
                        builder ->
                                builder.metric(Metric.named("a").ratio("a", "a").build())))
                .withMessageContaining("cycle");
    }

    /** dbt's own example project. */
    @Test
    void aRealManifestIsImportedWhole() throws IOException {
        Path file = Path.of(System.getProperty("public.data", "."), "dbt", "manifest-1.12.json");
        assumeTrue(Files.exists(file), "The public data is absent.");
        SemanticLayer layer = SemanticManifest.read(file);
        assertThat(layer.faults()).isEmpty();
        assertThat(layer.metrics()).hasSize(23);
        assertThat(layer.saved()).hasSize(3);
        assertThat(layer.spines()).extracting(Spine::column).containsExactly("date_day");
    }
}
