package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.summary.SummarySpec;
import dev.tunelens.internal.analyses.summary.SummarySpec.Spread;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** How each metric is distributed, over runs and over samples. */
final class DistributionSection {
  static final String BOXES = "Boxes span the quartiles, and whiskers the extremes.";
  private static final int MOST_WORKLOADS = 200;

  private DistributionSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    // Follow the metrics that other sections show, or else all that were summed up.
    Set<String> analysed =
        data.all().stream()
            .flatMap(findings -> Stream.of(Impacts.TABLE, Gains.TABLE).map(findings::rows))
            .flatMap(List::stream)
            .map(Row::metric)
            .collect(Collectors.toSet());
    for (Findings findings : data.of(SummarySpec.ANALYSIS)) {
      List<Row> all = findings.rows(Spread.RUNS);
      Row.group(all, ReportData::metricScope)
          .forEach(
              (scope, rows) -> {
                if (analysed.isEmpty() || analysed.contains(scope.metric())) {
                  blocks.add(
                      rows.size() == 1
                          ? new Block.Prose(scope, inWords(rows.get(0)))
                          : new Block.Figure(scope, boxes(data, findings, rows)));
                }
              });
      blocks.addAll(
          ReportData.grids(
              findings, Spread.RUNS, data::workloadScope, "Every metric, over runs", false));
      blocks.addAll(
          ReportData.grids(
              findings,
              Spread.SAMPLES,
              data::workloadScope,
              "Per-second samples and tasks, with quantiles to within 1%",
              false));
    }
    return new Section("Distributions", "", blocks);
  }

  /** One box has nothing to be compared with. */
  private static String inWords(Row row) {
    List<String> values =
        NumberText.inOneUnit(
            row.unit(),
            row.number(Spread.MEDIAN),
            row.number(Spread.P25),
            row.number(Spread.P75),
            row.number(Spread.MIN),
            row.number(Spread.MAX));
    return row.number(Spread.MIN) < row.number(Spread.MAX)
        ? "The median %s is %s. Half of the runs lie from %s to %s, and all from %s to %s."
            .formatted(
                row.metric(),
                values.get(0),
                values.get(1),
                values.get(2),
                values.get(3),
                values.get(4))
        : "Every run that has a value of %s has %s.".formatted(row.metric(), values.get(0));
  }

  /** The ends of the whiskers, from rows that have the columns of a summary. */
  static DoubleStream extremes(List<Row> rows) {
    return rows.stream()
        .flatMapToDouble(row -> DoubleStream.of(row.number(Spread.MIN), row.number(Spread.MAX)));
  }

  private static Chart boxes(ReportData data, Findings findings, List<Row> all) {
    List<String> workloads =
        all.stream()
            .map(row -> data.brief(row.context()))
            .distinct()
            .limit(MOST_WORKLOADS)
            .toList();
    List<Row> rows =
        all.stream().filter(row -> workloads.contains(data.brief(row.context()))).toList();
    Map<String, List<Row>> sweeps = Row.group(rows, ReportData::sweep);
    List<String> names = sweeps.keySet().stream().sorted().toList();
    double width = 0.8 / names.size();
    Plot plot = new Plot(workloads.size() > 6 ? 400 : 320);
    sweeps.forEach(
        (sweep, own) -> {
          double offset = width * (names.indexOf(sweep) - (names.size() - 1) / 2.0);
          plot.boxes(sweep.isEmpty() ? "" : sweep + " sweep", own)
              .x(row -> workloads.indexOf(data.brief(row.context())) + offset)
              .colour(sweep.isEmpty() ? Palette.BLUE : Palette.strategy(sweep))
              .width(width * 0.8);
        });
    String metric = rows.get(0).metric();
    plot.categories("x", workloads).set("tickangle", workloads.size() > 6 ? -50 : "auto");
    plot.axis("y", metric, rows.get(0).unit(), extremes(rows));
    if (workloads.size() > 4) {
      plot.wide(120 + 26 * workloads.size());
    }
    String cut =
        " The first " + MOST_WORKLOADS + " of the " + findings.groupNoun() + "s are drawn.";
    return plot.chart(metric + " over runs", BOXES + (rows.size() < all.size() ? cut : ""), all);
  }
}
