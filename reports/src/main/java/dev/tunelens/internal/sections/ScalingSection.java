package dev.tunelens.internal.sections;

import static dev.tunelens.internal.sections.ReportData.column;
import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.scaling.ScalingSpec;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurveErrors;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.NextRuns;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Predicted;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Reached;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Sizes;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.TimeErrors;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Time against the size of the cluster, and what each size costs. */
final class ScalingSection {
  private static final double STEEP = 5;
  private static final int MOST_JOBS = 3;

  private ScalingSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(ScalingSpec.ANALYSIS)) {
      String over = findings.runOptions().over;
      Map<List<Object>, List<Row>> sizing =
          Row.group(findings.rows(Sizes.TABLE), ReportData::groupAndMetric);
      Map<Scope, Integer> drawn = new HashMap<>();
      // A result that was narrowed to one table has too little to draw.
      List<Row> curves = sizing.isEmpty() ? List.of() : findings.rows(Predicted.CURVE);
      // The jobs that show a cliff or a knee come first, as the findings are about those.
      Comparator<Row> telling =
          Comparator.comparing((Row row) -> row.get(Sizes.CLIFF_TO) == null)
              .thenComparing(row -> row.get(Sizes.KNEE) == null);
      for (List<Row> curve :
          ReportData.byGroupAndMetric(curves).stream()
              .sorted(
                  Comparator.comparing(
                      own ->
                          requireNonNull(sizing.get(ReportData.groupAndMetric(own.get(0)))).get(0),
                      telling))
              .toList()) {
        Scope scope = data.scope(curve.get(0));
        int nth = drawn.merge(scope, 1, Integer::sum);
        if (nth == MOST_JOBS + 1) {
          blocks.add(
              new Block.Prose(
                  scope,
                  MOST_JOBS
                      + " jobs are drawn, those with a cliff first. The tables below have all of them."));
        }
        if (nth > MOST_JOBS) {
          continue;
        }
        Row choice = requireNonNull(sizing.get(ReportData.groupAndMetric(curve.get(0)))).get(0);
        blocks.add(new Block.Figure(scope, times(findings, over, curve, choice)));
        blocks.add(new Block.Figure(scope, costs(findings, over, curve, choice)));
      }
      blocks.addAll(ConvergenceCharts.of(data, findings, over));
      for (TableSpec<?> main : List.of(Predicted.TABLE, Reached.TABLE)) {
        blocks.addAll(ReportData.grids(findings, main, data::scope, "Predictions", false));
      }
      for (TableSpec<?> errors : List.of(TimeErrors.TABLE, CurveErrors.TABLE)) {
        blocks.addAll(
            ReportData.grids(findings, errors, data::scope, "Every model's backtest", false));
      }
      blocks.addAll(
          ReportData.grids(findings, NextRuns.TABLE, data::scope, "Runs to make next", false));
    }
    return new Section("Scaling", "", blocks);
  }

  private static List<String> hover(Plot plot, String over, Row row) {
    return List.of(
        over
            + " = "
            + NumberText.exact(row.number(Predicted.SCALE))
            + " ("
            + row.text(Predicted.BASIS)
            + ")",
        plot.withInterval(row, Predicted.VALUE, Predicted.LOW, Predicted.HIGH, row.unit()),
        "efficiency " + NumberText.percent(row.number(Predicted.EFFICIENCY)));
  }

  private static boolean isSteep(List<Row> curve) {
    DoubleSummaryStatistics range = column(curve, Predicted.VALUE).summaryStatistics();
    return range.getMax() > STEEP * range.getMin();
  }

  /** Logarithmic where the smallest clusters would squeeze the rest into a corner. */
  private static void timeAxis(Plot plot, String id, List<Row> curve) {
    Row first = curve.get(0);
    if (isSteep(curve)) {
      plot.logAxis(
          id, first.metric(), first.unit(), column(curve, Predicted.VALUE).summaryStatistics());
    } else {
      plot.axis(id, first.metric(), first.unit()).set("rangemode", "tozero");
    }
  }

  private static Chart times(Findings findings, String over, List<Row> curve, Row choice) {
    Row first = curve.get(0);
    List<Row> measured = curve.stream().filter(row -> row.get(Predicted.MEASURED) != null).toList();
    Plot plot = new Plot(340);
    plot.line(first.text(Predicted.MODEL) + " model", curve)
        .x(Predicted.SCALE)
        .y(Predicted.VALUE)
        .band(
            ReportData.confidence(findings) + " interval",
            row -> row.number(Predicted.LOW),
            row -> row.number(Predicted.HIGH))
        .hover(row -> hover(plot, over, row));
    plot.points("measured", measured)
        .x(Predicted.SCALE)
        .y(Predicted.MEASURED)
        .dots("circle", 8)
        .colour(Palette.INK)
        .hover(
            row ->
                List.of(
                    over + " = " + NumberText.exact(row.number(Predicted.SCALE)),
                    plot.shown(row.number(Predicted.MEASURED), row.unit())
                        + ", median of "
                        + Words.count((long) row.number(Predicted.RUNS), "run")));
    plot.rule(
        "deadline",
        "y",
        choice.number(Sizes.DEADLINE),
        column(curve, Predicted.SCALE).summaryStatistics());
    plot.rule(
        "cliff",
        "x",
        choice.number(Sizes.CLIFF_TO),
        column(curve, Predicted.VALUE).summaryStatistics());
    plot.axis("x", over, Unit.NONE, column(curve, Predicted.SCALE));
    timeAxis(plot, "y", curve);

    String size =
        first.get(Predicted.SIZE) == null
            ? ""
            : " For "
                + findings.runOptions().size
                + " = "
                + NumberText.exact(first.number(Predicted.SIZE))
                + ".";
    return plot.chart(
        ReportData.titled(first.metric() + " against " + over, findings, first),
        "Dots are medians, and the band is where one run should fall.%s In backtests the model missed by %s, and the naive guess by %s."
            .formatted(
                size,
                NumberText.percent(first.number(Predicted.BACKTEST_ERROR)),
                NumberText.percent(first.number(Predicted.NAIVE_ERROR))),
        curve);
  }

  private static Chart costs(Findings findings, String over, List<Row> curve, Row choice) {
    Row first = curve.get(0);
    Plot plot = new Plot(340);
    List<Row> measured = curve.stream().filter(row -> row.get(Predicted.MEASURED) != null).toList();
    plot.line("predicted", curve)
        .x(Predicted.VALUE)
        .y(Predicted.COST)
        .hover(row -> hover(plot, over, row));
    plot.points("measured scales", measured)
        .x(Predicted.VALUE)
        .y(Predicted.COST)
        .dots("circle", 8)
        .colour(Palette.INK)
        .labels(row -> NumberText.exact(row.number(Predicted.SCALE)))
        .hover(row -> hover(plot, over, row));
    List<Row> cheapest =
        curve.stream()
            .filter(row -> row.number(Predicted.SCALE) == choice.number(Sizes.CHEAPEST))
            .toList();
    plot.points("cheapest in time: " + NumberText.exact(choice.number(Sizes.CHEAPEST)), cheapest)
        .x(Predicted.VALUE)
        .y(Predicted.COST)
        .dots("star", 14)
        .colour(Palette.ORANGE)
        .hover(row -> hover(plot, over, row));
    plot.rule(
        "deadline",
        "x",
        choice.number(Sizes.DEADLINE),
        column(curve, Predicted.COST).summaryStatistics());
    timeAxis(plot, "x", curve);
    plot.axis("y", over + " × time", first.unit(), column(curve, Predicted.COST));
    return plot.chart(
        ReportData.titled("Cost against time", findings, first),
        "Labels give " + over + ". Left is faster, and lower is cheaper.",
        curve);
  }
}
