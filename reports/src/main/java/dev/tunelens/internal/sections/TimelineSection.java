package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.report.TimelinesSpec;
import dev.tunelens.internal.analyses.report.TimelinesSpec.ResourceUse;
import dev.tunelens.internal.analyses.report.TimelinesSpec.Unread;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** CPU, memory and network over a run of the baseline and a run of the winner. */
final class TimelineSection {
  private static final Map<String, String> TITLES =
      Map.of("cpu", "CPU in use", "memory", "memory in use", "network", "network, per second");

  private TimelineSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(TimelinesSpec.ANALYSIS)) {
      for (List<Row> rows : Row.group(findings.rows(ResourceUse.TABLE), Row::context).values()) {
        List<Row> used =
            Row.group(rows, row -> row.text(ResourceUse.RESOURCE)).values().stream()
                .filter(own -> own.stream().anyMatch(row -> row.number(ResourceUse.VALUE) != 0))
                .flatMap(List::stream)
                .toList();
        if (!used.isEmpty()) {
          String idle =
              used.size() < rows.size() ? " A resource that stayed at 0 is left out." : "";
          blocks.add(
              new Block.Figure(data.workloadScope(rows.get(0)), chart(findings, used, idle)));
        }
      }
      for (Row row : findings.rows(Unread.TABLE)) {
        blocks.add(
            new Block.Prose(
                data.workloadScope(row),
                "To keep a report of many workloads quick, these samples were not read. To see them, make a report of "
                    + row.text(Unread.FOLDER)
                    + " alone."));
      }
    }
    return new Section("Resources", "", blocks);
  }

  private static Chart chart(Findings findings, List<Row> rows, String remark) {
    List<List<Row>> resources =
        List.copyOf(Row.group(rows, row -> row.text(ResourceUse.RESOURCE)).values());
    Plot plot = new Plot(280).separatePanels(resources.size(), 300);
    for (int i = 0; i < resources.size(); i++) {
      List<Row> own = resources.get(i);
      String panel = Plot.panel(i);
      for (List<Row> line : Row.group(own, TimelineSection::name).values()) {
        Row first = line.get(0);
        plot.line(name(first), line)
            .x(ResourceUse.TIME)
            .y(ResourceUse.VALUE)
            .dots(
                first.is(ResourceUse.PHASE, "inference") ? "circle-open" : "circle",
                line.size() < 10 ? 6 : 0.1)
            .on("x" + panel, "y" + panel)
            .colour(first.is(ResourceUse.CONFIGURATION, "winner") ? Palette.BLUE : Palette.ORANGE)
            .dash(first.is(ResourceUse.PHASE, "inference") ? "dot" : "solid")
            .style(
                "hovertemplate",
                Plot.text(first.text(ResourceUse.RUN))
                    + "<br>%{yaxis.title.text}: %{y}<br>%{xaxis.title.text}: %{x}<extra></extra>");
      }
      plot.axis("x" + panel, "time", Unit.SECONDS);
      plot.axis(
              "y" + panel,
              TITLES.getOrDefault(own.get(0).text(ResourceUse.RESOURCE), ""),
              own.get(0).unit())
          .set("rangemode", "tozero");
    }
    List<String> runs =
        rows.stream()
            .map(
                row -> row.text(ResourceUse.RUN) + " (" + row.text(ResourceUse.CONFIGURATION) + ")")
            .distinct()
            .toList();
    return plot.chart(
        ReportData.titled("Resources over a run", findings, rows.get(0)),
        "The run with the median result: %s. CPU and memory are means over the nodes, and network is their sum.%s"
            .formatted(Words.list(runs, 2), remark),
        rows);
  }

  private static String name(Row row) {
    return (row.text(ResourceUse.CONFIGURATION) + " " + row.text(ResourceUse.PHASE)).strip();
  }
}
