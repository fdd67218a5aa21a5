package dev.tunelens.internal.sections;

import static dev.tunelens.internal.sections.ReportData.column;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurvePoints;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Reached;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Convergence curves against time, and what each scale reaches. */
final class ConvergenceCharts {
  private static final List<String> DASHES = List.of("solid", "dash", "dot", "dashdot");
  private static final int MOST_ALGORITHMS = DASHES.size();

  private ConvergenceCharts() {}

  static List<Block> of(ReportData data, Findings findings, String over) {
    List<Block> blocks = new ArrayList<>();
    Map<Map<String, String>, List<Row>> reached = Row.group(findings.main().rows(), Row::context);
    for (List<Row> points : ReportData.byGroupAndMetric(findings.rows(CurvePoints.TABLE))) {
      Scope scope = data.scope(points.get(0));
      List<Row> own = reached.getOrDefault(points.get(0).context(), List.of());
      if (!own.isEmpty()) {
        blocks.add(new Block.Figure(scope, curves(findings, over, points, own)));
      }
      for (List<Row> results : Row.group(own, row -> row.text(Reached.QUESTION)).values()) {
        blocks.add(new Block.Figure(scope, results(findings, over, results)));
      }
    }
    return blocks;
  }

  private static Chart curves(Findings findings, String over, List<Row> points, List<Row> reached) {
    List<String> algorithms =
        reached.stream()
            .sorted(Comparator.comparingDouble(row -> row.number(Reached.RANK)))
            .map(row -> row.text(Reached.ALGORITHM))
            .distinct()
            .toList();
    List<Double> scales = column(points, CurvePoints.SCALE).distinct().sorted().boxed().toList();
    Plot plot = new Plot(380);
    for (List<Row> curve :
        Row.group(
                points,
                row -> List.of(row.text(CurvePoints.ALGORITHM), row.text(CurvePoints.CURVE)))
            .values()) {
      Row first = curve.get(0);
      int place = algorithms.indexOf(first.text(CurvePoints.ALGORITHM));
      String name =
          (algorithms.size() > 1 ? first.text(CurvePoints.ALGORITHM) + ", " : "")
              + over
              + "="
              + NumberText.exact(first.number(CurvePoints.SCALE));
      if (place >= 0 && place < MOST_ALGORITHMS) {
        String scale = NumberText.exact(first.number(CurvePoints.SCALE));
        plot.line(scale, curve)
            .x(CurvePoints.TIME)
            .y(CurvePoints.BEST)
            .colour(Palette.series(scales.indexOf(first.number(CurvePoints.SCALE))))
            .dash(DASHES.get(place))
            .width(1.5)
            .hover(
                row ->
                    List.of(
                        name,
                        NumberText.digits(row.number(CurvePoints.BEST), 4)
                            + " at iteration "
                            + NumberText.exact(row.number(CurvePoints.ITERATION))));
      }
    }
    plot.rule(
        "target",
        "y",
        any(reached, Reached.TARGET),
        column(points, CurvePoints.TIME).filter(time -> time > 0).summaryStatistics());
    plot.rule(
        "deadline",
        "x",
        any(reached, Reached.DEADLINE),
        column(points, CurvePoints.BEST).summaryStatistics());
    Unit clock = points.get(0).table().unit(CurvePoints.TIME);
    plot.axis("x", "time", clock, column(points, CurvePoints.TIME).filter(time -> time > 0));
    plot.axis("y", points.get(0).metric(), Unit.NONE, column(points, CurvePoints.BEST));
    String styles =
        algorithms.size() == 1
            ? ""
            : IntStream.range(0, Math.min(MOST_ALGORITHMS, algorithms.size()))
                .mapToObj(
                    i ->
                        List.of("Solid", "Dashed", "Dotted", "Dash-dotted").get(i)
                            + ": "
                            + algorithms.get(i)
                            + ".")
                .collect(
                    Collectors.joining(
                        " ",
                        " ",
                        algorithms.size() > MOST_ALGORITHMS ? " The others are not drawn." : ""));
    return plot.chart(
        ReportData.titled("Best " + points.get(0).metric() + " so far", findings, points.get(0)),
        "One line for each run, coloured by " + over + "." + styles,
        points);
  }

  private static double any(List<Row> rows, Column<Double> column) {
    return column(rows, column).findFirst().orElse(Double.NaN);
  }

  private static Chart results(Findings findings, String over, List<Row> results) {
    Row first = results.get(0);
    Plot plot = new Plot(380);
    int index = 0;
    for (List<Row> rows : Row.group(results, row -> row.text(Reached.ALGORITHM)).values()) {
      String colour = Palette.series(index++);
      plot.line(rows.get(0).text(Reached.ALGORITHM), rows)
          .x(Reached.SCALE)
          .y(Reached.VALUE)
          .dots(row -> row.is(Reached.BASIS, ScaleBasis.MEASURED) ? "circle" : "circle-open", 8)
          .colour(colour)
          .whiskers("y", Reached.LOW, Reached.HIGH)
          .hover(
              row ->
                  List.of(
                      row.text(Reached.ALGORITHM),
                      over
                          + " = "
                          + NumberText.exact(row.number(Reached.SCALE))
                          + " ("
                          + row.text(Reached.BASIS)
                          + ")",
                      plot.withInterval(
                          row, Reached.VALUE, Reached.LOW, Reached.HIGH, row.unit())));
    }
    boolean soonest = first.get(Reached.TARGET) != null;
    plot.axis("x", over, Unit.NONE, column(results, Reached.SCALE));
    plot.axis("y", soonest ? "time" : first.metric(), first.unit(), column(results, Reached.VALUE));
    return plot.chart(
        ReportData.titled(
            soonest
                ? "Time to reach %s %s"
                    .formatted(first.metric(), NumberText.digits(first.number(Reached.TARGET), 4))
                : "Best " + first.metric() + " by the deadline",
            findings,
            first),
        (plot.hasWhiskers() ? "With " + ReportData.confidence(findings) + " intervals. " : "")
            + "An open dot rests on a model. A scale with no dot does not get there.",
        results);
  }
}
