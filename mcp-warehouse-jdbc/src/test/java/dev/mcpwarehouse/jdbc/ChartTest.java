package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mcpwarehouse.core.call.Content;
import dev.mcpwarehouse.core.tool.ToolResult;
import dev.mcpwarehouse.jdbc.testing.Fixture;
import dev.mcpwarehouse.jdbc.testing.H2Fixture;
import dev.mcpwarehouse.jdbc.testing.Served;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pictures are left in {@code target/charts}, to be looked at. */
class ChartTest {
    private static final Fixture H2 = H2Fixture.shared();

    private final Served served = new Served(H2, H2.readerPool(1), builder -> builder.charts(true));

    @AfterEach
    void close() {
        served.close();
    }

    private ToolResult chart(String kind, String series, String sql) {
        Map<String, String> arguments = new HashMap<>(Map.of("query", sql, "kind", kind, "x", "x", "y", "y"));
        arguments.put("series", series);
        arguments.put("title", series == null ? null : "Sales <by> region");
        return served.client.call("chart_query", arguments);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "bar|bar||points|SELECT region x, sum(total_cents) y FROM fct_orders GROUP BY region",
                "long-labels|bar|s|in 2 series|SELECT concat('A customer with a long name ', customer_id) x, sum(total_cents) - 200000 y, tenant_id s FROM fct_orders WHERE customer_id < 15 GROUP BY customer_id, s",
                "dates|line|s|up to|SELECT date_trunc(month, order_date) x, sum(total_cents) y, region s FROM fct_orders GROUP BY x, s",
                "days|line||4 points|SELECT order_date x, sum(total_cents) y FROM fct_orders WHERE order_id < 8 GROUP BY x",
                "years|line||2 points|SELECT year(order_date) x, avg(total_cents) / 1e6 y FROM fct_orders GROUP BY x",
                "hours|line||points|SELECT dateadd(hour, order_id, TIMESTAMP '2024-03-09 20:00:00') x, total_cents y FROM fct_orders WHERE order_id < 30",
                "daily-bars|bar||points|SELECT order_date x, sum(total_cents) y FROM fct_orders WHERE order_id < 60 GROUP BY x",
                "pie|pie||4 points|SELECT region x, sum(total_cents) y FROM fct_orders GROUP BY region",
                "stacked|stacked_bar|s|in 2 series|SELECT region x, sum(total_cents) y, tenant_id s FROM fct_orders WHERE region <> 'EU' OR tenant_id = 'acme' GROUP BY region, s",
                "scatter|scatter||more matched|SELECT order_id x, total_cents y FROM fct_orders",
                "one-point|line||Left out: 1 row|SELECT DATE '2024-03-10' x, 5 y UNION SELECT DATE '2024-03-11', NULL"
            })
    void aChartIsAPictureAndALineOfText(String name, String kind, String series, String told, String sql)
            throws IOException {
        ToolResult result = chart(kind, series, sql);
        assumeTrue(!result.text().contains("cannot draw") || System.getProperty("required.engines") != null);

        assertThat(result.text())
                .startsWith("A " + kind.replace('_', ' ') + " chart of y by x: ")
                .contains(told);
        byte[] png =
                Base64.getDecoder().decode(((Content.Image) result.content().get(0)).base64());
        Files.write(Files.createDirectories(Path.of("target/charts")).resolve(name + ".png"), png);
        java.awt.image.BufferedImage picture = javax.imageio.ImageIO.read(new ByteArrayInputStream(png));
        assertThat(picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth()))
                .contains(0xFF0072B2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT region x, total_cents y FROM fct_orders|same x",
                "SELECT order_id x, total_cents y FROM fct_orders|labels cannot be read",
                "SELECT 1 x, region y FROM dim_region|expected a column of numbers",
                "SELECT 1 x, 2 z|expected a column of the result",
                "SELECT 1 x, 2 y WHERE false|no row",
                "SELECT employee x, salary y FROM finance.salaries|UNKNOWN_TABLE"
            })
    void whatWouldMisleadIsRefused(String sql, String advice) {
        assertThat(chart("bar", null, sql).text()).contains(advice);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "pie|SELECT region x, -1 y FROM dim_region|cannot be negative",
                "pie|SELECT order_id x, 1 y FROM fct_orders WHERE order_id < 13|at most 10 slices",
                "stacked_bar|SELECT region x, 1 y FROM dim_region|needs the column"
            })
    void partsMustMakeAWhole(String kind, String sql, String advice) {
        assertThat(chart(kind, null, sql).text())
                .startsWith("INVALID_ARGUMENT: ")
                .contains(advice);
    }
}
