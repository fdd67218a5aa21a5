package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.compare.CompareSpec;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.analyses.compare.CompareSpec.OperatorDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.QueryDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.SettingDiff;
import dev.tunelens.internal.analyses.compare.CompareSpec.StageDiff;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;

/** How a candidate's runs differ from a baseline's. */
final class CompareSection {
  private CompareSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(CompareSpec.ANALYSIS)) {
      for (List<Row> rows : Row.group(findings.rows(Changes.TABLE), Row::context).values()) {
        Scope scope = data.workloadScope(rows.get(0));
        blocks.add(new Block.Figure(scope, changes(findings, rows)));
        blocks.add(new Block.Grid(scope, "Each metric's means", findings, rows, true));
      }
      blocks.addAll(
          ReportData.grids(
              findings, SettingDiff.TABLE, data::workloadScope, "Settings that differ", true));

      blocks.addAll(
          ReportData.grids(
              findings, StageDiff.TABLE, data::workloadScope, "Where the duration changed", true));
      blocks.addAll(
          ReportData.grids(
              findings, QueryDiff.TABLE, data::workloadScope, "The same by query", true));
      blocks.addAll(
          ReportData.grids(
              findings,
              OperatorDiff.TABLE,
              data::workloadScope,
              "The same by query and operator",
              false));
    }
    return new Section("Comparison", "", blocks);
  }

  private static Chart changes(Findings findings, List<Row> rows) {
    Plot plot = new Plot(110 + 30 * rows.size());
    VerdictStyle.bars(
        plot,
        rows,
        Changes.CHANGE,
        Changes.CHANGE_LOW,
        Changes.CHANGE_HIGH,
        0.6,
        row ->
            List.of(
                row.metric(),
                VerdictStyle.withInterval(
                    row, Changes.CHANGE, Changes.CHANGE_LOW, Changes.CHANGE_HIGH)));
    plot.axis("x", "change", Unit.FRACTION);
    plot.categories("y", rows.stream().map(Row::metric).toList());
    return plot.chart(
        ReportData.titled("The candidate against the baseline", findings, rows.get(0)),
        plot.hasWhiskers()
            ? "Whiskers are " + ReportData.confidence(findings) + " intervals."
            : "There are no intervals, since those take repeats that differ.",
        rows);
  }
}
