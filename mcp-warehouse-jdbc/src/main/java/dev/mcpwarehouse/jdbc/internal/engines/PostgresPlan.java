package dev.mcpwarehouse.jdbc.internal.engines;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mcpwarehouse.jdbc.query.Estimate;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads cost and bytes off the shape of a plan.
 *
 * <p>A Limit node discounts its child by the share of rows that it expects to need, and so can hide any cost. That
 * discount counts only above a plain scan, which really does stop early. A scan node's rows are those that it keeps, so
 * the bytes come from the table's size: all of it for a sequential scan, and otherwise a page for each unit of cost.
 */
final class PostgresPlan {
    private static final int PAGE_BYTES = 8_192;
    private static final Set<String> STREAMING = Set.of(
            "Seq Scan", "Index Scan", "Index Only Scan", "Append", "Merge Append", "Subquery Scan", "Result", "Limit");

    /** Statistics tell how common one value is. For any other filter the planner guesses. */
    private static final Pattern ONE_EQUALITY =
            Pattern.compile("\\(+[\\w.\"]+(\\)::\\w+)? = (ANY \\()?(\\d+|'[^']*'::[\\w \\[\\]]+)\\)+");

    /** The size of a table on disk, or zero. */
    interface Sizes {
        double of(String schema, String table);
    }

    private final Sizes sizes;
    private double cost;
    private double bytes;

    private PostgresPlan(Sizes sizes) {
        this.sizes = sizes;
    }

    static Estimate estimate(JsonNode root, Sizes sizes) {
        PostgresPlan plan = new PostgresPlan(sizes);
        plan.visit(root, 1, 1);
        return Estimate.none().withCost(plan.cost).withScanBytes(plan.bytes);
    }

    static Stream<JsonNode> scans(JsonNode node) {
        return Stream.concat(
                Stream.of(node).filter(each -> each.has("Relation Name")),
                node.path("Plans").valueStream().flatMap(PostgresPlan::scans));
    }

    private void visit(JsonNode node, double share, double loops) {
        String type = node.path("Node Type").asText();
        double total = node.path("Total Cost").asDouble();
        cost = Math.max(cost, total * share);
        // What another server reads is not in this plan. A custom scan with no table and no steps is such a hand-over,
        // as Citus makes.
        if (type.equals("Foreign Scan")
                || (type.equals("Custom Scan") && !node.has("Plans") && !node.has("Relation Name"))) {
            bytes = Double.NaN;
        } else if (node.has("Relation Name")) {
            double size = sizes.of(
                    node.path("Schema").asText(), node.path("Relation Name").asText());
            double read = type.equals("Seq Scan") ? size : Math.min(size, total * loops * PAGE_BYTES);
            bytes += share
                    * (size > 0
                            ? read
                            : node.path("Plan Rows").asDouble()
                                    * node.path("Plan Width").asDouble());
        }
        double outerRows = 1;
        for (JsonNode child : node.path("Plans")) {
            String role = child.path("Parent Relationship").asText();
            double childTotal = child.path("Total Cost").asDouble();
            if (type.equals("Limit") && role.equals("Outer") && streams(child)) {
                visit(child, childTotal > 0 ? share * Math.min(1, total / childTotal) : share, loops);
            } else if (role.equals("SubPlan")) {
                visit(child, 1, Double.MAX_VALUE);
            } else {
                visit(
                        child,
                        role.equals("InitPlan") ? 1 : share,
                        type.equals("Nested Loop") && role.equals("Inner") ? loops * outerRows : loops);
            }
            outerRows = role.equals("Outer") ? child.path("Plan Rows").asDouble() : outerRows;
        }
    }

    private static boolean streams(JsonNode node) {
        boolean streams = STREAMING.contains(node.path("Node Type").asText())
                && !Set.of("SubPlan", "InitPlan")
                        .contains(node.path("Parent Relationship").asText())
                && (!node.has("Filter")
                        || (node.has("Relation Name")
                                && ONE_EQUALITY
                                        .matcher(node.path("Filter").asText())
                                        .matches()));
        for (JsonNode child : node.path("Plans")) {
            streams &= streams(child);
        }
        return streams;
    }
}
