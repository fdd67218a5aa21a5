package dev.tunelens.internal.sections;

import static dev.tunelens.internal.chart.HeatMap.Kind.CONFOUNDED;
import static dev.tunelens.internal.chart.HeatMap.Kind.HIGH;
import static dev.tunelens.internal.chart.HeatMap.Kind.LOW;
import static dev.tunelens.internal.chart.HeatMap.Kind.MEDIUM;
import static dev.tunelens.internal.chart.HeatMap.Kind.NOISE;
import static dev.tunelens.internal.chart.HeatMap.Kind.UNTESTED;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Why;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.HeatMap;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Which parameters matter: heat maps across workloads, and ranked bars within one. */
final class ImpactSection {
  private static final int MOST_BARS = 25;
  private static final int MOST_HEAT_ROWS = 40;
  private static final int MOST_HEAT_COLUMNS = 200;

  private ImpactSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(ImpactSpec.ANALYSIS)) {
      List<Row> all = findings.rows(Impacts.TABLE);
      for (List<Row> rows :
          Row.group(all, row -> List.of(row.metric(), ReportData.sweep(row))).values()) {
        long groups = rows.stream().map(Row::context).distinct().count();
        if (groups > 1 && groups <= MOST_HEAT_COLUMNS) {
          blocks.add(
              new Block.Figure(ReportData.metricScope(rows.get(0)), heatMap(data, findings, rows)));
        }
      }
      blocks.addAll(data.figures(all, rows -> bars(findings, rows)));
      blocks.addAll(
          ReportData.grids(
              findings, Why.TABLE, data::scope, "Resources that moved with each effect", false));

      blocks.addAll(
          ReportData.grids(
              findings, Impacts.TABLE, data::scope, "Every impact, with its test", false));
      blocks.addAll(
          ReportData.grids(
              findings,
              Interactions.TABLE,
              data::scope,
              "Interactions between two parameters",
              false));
    }
    return new Section(
        "Impact",
        "A parameter's impact is the gap between the means of its best and worst levels, as a share of the larger."
            + " It is an effect only if run-to-run noise cannot explain it. It is confounded if something else, such as the test set, changed with the levels.",
        blocks);
  }

  static Chart heatMap(ReportData data, Findings findings, List<Row> rows) {
    Map<String, List<Row>> byParameter = Row.group(rows, row -> row.text(Impacts.PARAMETER));
    List<String> parameters =
        byParameter.values().stream()
            .sorted(Comparator.comparingDouble(own -> -sumOfEffects(own)))
            .limit(MOST_HEAT_ROWS)
            .map(own -> own.get(0).text(Impacts.PARAMETER))
            .toList();
    List<HeatMap.Cell> cells = new ArrayList<>();
    for (Row row : rows) {
      String parameter = row.text(Impacts.PARAMETER);
      if (parameters.contains(parameter)) {
        List<String> hover = new ArrayList<>(hover(row));
        hover.add(0, findings.label(row.context()));
        cells.add(
            new HeatMap.Cell(data.brief(row.context()), parameter, kind(row), mark(row), hover));
      }
    }
    String sweep = ReportData.sweep(rows.get(0));
    return new HeatMap(List.of(HIGH, MEDIUM, LOW, NOISE, CONFOUNDED, UNTESTED))
        .plot(cells.stream().map(HeatMap.Cell::column).distinct().toList(), parameters, cells)
        .chart(
            "Impact on %s across %s"
                .formatted(rows.get(0).metric(), sweep.isEmpty() ? "groups" : sweep + " sweeps"),
            "Numbers are impacts in percent. A blank cell was not varied."
                + cut(byParameter.size(), MOST_HEAT_ROWS),
            rows);
  }

  private static double sumOfEffects(List<Row> rows) {
    return rows.stream()
        .filter(Verdict.EFFECT::of)
        .mapToDouble(row -> row.number(Impacts.IMPACT))
        .sum();
  }

  private static HeatMap.Kind kind(Row row) {
    if (!Verdict.EFFECT.of(row)) {
      return Verdict.NOISE.of(row) ? NOISE : Verdict.CONFOUNDED.of(row) ? CONFOUNDED : UNTESTED;
    }
    return row.is(Impacts.CLASS, ImpactClass.HIGH)
        ? HIGH
        : row.is(Impacts.CLASS, ImpactClass.MEDIUM) ? MEDIUM : LOW;
  }

  private static String mark(Row row) {
    String doubt = Verdict.CONFOUNDED.of(row) ? "!" : Verdict.UNTESTED.of(row) ? "?" : "";
    return Verdict.NOISE.of(row) ? "·" : HeatMap.percent(row.number(Impacts.IMPACT)) + doubt;
  }

  private static Chart bars(Findings findings, List<Row> all) {
    List<Row> rows = all.subList(0, Math.min(all.size(), MOST_BARS));
    Plot plot = new Plot(100 + 26 * rows.size());
    VerdictStyle.bars(
        plot,
        rows,
        Impacts.IMPACT,
        Impacts.IMPACT_LOW,
        Impacts.IMPACT_HIGH,
        0.65,
        ImpactSection::hover);
    plot.axis("x", "impact on " + rows.get(0).metric(), Unit.FRACTION)
        .set("rangemode", "nonnegative");
    plot.categories("y", rows.stream().map(row -> row.text(Impacts.PARAMETER)).toList());
    String why =
        rows.stream()
            .filter(Verdict.CONFOUNDED::of)
            .map(
                row ->
                    " %s is confounded: %s."
                        .formatted(row.text(Impacts.PARAMETER), row.text(Impacts.REASON)))
            .collect(Collectors.joining());
    return plot.chart(
        ReportData.titled("Ranked parameters", findings, rows.get(0)),
        (plot.hasWhiskers()
                ? "Whiskers are " + ReportData.confidence(findings) + " intervals."
                : "There are no intervals, since those take repeats that differ.")
            + why
            + cut(all.size(), MOST_BARS),
        all);
  }

  private static String cut(int parameters, int most) {
    return parameters > most
        ? " The first " + most + " of " + parameters + " parameters are drawn."
        : "";
  }

  private static List<String> hover(Row row) {
    return List.of(
        row.text(Impacts.PARAMETER),
        "impact "
            + VerdictStyle.withInterval(
                row, Impacts.IMPACT, Impacts.IMPACT_LOW, Impacts.IMPACT_HIGH)
            + ", "
            + row.text(Verdict.COLUMN),
        row.text(Impacts.BEST_LEVEL).isEmpty() ? "" : "best at " + row.text(Impacts.BEST_LEVEL),
        row.text(Impacts.REASON));
  }
}
