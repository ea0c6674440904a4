package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.guard.policy.Mask;
import dev.mcpwarehouse.guard.policy.Policy;
import dev.mcpwarehouse.jdbc.catalog.CatalogOptions;
import dev.mcpwarehouse.jdbc.engine.Finding;
import dev.mcpwarehouse.jdbc.testing.Scratchpad;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Search over names as warehouses have them, and the team's examples. */
class ExamplesAndNamesTest {
    private static final String SCRIPT = """
        CREATE TABLE salesorderheader (salesorderid int PRIMARY KEY, custid int, totaldue int);
        CREATE TABLE tblpatientvisit (id int, ward int);
        CREATE TABLE dept_txn (id int, qty int);
        CREATE TABLE invoices_bak (id int, amount int);
        CREATE TABLE invoicesold (id int, amount int);
        CREATE TABLE invoices (id int, amount int, due date, paid date, secret_margin int);
        CREATE TABLE painter (pid int PRIMARY KEY, born int);
        CREATE TABLE canvas (cid int PRIMARY KEY, width int);
        CREATE TABLE made (pid int REFERENCES painter, cid int REFERENCES canvas);
        CREATE TABLE wages (amount int);
        """;

    private static List<String> hits(Served served, String question) {
        return served.call("search_tables", Map.of("question", question, "limit", 3))
                .lines()
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .map(line -> line.split(",", 2)[0])
                .toList();
    }

    @Test
    void namesAreFoundRunTogetherAbbreviatedAndBesideTheirCopies() {
        try (Served served = Scratchpad.serve(SCRIPT, builder -> builder)) {
            assertThat(hits(served, "orders of each customer")).startsWith("s.salesorderheader");
            assertThat(hits(served, "visits by patients")).startsWith("s.tblpatientvisit");
            assertThat(hits(served, "quantity of transactions by department")).startsWith("s.dept_txn");
            assertThat(hits(served, "invoice amounts")).startsWith("s.invoices");
            assertThat(hits(served, "canvases of each painter"))
                    .containsExactlyInAnyOrder("s.painter", "s.canvas", "s.made");
            assertThat(served.call("search_tables", Map.of("question", "canvases of each painter")))
                    .contains("Joins, many to one: ", "made.pid = painter.pid", "made.cid = canvas.cid");
        }
    }

    @Test
    void anExampleIsShownOnlyToThoseWhoMayRunItAndOneThatDoesNotBindToNobody() {
        CatalogOptions catalog = CatalogOptions.builder()
                .example("Unpaid invoices", "SELECT id -- open ones\n\nFROM invoices WHERE paid IS NULL")
                .example("Unpaid wages", "SELECT sum(amount) FROM wages")
                .example("Unpaid margin", "SELECT sum(secret_margin) FROM invoices")
                .example("Unpaid fines", "SELECT fine FROM invoices")
                .build();
        Policy policy = Scratchpad.policy()
                .scope("s.wages", "hr")
                .mask("s.invoices.secret_margin", Mask.redact().unlessScope("hr"))
                .build();
        try (Served served =
                Scratchpad.serve(SCRIPT, builder -> builder.catalog(catalog).policy(policy))) {
            Map<String, String> question = Map.of("question", "what is unpaid?");
            assertThat(served.call("search_tables", question))
                    .endsWith("Example: Unpaid invoices\nSELECT id -- open ones\nFROM invoices WHERE paid IS NULL")
                    .doesNotContain("wages", "Unpaid margin", "fines");
            Client hr = served.server.connect(
                    Served.analyst().scopes(WarehouseTools.READ_SCOPE, "hr").build());
            assertThat(hr.call("search_tables", question).text())
                    .contains("Unpaid wages", "Unpaid margin")
                    .doesNotContain("fines");
            assertThat(served.call("search_tables", Map.of("question", "painters")))
                    .doesNotContain("Example");
            for (List<Finding> findings : List.of(served.warehouse.warmUp(), served.warehouse.doctor())) {
                assertThat(findings)
                        .filteredOn(finding -> finding.level() != Finding.Level.OK
                                && finding.message().contains("example"))
                        .singleElement()
                        .matches(finding -> finding.level() == Finding.Level.WARNING
                                && finding.message().contains("Unpaid fines"));
            }
        }
    }
}
