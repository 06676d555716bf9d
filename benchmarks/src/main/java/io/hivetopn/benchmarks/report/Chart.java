package io.hivetopn.benchmarks.report;

import io.hivetopn.benchmarks.query.Contender;
import java.awt.Color;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.util.List;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.StandardChartTheme;
import org.jfree.chart.labels.StandardCategoryItemLabelGenerator;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.category.DefaultCategoryDataset;

/** Bars of each contender's median time. */
final class Chart {
  private static final int WIDTH = 1100;
  private static final int FRAME_HEIGHT = 130;
  private static final int CASE_HEIGHT = 72;

  private Chart() {}

  static void write(List<Outcome> outcomes, Path file) throws IOException {
    DefaultCategoryDataset seconds = new DefaultCategoryDataset();
    for (Outcome outcome : outcomes) {
      String label =
          outcome.asked().title().replace("`", "")
              + outcome.speedUp().map(":  %.1f×"::formatted).orElse("");
      for (Contender contender : Contender.values()) {
        seconds.addValue(outcome.median(contender).orElse(null), contender.title(), label);
      }
    }
    String title =
        "Top-N queries on %,d ORC rows, and the jar's speed-up".formatted(outcomes.get(0).rows());
    JFreeChart chart =
        ChartFactory.createBarChart(
            title,
            null,
            "Seconds (shorter is better)",
            seconds,
            PlotOrientation.HORIZONTAL,
            true,
            false,
            false);
    theme().apply(chart);
    chart.getLegend().setPosition(RectangleEdge.TOP);
    layOut(chart.getCategoryPlot());
    ChartUtils.saveChartAsPNG(
        file.toFile(), chart, WIDTH, FRAME_HEIGHT + CASE_HEIGHT * outcomes.size());
  }

  private static StandardChartTheme theme() {
    StandardChartTheme theme = new StandardChartTheme("plain");
    theme.setExtraLargeFont(new Font(Font.SANS_SERIF, Font.BOLD, 20));
    theme.setLargeFont(new Font(Font.SANS_SERIF, Font.PLAIN, 15));
    theme.setRegularFont(new Font(Font.SANS_SERIF, Font.PLAIN, 15));
    theme.setPlotBackgroundPaint(Color.WHITE);
    theme.setRangeGridlinePaint(Color.LIGHT_GRAY);
    theme.setBarPainter(new StandardBarPainter());
    return theme;
  }

  private static void layOut(CategoryPlot plot) {
    plot.setOutlineVisible(false);
    plot.getDomainAxis().setMaximumCategoryLabelWidthRatio(0.5f);
    plot.getDomainAxis().setLowerMargin(0.01);
    plot.getDomainAxis().setUpperMargin(0.01);
    plot.getRangeAxis().setUpperMargin(0.08);
    BarRenderer bars = (BarRenderer) plot.getRenderer();
    bars.setItemMargin(0);
    bars.setDefaultItemLabelGenerator(
        new StandardCategoryItemLabelGenerator("{2}", new DecimalFormat("0.00")));
    bars.setDefaultItemLabelFont(new Font(Font.SANS_SERIF, Font.PLAIN, 12));
    bars.setDefaultItemLabelsVisible(true);
    int series = 0;
    for (Contender contender : Contender.values()) {
      bars.setSeriesPaint(series++, color(contender));
    }
  }

  private static Color color(Contender contender) {
    return new Color(
        switch (contender) {
          case STOCK -> 0xd55e00;
          case JAR -> 0x0072b2;
          case FLOOR -> 0xbbbbbb;
          case DUCKDB -> 0xf0c842;
        });
  }
}
