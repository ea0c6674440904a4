package dev.mcpwarehouse.server.internal.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mcpwarehouse.core.Client;
import dev.mcpwarehouse.core.control.AuditRecord;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.server.internal.run.Service;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Drives the sample warehouse through MCP and prints the exchange.")
final class DemoCommand implements Callable<Integer> {
    private static final String REVENUE = "SELECT region, sum(total_cents) AS revenue_cents FROM analytics.fct_orders"
            + " GROUP BY region ORDER BY revenue_cents DESC";

    private static final String MONTHLY = "SELECT sum(m.revenue_cents) AS revenue_cents FROM marts.revenue_monthly m";

    private final PrintWriter out;
    private boolean asExpected = true;

    DemoCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() {
        List<AuditRecord> audit = new CopyOnWriteArrayList<>();
        try (Service service = Service.sample();
                Client client =
                        service.server(audit::add).connect(service.config().identity())) {
            out.println("An MCP client is connected to the sample warehouse (made-up data, in memory).");

            heading("Discover the tools");
            out.println("> tools/list");
            client.tools().forEach(tool -> out.println("  " + tool.name()));

            heading("Find the tables");
            expectAnswer(show(client, "search_tables", "question", "Which territory has the most sales?"));

            heading("Read a table's definition");
            expectAnswer(show(client, "describe_table", "table", "fct_orders"));

            heading("Which region has the most revenue?");
            expectAnswer(show(client, "run_sql", "query", REVENUE));

            heading("A masked column changes a count, and a note says so");
            expectAnswer(show(client, "run_sql", "query", "SELECT count(DISTINCT email) AS emails FROM dim_customer"));
            heading("A hashed column keeps its count right, and a mask follows its column into a view");
            expectAnswer(
                    show(client, "run_sql", "query", "SELECT count(DISTINCT ip_address) AS visitors FROM fct_visits"));
            expectAnswer(show(client, "run_sql", "query", "SELECT * FROM marts.customer_logins WHERE customer_id = 1"));
            heading("A join repeats the rows of a sum, and a caution says so");
            expectAnswer(show(
                    client,
                    "run_sql",
                    "query",
                    MONTHLY + " JOIN fct_orders o ON o.region = m.region WHERE o.customer_id = 1"));
            heading("The corrected query has no caution");
            expectAnswer(
                    show(
                            client,
                            "run_sql",
                            "query",
                            MONTHLY
                                    + " WHERE EXISTS (SELECT 1 FROM fct_orders o WHERE o.region = m.region AND o.customer_id = 1)"));
            heading("A constant that matches nothing gets the value that was meant");
            expectAnswer(
                    show(client, "run_sql", "query", "SELECT count(*) AS orders FROM fct_orders WHERE region = 'eu'"));
            heading("A write is refused");
            expectRefusal(show(client, "run_sql", "query", "DELETE FROM analytics.fct_orders"));

            heading("A table outside the policy looks as if it did not exist");
            expectRefusal(show(client, "run_sql", "query", "SELECT * FROM finance.salaries"));
        }
        heading("Each call left an audit line");
        audit.forEach(record -> out.println(record.toJson()));

        heading("To try it with a model, paste this into your MCP client's configuration");
        out.println(clientConfiguration());
        return asExpected ? Cli.OK : Cli.FAILED;
    }

    private void heading(String text) {
        out.println();
        out.println("# " + text);
    }

    private ToolResult show(Client client, String tool, String argument, String value) {
        out.println("> " + tool + " " + JsonNodeFactory.instance.objectNode().put(argument, value));
        ToolResult result = client.call(tool, Map.of(argument, value));
        result.text().lines().forEach(line -> out.println(("  " + line).stripTrailing()));
        return result;
    }

    private void expectAnswer(ToolResult result) {
        asExpected &= !result.isError();
    }

    private void expectRefusal(ToolResult result) {
        asExpected &= result.isError();
    }

    /** Both paths are absolute, because a desktop client has neither this shell's folder nor its PATH. */
    private static String clientConfiguration() {
        ObjectNode root = JsonNodeFactory.instance.objectNode();
        root.putObject("mcpServers")
                .putObject("warehouse")
                .put(
                        "command",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .putArray("args")
                .add("-jar")
                .add(new File(System.getProperty("java.class.path")).getAbsolutePath())
                .add("serve");
        return root.toPrettyString();
    }
}
