package dev.mcpwarehouse.jdbc.internal.tools;

import dev.mcpwarehouse.core.call.CallException;
import dev.mcpwarehouse.core.call.Content;
import dev.mcpwarehouse.core.call.ErrorCode;
import dev.mcpwarehouse.core.tool.Tool;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.internal.answer.Answers;
import dev.mcpwarehouse.jdbc.internal.chart.Painter;
import dev.mcpwarehouse.jdbc.internal.chart.Plot;
import dev.mcpwarehouse.jdbc.internal.run.Request;
import dev.mcpwarehouse.jdbc.query.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@code chart_query} tool. */
public final class ChartQuery {
    private static final Logger LOG = LoggerFactory.getLogger(ChartQuery.class);

    private ChartQuery() {}

    public static Tool tool(Desk desk) {
        if (ChartQuery.class.getResource("/org/knowm/xchart/XYChart.class") == null) {
            throw new IllegalStateException(
                    "Charts need the dependency org.knowm.xchart:xchart. Add it, or turn them off.");
        }
        return desk.now()
                .tool(
                        "chart_query",
                        "Draw a query's result as a chart, of at most "
                                + desk.now().limits().maxRows() + " points. Aggregate and order in SQL.")
                .handle(Plot.Order.class, desk.serving((asked, backend, call) -> {
                    Limits limits = backend.limits();
                    Answers.Answer<Optional<Plot>> answer = backend.answers()
                            .read(
                                    new Request(asked.query(), null, limits.maxRows(), limits.timeout(), true),
                                    call,
                                    rows -> Plot.read(asked, rows, limits.maxRows()));
                    List<String> text = new ArrayList<>(answer.notes());
                    Plot plot = answer.value()
                            .orElseThrow(() -> new CallException(
                                    ErrorCode.INVALID_ARGUMENT,
                                    ("query: it gave no row with values to draw. " + String.join(" ", text)).strip()));
                    text.add(0, plot.summary());
                    call.audit(
                            "rows",
                            plot.series().values().stream().mapToInt(List::size).sum() + plot.skipped());
                    return ToolResult.of(
                            List.of(Content.image(paint(plot), "image/png"), Content.text(String.join("\n", text))));
                }));
    }

    private static byte[] paint(Plot plot) throws IOException {
        try {
            return Painter.png(plot);
        } catch (LinkageError | InternalError e) {
            LOG.error("This Java cannot draw. Install fontconfig and a font, such as DejaVu.", e);
            throw new CallException(ErrorCode.UNAVAILABLE, "This server cannot draw; its log says why. Use run_sql.");
        }
    }
}
