package dev.tunelens.internal.sections;

import static dev.tunelens.internal.chart.HeatMap.Kind.CONFOUNDED;
import static dev.tunelens.internal.chart.HeatMap.Kind.HIGH;
import static dev.tunelens.internal.chart.HeatMap.Kind.LOW;
import static dev.tunelens.internal.chart.HeatMap.Kind.MEDIUM;
import static dev.tunelens.internal.chart.HeatMap.Kind.NOISE;

import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.HeatMap;
import dev.tunelens.internal.chart.Mark;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** How the variance divides among parameters, and which pairs interact. */
final class ShareSection {
  private static final int MOST_BARS = 15;
  private static final int MOST_IN_HEAT_MAP = 12;

  private static final HeatMap.Kind STRONG = HIGH.named("10% or more");
  private static final HeatMap.Kind CLEAR = MEDIUM.named("3% to 10%");
  private static final HeatMap.Kind SLIGHT = LOW.named("under 3%");
  private static final HeatMap.Kind DOUBTFUL = CONFOUNDED.named("? untested or confounded");

  private ShareSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(ImpactSpec.ANALYSIS)) {
      List<Row> modelled =
          findings.rows(Impacts.TABLE).stream()
              .filter(
                  row ->
                      row.is(Impacts.DESIGN, DesignType.SCATTERED)
                          && row.get(Impacts.TOTAL_SHARE) != null)
              .toList();
      blocks.addAll(data.figures(modelled, rows -> shares(findings, rows)));
      for (List<Row> rows : ReportData.byGroupAndMetric(findings.rows(Interactions.TABLE))) {
        if (rows.stream().allMatch(Verdict.NOISE::of)) {
          String none =
              ReportData.titled(
                  "No interaction on " + rows.get(0).metric() + " is more than noise",
                  findings,
                  rows.get(0));
          blocks.add(
              new Block.Prose(
                  data.scope(rows.get(0)),
                  "%s (%s tested).".formatted(none, Words.count(rows.size(), "pair"))));
        } else if (rows.size() > 1 || Verdict.EFFECT.of(rows.get(0))) {
          blocks.add(new Block.Figure(data.scope(rows.get(0)), pairs(findings, rows)));
        }
      }
    }
    return new Section(
            "Interactions",
            "Two parameters interact when the best value of one depends on the other, or its effect does. Shares are of the variance that the parameters explain.",
            blocks)
        .about(ImpactSpec.INTERACTION, ImpactSpec.EXPLAINED);
  }

  private static Chart shares(Findings findings, List<Row> all) {
    List<Row> rows =
        all.stream()
            .sorted(Comparator.comparingDouble(row -> -row.number(Impacts.TOTAL_SHARE)))
            .limit(MOST_BARS)
            .toList();
    Plot plot = new Plot(110 + 26 * rows.size());
    List<Row> real = rows.stream().filter(Verdict.EFFECT::of).toList();
    bar(plot, "with interactions", real, rows, Impacts.TOTAL_SHARE).colour("#A9D3EE");
    bar(plot, "alone", real, rows, Impacts.SHARE);
    Row.group(
            rows.stream().filter(row -> !real.contains(row)).toList(),
            row -> row.text(Verdict.COLUMN))
        .forEach(
            (verdict, own) ->
                VerdictStyle.styled(
                    bar(plot, verdict, own, rows, Impacts.TOTAL_SHARE), own.get(0)));
    plot.axis("x", "share of the explained variance", Unit.FRACTION)
        .set("rangemode", "nonnegative");
    plot.categories("y", rows.stream().map(row -> row.text(Impacts.PARAMETER)).toList());
    return plot.chart(
        ReportData.titled("Shares of " + rows.get(0).metric(), findings, rows.get(0)),
        "From a model that explains "
            + rows.get(0).shown(Impacts.EXPLAINED)
            + " of the variance in runs that it has not seen. An interaction counts for each of its parameters, so the bars can add up to more than 100%."
            + (all.size() > MOST_BARS
                ? " The largest " + MOST_BARS + " of " + all.size() + " are drawn."
                : ""),
        all);
  }

  private static Mark bar(
      Plot plot, String name, List<Row> own, List<Row> all, Column<Double> column) {
    return plot.bars(name, own)
        .x(column)
        .y(all::indexOf)
        .width(0.65)
        .hover(
            row ->
                List.of(
                    row.text(Impacts.PARAMETER) + ": " + row.text(Verdict.COLUMN),
                    "%s alone, %s with interactions"
                        .formatted(row.shown(Impacts.SHARE), row.shown(Impacts.TOTAL_SHARE)),
                    row.text(Impacts.REASON)));
  }

  private static Chart pairs(Findings findings, List<Row> rows) {
    List<String> parameters =
        rows.stream()
            .flatMap(
                row -> Stream.of(row.text(Interactions.PARAMETER), row.text(Interactions.OTHER)))
            .distinct()
            .limit(MOST_IN_HEAT_MAP)
            .toList();
    List<HeatMap.Cell> cells = new ArrayList<>();
    for (Row row : rows) {
      String a = row.text(Interactions.PARAMETER);
      String b = row.text(Interactions.OTHER);
      if (parameters.containsAll(List.of(a, b))) {
        List<String> hover =
            List.of(
                a + " with " + b, row.shown(Interactions.SHARE) + ", " + row.text(Verdict.COLUMN));
        cells.add(new HeatMap.Cell(a, b, kind(row), mark(row), hover));
        cells.add(new HeatMap.Cell(b, a, kind(row), mark(row), hover));
      }
    }
    Plot plot =
        new HeatMap(List.of(STRONG, CLEAR, SLIGHT, NOISE, DOUBTFUL))
            .plot(parameters, parameters, cells);
    // Leave room for names that turn upright on a phone.
    plot.layout().set("height", 190 + 30 * parameters.size());
    return plot.chart(
        ReportData.titled("Pairs of parameters on " + rows.get(0).metric(), findings, rows.get(0)),
        "Each pair's share in percent, beyond what its parameters do alone. A blank pair was not tested.",
        rows);
  }

  private static HeatMap.Kind kind(Row row) {
    double share = row.number(Interactions.SHARE);
    if (!Verdict.EFFECT.of(row)) {
      return Verdict.NOISE.of(row) ? NOISE : DOUBTFUL;
    }
    return share >= 0.1 ? STRONG : share >= 0.03 ? CLEAR : SLIGHT;
  }

  private static String mark(Row row) {
    String size = HeatMap.percent(row.number(Interactions.SHARE));
    return Verdict.NOISE.of(row) ? "·" : Verdict.EFFECT.of(row) ? size : size + "?";
  }
}
