package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.latency.LatencySpec;
import dev.tunelens.internal.analyses.latency.LatencySpec.Percentiles;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tail of each request log, and the tables about it. */
final class LatencySection {
  private static final List<Map.Entry<TableSpec<?>, String>> GRIDS =
      List.of(
          Map.entry(LatencySpec.Labels.TABLE, "Latency of successful requests"),
          Map.entry(LatencySpec.Labels.FIRST_TOKEN, "Time to first token"),
          Map.entry(LatencySpec.Changes.TABLE, "Each log against the first"),
          Map.entry(LatencySpec.WhatIf.TABLE, "What would shorten the tail, at best"),
          Map.entry(LatencySpec.UnderLoad.TABLE, "Under load, by simulation"),
          Map.entry(LatencySpec.Staleness.TABLE, "Stale reads"));

  private LatencySection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(LatencySpec.ANALYSIS)) {
      Row.group(findings.rows(Percentiles.TAIL), row -> row.text(Percentiles.MEASURE))
          .forEach(
              (measure, rows) ->
                  blocks.add(
                      new Block.Figure(
                          Scope.ALWAYS,
                          tail(
                              findings,
                              measure.equals("latency") ? "latency" : "time to first token",
                              rows))));
      for (Map.Entry<TableSpec<?>, String> grid : GRIDS) {
        blocks.addAll(
            ReportData.grids(findings, grid.getKey(), row -> Scope.ALWAYS, grid.getValue(), true));
      }
    }
    return new Section("Request latency", "", blocks);
  }

  private static Chart tail(Findings findings, String measure, List<Row> rows) {
    Plot plot = new Plot(360);
    List<String> logs =
        findings.main().rows().stream().map(LatencySection::log).distinct().toList();
    Row.group(rows, LatencySection::log)
        .forEach((log, own) -> curve(plot, log, own, Palette.series(logs.indexOf(log))));
    List<String> ticks = List.of("p50", "p90", "p99", "p99.9", "p99.99", "p99.999", "p99.9999");
    plot.axis("x", "percentile", Unit.NONE)
        .set("type", "log")
        .set("tickvals", List.of(2, 10, 100, 1_000, 10_000, 100_000, 1_000_000))
        .set("ticktext", ticks);
    // The column has no unit if the log states none.
    Unit unit =
        rows.get(0).table().columns().contains(Percentiles.VALUE) ? Unit.SECONDS : Unit.NONE;
    plot.logAxis("y", measure, unit, ReportData.column(rows, Percentiles.VALUE).summaryStatistics())
        .set("exponentformat", "none");
    return plot.chart(
        "The tail of " + measure,
        "The band is the 95% interval; it ends where there are too few requests to bound a percentile.",
        rows);
  }

  private static void curve(Plot plot, String log, List<Row> rows, String colour) {
    Column<?> value =
        rows.get(0).table().columns().stream()
            .filter(column -> column.name().equals(Percentiles.VALUE.name()))
            .findFirst()
            .orElseThrow();
    plot.line(log, rows)
        .x(LatencySection::oneIn)
        .y(Percentiles.VALUE)
        .band(
            "",
            row -> row.number(Percentiles.LOW) > 0 ? row.number(Percentiles.LOW) : Double.NaN,
            row -> row.number(Percentiles.HIGH))
        .dots("circle", 4)
        .colour(colour)
        .hover(
            row ->
                List.of(
                    log,
                    "1 in %s takes over %s"
                        .formatted(NumberText.digits(oneIn(row), 3), plot.shown(row, value))));
  }

  private static String log(Row row) {
    return row.table().has(LatencySpec.LogColumn.LOG) ? row.text(LatencySpec.LogColumn.LOG) : "";
  }

  private static double oneIn(Row row) {
    return 100 / (100 - row.number(Percentiles.PERCENTILE));
  }
}
