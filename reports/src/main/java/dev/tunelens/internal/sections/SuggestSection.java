package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.suggest.SuggestSpec;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Forecasts;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Next;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** The runs to make next. */
final class SuggestSection {
  private SuggestSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(SuggestSpec.ANALYSIS)) {
      blocks.addAll(
          ReportData.grids(
              findings, Next.TABLE, data::workloadScope, "The runs, the most useful first", true));
      blocks.addAll(
          ReportData.grids(
              findings,
              Forecasts.TABLE,
              data::workloadScope,
              "What to expect in each objective",
              true));
      for (List<Row> rows : Row.group(findings.rows(Next.TABLE), Row::context).values()) {
        if (rows.get(0).get(Next.PREDICTED) != null) {
          blocks.add(
              new Block.Figure(data.workloadScope(rows.get(0)), predictions(findings, rows)));
        }
      }
      blocks.addAll(
          ReportData.grids(
              findings,
              Searched.TABLE,
              data::workloadScope,
              "The values that were allowed",
              false));
    }
    return new Section(
        "What to run next",
        "A run refines where the model expects it to be among the best, explores where the model knows little, and repeats a leader that may have been lucky.",
        blocks);
  }

  private static Chart predictions(Findings findings, List<Row> rows) {
    Row first = rows.get(0);
    Plot plot = new Plot(130 + 30 * rows.size());
    plot.points("predicted", rows)
        .x(Next.PREDICTED)
        .y(rows::indexOf)
        .dots("circle", 9)
        .whiskers("x", Next.LOW, Next.HIGH)
        .hover(
            row ->
                List.of(
                    row.text(Next.CONFIGURATION),
                    plot.withInterval(row, Next.PREDICTED, Next.LOW, Next.HIGH, row.unit())));
    plot.rule(
        "best so far",
        "x",
        first.number(Next.BEST),
        DoubleStream.of(-0.5, rows.size() - 0.5).summaryStatistics());
    plot.axis("x", first.metric(), first.unit());
    plot.categories(
        "y", rows.stream().map(row -> row.text(Next.RANK) + ". " + row.text(Next.REASON)).toList());
    return plot.chart(
        ReportData.titled("What to expect of them", findings, first),
        "Whiskers are the "
            + ReportData.confidence(findings)
            + " interval for one run that finishes.",
        rows);
  }
}
