package dev.mcpwarehouse.jdbc.internal.chart;

import static java.util.Objects.requireNonNullElse;

import dev.mcpwarehouse.jdbc.internal.text.Cells;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategorySeries;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.HorizontalBarChart;
import org.knowm.xchart.PieChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.AxesChart;
import org.knowm.xchart.internal.chartpart.Chart;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.PieStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a plot with XChart. */
public final class Painter {
    private static final int WIDTH = 960;
    private static final int HEIGHT = 540;
    private static final int LONGEST_LABEL = 40;
    /** The library leaves out labels that would stand closer than it is told. */
    private static final int LINE_HEIGHT = 13;

    private static final int FEW_TICKS = 8;
    private static final String NUMBERS = "#,##0.##########";
    /** About how many characters fit along the bottom, side by side. */
    private static final int CHARS_ACROSS = 90;
    /** Okabe and Ito's colours, which colour-blind readers can tell apart, and two more. */
    private static final int[] COLOURS = {
        0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9, 0x000000, 0xF0E442, 0x999999, 0x882255
    };

    private Painter() {}

    public static byte[] png(Plot plot) throws IOException {
        if (plot.request().kind() == Plot.Kind.PIE) {
            return ChartEncoder.getBytes(pie(plot), "png");
        }
        if (plot.axis() != Plot.Axis.LABELS) {
            return ChartEncoder.getBytes(continuous(plot), "png");
        }
        List<String> labels = shortened(plot.categories().stream()
                .map(label -> label.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) 00:00:00([-+][\\d:]+)?$", "$1"))
                .toList());
        boolean crowded = labels.size()
                        * (2 + labels.stream().mapToInt(String::length).max().orElse(0))
                > CHARS_ACROSS;
        // Dates and numbers stay along the bottom, where a reader expects them.
        boolean sideways = crowded
                && plot.request().kind() == Plot.Kind.BAR
                && !labels.stream().allMatch(label -> label.matches("[\\d: +.-]+"));
        return ChartEncoder.getBytes(sideways ? sideways(plot, labels) : upright(plot, labels, crowded), "png");
    }

    private static PieChart pie(Plot plot) {
        PieChart chart = new PieChart(WIDTH, HEIGHT);
        frame(chart, chart.getStyler(), plot);
        chart.getStyler().setLegendVisible(true);
        chart.getStyler().setPlotBorderVisible(false);
        chart.getStyler().setLabelType(PieStyler.LabelType.Percentage);
        chart.getStyler().setLabelsFont(new Font(Font.SANS_SERIF, Font.BOLD, 14));
        chart.getStyler().setClockwiseDirectionType(PieStyler.ClockwiseDirectionType.CLOCKWISE);
        List<String> labels = shortened(plot.categories());
        plot.series()
                .values()
                .forEach(points -> points.forEach(point -> chart.addSeries(labels.get((int) point.x()), point.y())));
        return chart;
    }

    private static HorizontalBarChart sideways(Plot plot, List<String> labels) {
        HorizontalBarChart chart = new HorizontalBarChart(WIDTH, Math.max(HEIGHT, 120 + 24 * labels.size()));
        style(chart, chart.getStyler(), plot);
        chart.setXAxisTitle(cut(plot.request().y()));
        chart.setYAxisTitle(cut(plot.request().x()));
        chart.getStyler().setXAxisDecimalPattern(NUMBERS);
        chart.getStyler().setPlotGridHorizontalLinesVisible(false);
        chart.getStyler().setXAxisTickMarkSpacingHint(LINE_HEIGHT);
        chart.getStyler().setYAxisTickMarkSpacingHint(LINE_HEIGHT);
        columns(plot, labels.size())
                .forEach((name, values) -> chart.addSeries(
                        name,
                        values.stream()
                                .map(value -> value == null ? 0.0 : value)
                                .toList(),
                        labels));
        return chart;
    }

    /** Each series' value for each label, or null where it has none. */
    private static Map<String, List<@Nullable Double>> columns(Plot plot, int labels) {
        Map<String, List<@Nullable Double>> columns = new LinkedHashMap<>();
        Iterator<String> names = shortened(List.copyOf(plot.series().keySet())).iterator();
        for (List<Plot.Point> points : plot.series().values()) {
            @Nullable Double[] values = new Double[labels];
            points.forEach(point -> values[(int) point.x()] = point.y());
            columns.put(names.next(), Arrays.asList(values));
        }
        return columns;
    }

    private static CategoryChart upright(Plot plot, List<String> labels, boolean crowded) {
        CategoryChart chart = new CategoryChart(WIDTH, HEIGHT);
        style(chart, chart.getStyler(), plot);
        chart.getStyler().setXAxisLabelRotation(crowded ? 90 : 0);
        chart.getStyler().setXAxisTickMarkSpacingHint(LINE_HEIGHT);
        chart.getStyler().setPlotGridVerticalLinesVisible(false);
        chart.getStyler().setStacked(plot.request().kind() == Plot.Kind.STACKED_BAR);
        chart.getStyler()
                .setDefaultSeriesRenderStyle(
                        switch (plot.request().kind()) {
                            case BAR, STACKED_BAR, PIE -> CategorySeries.CategorySeriesRenderStyle.Bar;
                            case LINE -> CategorySeries.CategorySeriesRenderStyle.Line;
                            case SCATTER -> CategorySeries.CategorySeriesRenderStyle.Scatter;
                        });
        columns(plot, labels.size())
                .forEach((name, values) -> chart.addSeries(
                        name,
                        labels,
                        chart.getStyler().isStacked()
                                ? values.stream()
                                        .map(value -> value == null ? 0.0 : value)
                                        .toList()
                                : values));
        return chart;
    }

