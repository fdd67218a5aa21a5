package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Alike;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Kinship;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Reach;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Transfer;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Tried;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.HeatMap;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What carries over between workloads. */
final class CarrySection {
  private static final int MOST_WORKLOADS = 40;
  private static final int MOST_COLUMNS = 200;
  private static final List<HeatMap.Kind> KINDS =
      List.of(
          HeatMap.Kind.LOW.named("under 5%"),
          HeatMap.Kind.MEDIUM.named("5% to 20%"),
          HeatMap.Kind.HIGH.named("20% or more"));

  private CarrySection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(WorkloadsSpec.ANALYSIS)) {
      List<Row> tried = findings.rows(Tried.TABLE);
      if (tried.size() > 1) {
        blocks.add(new Block.Figure(Scope.ALWAYS, curve(findings, tried)));
      }
      for (List<Row> rows :
          Row.group(
                  findings.rows(Impacts.TABLE), row -> List.of(row.metric(), ReportData.sweep(row)))
              .values()) {
        if (rows.stream().map(Row::context).distinct().count() <= MOST_COLUMNS) {
          blocks.add(new Block.Figure(Scope.ALWAYS, ImpactSection.heatMap(data, findings, rows)));
        }
      }
      if (!findings.rows(Transfer.TABLE).isEmpty()) {
        blocks.add(new Block.Figure(Scope.ALWAYS, transfer(findings.rows(Transfer.TABLE))));
      }
      Function<Row, Scope> always = row -> Scope.ALWAYS;
      blocks.addAll(
          ReportData.grids(
              findings, Tried.TABLE, always, "What to try on a new workload, in order", true));
      blocks.addAll(
          ReportData.grids(
              findings, Reach.TABLE, always, "Each parameter, over all workloads", false));
      blocks.addAll(
          ReportData.grids(findings, Alike.TABLE, always, "Workloads that are alike", false));
      blocks.addAll(
          ReportData.grids(findings, Kinship.TABLE, always, "What makes them alike", false));
    }
    return new Section(
        "Across workloads",
        "A loss is the excess over a workload's own winner, on workloads and repeats that the choice did not see.",
        blocks);
  }

  private static Chart curve(Findings findings, List<Row> rows) {
    Plot plot = new Plot(320);
    plot.line("portfolio", rows)
        .x(Tried.RANK)
        .y(Tried.LOSS)
        .dots("circle", 7)
        .whiskers("y", Tried.LOW, Tried.HIGH)
        .hover(
            row ->
                List.of(
                    row.text(Tried.CONFIGURATION),
                    plot.withInterval(row, Tried.LOSS, Tried.LOW, Tried.HIGH, row.unit())));
    plot.rule(
        "baseline",
        "y",
        rows.get(0).number(Tried.BASELINE),
        ReportData.column(rows, Tried.RANK).summaryStatistics());
    plot.axis("x", "configurations tried", Unit.COUNT).set("dtick", 1);
    plot.axis("y", "loss in " + rows.get(0).metric(), rows.get(0).unit())
        .set("rangemode", "tozero");
    return plot.chart(
        "Loss against the portfolio's size",
        "The mean loss of the best of those tried"
            + (plot.hasWhiskers()
                ? ", with its " + ReportData.confidence(findings) + " interval."
                : "."),
        rows);
  }

  private static Chart transfer(List<Row> all) {
    List<String> names =
        all.stream().map(row -> row.text(Transfer.FROM)).distinct().limit(MOST_WORKLOADS).toList();
    List<Row> rows =
        all.stream()
            .filter(
                row ->
                    names.contains(row.text(Transfer.FROM))
                        && names.contains(row.text(Transfer.TO)))
            .toList();
    // A difference is drawn as a share of the largest, as its own scale may be any.
    boolean ratio = rows.get(0).unit() == Unit.FRACTION;
    double whole =
        ratio
            ? 1
            : Math.max(Double.MIN_NORMAL, ReportData.column(rows, Transfer.LOSS).max().orElse(0));
    List<HeatMap.Kind> kinds =
        ratio
            ? KINDS
            : KINDS.stream().map(kind -> kind.named(kind.name() + " of the largest")).toList();
    List<HeatMap.Cell> cells = new ArrayList<>();
    for (Row row : rows) {
      double loss = row.number(Transfer.LOSS) / whole;
      cells.add(
          new HeatMap.Cell(
              row.text(Transfer.TO),
              row.text(Transfer.FROM),
              kinds.get(loss < 0.05 ? 0 : loss < 0.2 ? 1 : 2),
              HeatMap.percent(loss),
              List.of(
                  "The winner of " + row.text(Transfer.FROM),
                  "loses " + row.shown(Transfer.LOSS) + " on " + row.text(Transfer.TO))));
    }
    return new HeatMap(kinds)
        .plot(names, names, cells)
        .chart(
            "Loss in " + rows.get(0).metric() + " with another workload's winner",
            "A row's winner, run on each column's workload. Numbers are percent"
                + (ratio ? "." : " of the largest loss.")
                + (rows.size() < all.size() ? " " + names.size() + " workloads are drawn." : ""),
            rows);
  }
}
