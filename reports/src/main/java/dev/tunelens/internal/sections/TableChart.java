package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.report.TablePoints;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Mark;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Row;
import java.util.List;

/** The figure of two columns of a user's table. */
public final class TableChart {
  private TableChart() {}

  public static Chart of(TablePoints series) {
    List<Row> all = series.rows();
    List<String> labels = all.stream().map(row -> row.text(TablePoints.LABEL)).distinct().toList();
    List<List<Row>> colours =
        List.copyOf(Row.group(all, row -> row.text(TablePoints.COLOUR)).values());
    boolean bars = series.shape() == TablePoints.Shape.BARS;
    Plot plot =
        new Plot(bars ? Math.max(220, 100 + labels.size() * (10 + 14 * colours.size())) : 340);
    for (int i = 0; i < colours.size(); i++) {
      List<Row> rows = colours.get(i);
      String name = rows.get(0).text(TablePoints.COLOUR);
      double width = 0.8 / colours.size();
      double offset = width * (i - (colours.size() - 1) / 2.0);
      Mark mark =
          switch (series.shape()) {
            case BARS ->
                plot.bars(name, rows)
                    .x(TablePoints.Y)
                    .y(row -> labels.indexOf(row.text(TablePoints.LABEL)) + offset)
                    .width(width);
            case POINTS -> plot.points(name, rows).x(TablePoints.X).y(TablePoints.Y);
            case LINE -> plot.line(name, rows).x(TablePoints.X).y(TablePoints.Y);
            case TIMELINE ->
                plot.line(name, rows)
                    .style(
                        "x",
                        rows.stream().map(row -> Plot.text(row.text(TablePoints.LABEL))).toList())
                    .y(TablePoints.Y);
          };
      if (!bars && (rows.size() <= 30 || series.shape() == TablePoints.Shape.POINTS)) {
        mark.dots("circle", 6);
      }
      mark.colour(Palette.series(i))
          .whiskers(bars ? "x" : "y", TablePoints.LOW, TablePoints.HIGH)
          .hover(
              row ->
                  List.of(
                      name,
                      series.x() + " = " + row.text(TablePoints.LABEL),
                      plot.withInterval(
                          row, TablePoints.Y, TablePoints.LOW, TablePoints.HIGH, series.yUnit()),
                      series.averaged()
                          ? Words.count((long) row.number(TablePoints.COUNT), "row")
                          : ""));
    }
    if (bars) {
      plot.axis("x", series.y(), series.yUnit());
      plot.categories("y", labels).set("title.text", Plot.text(series.x()));
    } else {
      plot.axis(
          "x",
          series.x(),
          series.xUnit(),
          all.stream()
              .mapToDouble(
                  row ->
                      series.averaged() || series.shape() == TablePoints.Shape.POINTS
                          ? row.number(TablePoints.X)
                          : 0));
      plot.axis(
          "y",
          series.y(),
          series.yUnit(),
          all.stream().mapToDouble(row -> row.number(TablePoints.Y)));
    }
    return plot.chart(
        series.y() + " against " + series.x(),
        series.averaged()
            ? "Means of the rows that share a value of %s%s."
                .formatted(series.x(), plot.hasWhiskers() ? ", with 95% intervals" : "")
            : "",
        all);
  }
}
