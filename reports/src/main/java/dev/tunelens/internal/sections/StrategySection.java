package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Budgets;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Replayed;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Tradeoffs;
import dev.tunelens.internal.analyses.strategies.Strategy;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The strategies side by side. */
final class StrategySection {
  private StrategySection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(StrategiesSpec.ANALYSIS)) {
      List<Row> gains = findings.rows(Gains.TABLE);
      Set<Map<String, String>> crossed =
          gains.stream()
              .filter(row -> row.is(Gains.STRATEGY, Strategy.JOINT))
              .map(Row::context)
              .collect(Collectors.toSet());
      if (crossed.size() > 1) {
        List<Row> ofCrossed =
            gains.stream().filter(row -> crossed.contains(row.context())).toList();
        for (List<Row> rows : Row.group(ofCrossed, Row::metric).values()) {
          Chart chart = GainCharts.acrossGroups(data, findings, rows);
          blocks.add(new Block.Figure(ReportData.metricScope(rows.get(0)), chart));
        }
      }
      // Where a workload has a crossed sweep, its other sweeps add only unlike comparisons.
      Set<String> withCrossing = crossed.stream().map(data::workload).collect(Collectors.toSet());
      Predicate<Row> drawn =
          row ->
              crossed.contains(row.context())
                  || !withCrossing.contains(data.workload(row.context()));
      Function<TableSpec<?>, List<Row>> drawnRows =
          table -> findings.rows(table).stream().filter(drawn).toList();
      blocks.addAll(
          data.figures(
              drawnRows.apply(Gains.TABLE), rows -> GainCharts.withinGroup(data, findings, rows)));
      for (List<Row> rows : Row.group(drawnRows.apply(Tradeoffs.TABLE), Row::context).values()) {
        Chart chart = SearchCharts.tradeoff(findings, rows);
        blocks.add(new Block.Figure(data.workloadScope(rows.get(0)), chart));
      }
      for (List<Row> rows : ReportData.byGroupAndMetric(drawnRows.apply(Budgets.TABLE))) {
        Row first = rows.get(0);
        Scope scope = data.scope(first);
        blocks.add(new Block.Figure(scope, SearchCharts.budget(findings, rows, Budgets.TRIALS)));
        if (crossed.contains(first.context()) && first.get(Budgets.SEARCH_SECONDS) != null) {
          blocks.add(
              new Block.Figure(scope, SearchCharts.budget(findings, rows, Budgets.SEARCH_SECONDS)));
        }
      }
      blocks.addAll(
          data.figures(findings.rows(Replayed.TABLE), rows -> SearchCharts.tuners(findings, rows)));
      blocks.addAll(
          ReportData.grids(findings, Gains.TABLE, data::scope, "Each strategy's winner", true));
      blocks.addAll(
          ReportData.grids(
              findings, Replayed.TABLE, data::scope, "Each tuner after so many trials", false));
      for (List<Row> rows : Row.group(findings.rows(ByLayer.TABLE), Row::metric).values()) {
        Scope scope = ReportData.metricScope(rows.get(0));
        String title = "Each layer's impact on " + scope.metric();
        blocks.add(new Block.Grid(scope, title, findings, rows, false));
      }
    }
    return new Section(
        "Strategies",
        "Each strategy picks the best configuration within its reach: the hyper-parameters alone, the platform alone, one after the other, or both at once."
            + " Joint tuning reaches everything, so it always wins on the runs that it chose by. The held-out gain and the cost of the search are the fair tests.",
        blocks);
  }
}
