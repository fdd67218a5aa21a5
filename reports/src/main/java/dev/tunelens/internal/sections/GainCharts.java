package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.analyses.strategies.Strategy;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each strategy's gain over the baseline. */
final class GainCharts {

  private GainCharts() {}

  static Chart withinGroup(ReportData data, Findings findings, List<Row> all) {
    List<Row> rows =
        all.stream().filter(row -> !row.is(Gains.STRATEGY, Strategy.BASELINE)).toList();
    Plot plot = new Plot(rows.size() > 2 ? 340 : 190);
    VerdictStyle.bars(
        plot, rows, Gains.GAIN, Gains.GAIN_LOW, Gains.GAIN_HIGH, 0.6, GainCharts::hover);
    if (rows.stream().anyMatch(row -> row.get(Gains.HELD_OUT_GAIN) != null)) {
      plot.points("on held-out repeats", rows)
          .x(Gains.HELD_OUT_GAIN)
          .y(rows::indexOf)
          .dots("diamond", 10)
          .colour(Palette.ORANGE)
          .style("marker.line.width", 1)
          .style("marker.line.color", Palette.INK)
          .hover(GainCharts::hover);
    }
    plot.axis("x", "gain in " + all.get(0).metric(), Unit.FRACTION);
    plot.categories("y", rows.stream().map(row -> row.text(Gains.STRATEGY)).toList());
    String constraint = all.get(0).text(Gains.CONSTRAINT);
    return plot.chart(
        ReportData.titled("Gain over the baseline", findings, all.get(0)),
        "The baseline is "
            + all.get(0).shown(Gains.BEST)
            + ". "
            + (constraint.isEmpty() ? "" : "Winners keep " + constraint + ". ")
            + (plot.hasWhiskers()
                ? "Whiskers are "
                    + ReportData.confidence(findings)
                    + " intervals that allow for picking the best of many."
                : "There are no intervals, since those take repeats that differ."),
        all);
  }

  static Chart acrossGroups(ReportData data, Findings findings, List<Row> all) {
    List<Row> rows = all.stream().filter(Strategy::isOneStep).toList();
    List<Map<String, String>> groups = rows.stream().map(Row::context).distinct().toList();
    Plot plot = new Plot(360).wide(120 + 42 * groups.size());
    for (Strategy strategy : Strategy.ONE_STEP) {
      List<Row> own = rows.stream().filter(row -> row.is(Gains.STRATEGY, strategy)).toList();
      String colour = Palette.strategy(strategy.label());
      double offset = 0.27 * (Strategy.ONE_STEP.indexOf(strategy) - 1);
      // Effects come first, so that the legend has a solid swatch.
      Row.group(
              own.stream().sorted(Comparator.comparing(row -> !Verdict.EFFECT.of(row))).toList(),
              row -> row.text(Verdict.COLUMN))
          .forEach(
              (verdict, alike) ->
                  VerdictStyle.styled(plot.columns(strategy.label(), alike), alike.get(0), colour)
                      .x(row -> groups.indexOf(row.context()) + offset)
                      .y(Gains.GAIN)
                      .width(0.25)
                      .hover(
                          row ->
                              Stream.concat(
                                      Stream.of(findings.label(row.context())), hover(row).stream())
                                  .toList()));
    }
    Set<Map<String, String>> paid =
        findings.rows(JointGain.TABLE).stream()
            .filter(row -> JointGain.paid(row) && row.metric().equals(rows.get(0).metric()))
            .map(Row::context)
            .collect(Collectors.toSet());
    List<Row> starred =
        rows.stream()
            .filter(row -> row.is(Gains.STRATEGY, Strategy.JOINT) && paid.contains(row.context()))
            .toList();
    if (!starred.isEmpty()) {
      plot.points("joint paid", starred)
          .x(row -> groups.indexOf(row.context()) + 0.27)
          .y(Gains.GAIN)
          .dots("star", 13)
          .colour(Palette.INK)
          .hover(GainCharts::hover);
    }
    plot.categories("x", groups.stream().map(data::brief).toList());
    plot.axis("y", "gain in " + rows.get(0).metric(), Unit.FRACTION);
    return plot.chart(
        "Gain in " + rows.get(0).metric() + " wherever both layers were crossed",
        key(rows)
            + (paid.isEmpty()
                ? " Joint tuning is nowhere shown to gain 0.1% or more over the better single layer."
                : " A star marks where joint tuning beats the better single layer."),
        rows);
  }

  /** Explains the kinds of bar that are there. */
  private static String key(List<Row> rows) {
    return "Solid bars beat the baseline by more than noise."
        + (rows.stream().anyMatch(Verdict.NOISE::of) ? " Pale ones do not." : "")
        + (rows.stream().anyMatch(Verdict.CONFOUNDED::of) ? " Hatched ones are confounded." : "")
        + (rows.stream().anyMatch(Verdict.UNTESTED::of) ? " Dotted ones are untested." : "");
  }

  private static List<String> hover(Row row) {
    return List.of(
        row.text(Gains.STRATEGY)
            + ": "
            + VerdictStyle.withInterval(row, Gains.GAIN, Gains.GAIN_LOW, Gains.GAIN_HIGH)
            + ", "
            + row.text(Verdict.COLUMN),
        row.get(Gains.HELD_OUT_GAIN) == null ? "" : "held out: " + row.shown(Gains.HELD_OUT_GAIN),
        row.text(Gains.CONFIGURATION));
  }
}
