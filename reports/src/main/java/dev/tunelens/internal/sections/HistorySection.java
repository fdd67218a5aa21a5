package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.history.HistorySpec;
import dev.tunelens.internal.analyses.history.HistorySpec.Checks;
import dev.tunelens.internal.analyses.history.HistorySpec.Moments;
import dev.tunelens.internal.analyses.history.HistorySpec.Shifts;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Each series over time, with its levels and changes. */
final class HistorySection {
  private static final int MOST_FIGURES = 40;
  private static final int MOST_POINTS = 2000;

  private HistorySection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(HistorySpec.ANALYSIS)) {
      Map<List<Object>, List<Row>> shifts =
          Row.group(findings.main().rows(), ReportData::groupAndMetric);
      Function<List<Row>, List<Row>> own =
          rows -> shifts.getOrDefault(ReportData.groupAndMetric(rows.get(0)), List.of());
      List<List<Row>> series =
          ReportData.byGroupAndMetric(findings.rows(Moments.TABLE)).stream()
              .filter(rows -> rows.size() > 2)
              .sorted(Comparator.comparing(rows -> own.apply(rows).isEmpty()))
              .toList();
      series.stream()
          .limit(MOST_FIGURES)
          .forEach(
              rows ->
                  blocks.add(
                      new Block.Figure(
                          data.scope(rows.get(0)), chart(findings, rows, own.apply(rows)))));
      if (series.size() > MOST_FIGURES) {
        blocks.add(
            new Block.Prose(
                Scope.ALWAYS,
                MOST_FIGURES
                    + " series are drawn, those with a change first. Select others with --where."));
      }
      blocks.addAll(ReportData.grids(findings, Shifts.TABLE, row -> Scope.ALWAYS, "Changes", true));
      blocks.addAll(
          ReportData.grids(findings, Checks.TABLE, row -> Scope.ALWAYS, "The gate's checks", true));
    }
    return new Section("History", "", blocks);
  }

  private static Chart chart(Findings findings, List<Row> all, List<Row> shifts) {
    Set<Double> changed =
        shifts.stream().map(row -> row.number(Shifts.POSITION)).collect(Collectors.toSet());
    int stride = 1 + all.size() / MOST_POINTS;
    List<Row> rows =
        all.stream()
            .filter(
                row -> row.index() % stride == 0 || changed.contains(row.number(Moments.POSITION)))
            .toList();
    Plot plot = new Plot(320);
    Function<Row, List<String>> hover =
        row -> List.of(row.text(Moments.RUN), plot.shown(row, Moments.VALUE));
    plot.line("level", rows).x(Moments.POSITION).y(Moments.LEVEL).style("hoverinfo", "skip");
    plot.points("run", rows)
        .x(Moments.POSITION)
        .y(Moments.VALUE)
        .colour(Palette.GREY)
        .dots("circle", 6)
        .hover(hover);
    plot.points(
            "first after a change",
            rows.stream().filter(row -> changed.contains(row.number(Moments.POSITION))).toList())
        .x(Moments.POSITION)
        .y(Moments.VALUE)
        .colour(Palette.RED)
        .dots("diamond", 11)
        .hover(hover);
    Row first = all.get(0);
    plot.axis("x", "runs in order, from 0", Unit.COUNT);
    plot.axis("y", first.metric(), first.unit(), ReportData.column(rows, Moments.VALUE));
    return plot.chart(
        ReportData.titled(first.metric() + " over time", findings, first),
        "Each point is a run, or the median of a commit's or a file's runs."
            + (stride > 1 ? " One in " + stride + " is drawn." : ""),
        rows);
  }
}