    private static XYChart continuous(Plot plot) {
        XYChart chart = new XYChart(WIDTH, HEIGHT);
        style(chart, chart.getStyler(), plot);
        boolean scatter = plot.request().kind() == Plot.Kind.SCATTER;
        chart.getStyler()
                .setDefaultSeriesRenderStyle(
                        scatter ? XYSeries.XYSeriesRenderStyle.Scatter : XYSeries.XYSeriesRenderStyle.Line);
        chart.getStyler().setXAxisTickMarkSpacingHint(130);
        List<Plot.Point> all =
                plot.series().values().stream().flatMap(List::stream).toList();
        ToDoubleFunction<Plot.Point> position = Plot.Point::x;
        if (plot.axis() == Plot.Axis.TIME) {
            TimeScale scale = TimeScale.of(all.stream().map(Plot.Point::time).toList());
            position = point -> scale.position(point.time());
            chart.getStyler().setXAxisTickLabelsFormattingFunction(scale::label);
        } else {
            // A year is a number too, and 2,026 is no way to write one.
            chart.getStyler()
                    .setXAxisDecimalPattern(
                            all.stream().allMatch(point -> point.x() < 10_000) ? "0.##########" : NUMBERS);
        }
        Iterator<String> names = shortened(List.copyOf(plot.series().keySet())).iterator();
        for (List<Plot.Point> unsorted : plot.series().values()) {
            List<Plot.Point> points = unsorted.stream()
                    .sorted(Comparator.comparingDouble(Plot.Point::x))
                    .toList();
            chart.addSeries(
                            names.next(),
                            points.stream().mapToDouble(position).toArray(),
                            points.stream().mapToDouble(Plot.Point::y).toArray())
                    .setMarker(scatter || points.size() <= 40 ? SeriesMarkers.CIRCLE : SeriesMarkers.NONE);
        }
        double[] across = all.stream().mapToDouble(position).distinct().sorted().toArray();
        XYSeries unseen = chart.addSeries(
                "\n",
                across.length <= FEW_TICKS ? new double[] {across[0], across[0]} : uneven(across),
                uneven(all.stream().mapToDouble(Plot.Point::y).sorted().toArray()));
        unseen.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.Scatter)
                .setMarker(SeriesMarkers.NONE)
                .setShowInLegend(false);
        return chart;
    }

    /** The library puts its ticks on the data wherever that is evenly spaced. Two unseen points get round numbers instead. */
    private static double[] uneven(double[] sorted) {
        double range = sorted[sorted.length - 1] - sorted[0];
        return new double[] {sorted[0] + 0.137 * range, sorted[0] + 0.619 * range};
    }

    private static void frame(Chart<?, ?> chart, Styler style, Plot plot) {
        String title = requireNonNullElse(plot.request().title(), "");
        chart.setTitle((title.isBlank()
                        ? cut(plot.request().y()) + " by " + cut(plot.request().x())
                        : Cells.line(title, CHARS_ACROSS))
                + (plot.truncated() ? " (first rows only)" : ""));
        style.setSeriesColors(IntStream.of(COLOURS).mapToObj(Color::new).toArray(Color[]::new));
        style.setChartBackgroundColor(Color.WHITE);
        style.setLegendVisible(plot.request().series() != null);
        style.setLegendPosition(Styler.LegendPosition.OutsideE);
        style.setLegendBorderColor(Color.WHITE);
        style.setLegendFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
    }

    private static void style(AxesChart<?, ?> chart, AxesChartStyler style, Plot plot) {
        frame(chart, style, plot);
        chart.setXAxisTitle(cut(plot.request().x()));
        chart.setYAxisTitle(cut(plot.request().y()));
        style.setAxisTickLabelsFont(new Font(Font.SANS_SERIF, Font.PLAIN, 13));
        style.setPlotGridLinesColor(new Color(0xDDDDDD));
        style.setMarkerSize(6);
        style.setLocale(Locale.ROOT);

        style.setYAxisDecimalPattern(NUMBERS);
    }

    /** The library tells labels apart by their text, so two that are cut to the same get a number. */
    private static List<String> shortened(List<String> labels) {
        Set<String> taken = new HashSet<>();
        return labels.stream()
                .map(Painter::cut)
                .map(label -> taken.add(label) ? label : distinct(label, taken))
                .toList();
    }

    private static String distinct(String label, Set<String> taken) {
        return IntStream.iterate(2, n -> n + 1)
                .mapToObj(n -> label + " (" + n + ")")
                .filter(taken::add)
                .findFirst()
                .orElseThrow();
    }

    private static String cut(String label) {
        String shown = label.isBlank() ? "\"\"" : label;
        return shown.codePointCount(0, shown.length()) <= LONGEST_LABEL
                ? shown
                : shown.substring(0, shown.offsetByCodePoints(0, LONGEST_LABEL - 1)) + "…";
    }
}
