package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.impact.ImpactSpec.FailureRates;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Mark;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The conditions under which runs fail. */
final class FailureSection {
  private static final int MOST_BARS = 6;

  private FailureSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(ImpactSpec.ANALYSIS)) {
      for (List<Row> rows : ReportData.byGroupAndMetric(findings.rows(FailureRates.TABLE))) {
        Scope scope = data.scope(rows.get(0));
        List<Row> real = rows.stream().filter(Verdict.EFFECT::of).limit(MOST_BARS).toList();
        if (!real.isEmpty()) {
          blocks.add(new Block.Figure(scope, rates(findings, real)));
        }
        String title =
            ReportData.titled("Each parameter's best predictor of failure", findings, rows.get(0));
        blocks.add(new Block.Grid(scope, title, findings, rows, true));
      }
    }
    return new Section(
        "Failures",
        "A run counts here if it failed, or finished with no finite value of the metric. The other sections leave such runs out.",
        blocks);
  }

  private static Chart rates(Findings findings, List<Row> rows) {
    Plot plot = new Plot(110 + 50 * rows.size());
    bars(plot, rows, "when it holds", FailureRates.FAILED, FailureRates.RUNS, -0.18)
        .colour(Palette.RED);
    bars(plot, rows, "otherwise", FailureRates.OTHER_FAILED, FailureRates.OTHER_RUNS, 0.18)
        .colour(Palette.GREY);
    plot.axis("x", "runs that fail", Unit.FRACTION);
    plot.categories("y", rows.stream().map(row -> row.text(FailureRates.CONDITION)).toList());
    return plot.chart(
        ReportData.titled("When runs fail", findings, rows.get(0)),
        "Only conditions that predict failure by more than chance are drawn.",
        rows);
  }

  private static Mark bars(
      Plot plot,
      List<Row> rows,
      String name,
      Column<Long> failed,
      Column<Long> runs,
      double offset) {
    Function<Row, String> counts = row -> row.text(failed) + " of " + row.text(runs);
    return plot.bars(name, rows)
        .x(row -> row.number(failed) / row.number(runs))
        .y(row -> rows.indexOf(row) + offset)
        .width(0.34)
        .labels(counts)
        .hover(row -> List.of(row.text(FailureRates.CONDITION), name + ": " + counts.apply(row)));
  }
}
