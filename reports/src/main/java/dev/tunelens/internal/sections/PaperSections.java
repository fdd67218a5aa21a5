package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.paper.Discrepancy;
import dev.tunelens.internal.analyses.paper.PaperFigure;
import dev.tunelens.internal.analyses.paper.PaperSpec;
import dev.tunelens.internal.analyses.paper.PaperSpec.BoxPlots;
import dev.tunelens.internal.analyses.paper.PaperSpec.ClaimTests;
import dev.tunelens.internal.analyses.paper.PaperSpec.PaperCells;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.analyses.strategies.Strategy;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/** The paper's figures, in its order and with its names. */
final class PaperSections {

  private PaperSections() {}

  static Section claims(ReportData data) {
    return section(
        data,
        "Claims",
        "Only differences beyond noise count for a claim. It is supported if it holds in two thirds of the cases that can test it, and partly supported from one fifth.",
        (findings, blocks) ->
            table(
                blocks,
                "The six claims, with their sources and counts",
                findings,
                findings.rows(ClaimTests.TABLE)));
  }

  static Section boxes(ReportData data) {
    return section(
        data, "Figures 1 to 5", "", (findings, blocks) -> figures(blocks, findings, false));
  }

  static Section heatMaps(ReportData data) {
    return section(
        data,
        "Figures 6 and 7",
        "Impact classes as the paper defines them, with the runs of id 0 alone as the baseline. Whether a cell is more than noise is tested on all runs. "
            + Discrepancy.rules(),
        (findings, blocks) -> {
          List<Row> cells = findings.rows(PaperCells.TABLE);
          figures(blocks, findings, true);
          table(
              blocks,
              "Cells that differ from the published ones",
              findings,
              cells.stream().filter(row -> row.is(PaperCells.AGREES, false)).toList());
          table(blocks, "Every cell", findings, cells);
          table(
              blocks,
              "Where quality moved because the test set did",
              findings,
              findings.rows(PaperSpec.CONFOUNDED_IMPACTS));
        });
  }

  static Section strategies(ReportData data) {
    return section(
        data,
        "Tuning strategies",
        "",
        (findings, blocks) -> {
          List<Row> tuned =
              findings.rows(Gains.TABLE).stream()
                  .filter(row -> !row.is(Gains.STRATEGY, Strategy.BASELINE))
                  .toList();
          for (List<Row> rows : Row.group(tuned, Row::metric).values()) {
            blocks.add(
                new Block.Figure(Scope.ALWAYS, GainCharts.acrossGroups(data, findings, rows)));
          }
          table(
              blocks,
              "Joint tuning against the better single layer",
              findings,
              findings.rows(JointGain.TABLE));
          table(blocks, "Each layer's impact", findings, findings.rows(ByLayer.TABLE));
        });
  }

  private static Section section(
      ReportData data, String title, String introduction, BiConsumer<Findings, List<Block>> fill) {
    List<Block> blocks = new ArrayList<>();
    data.of(PaperSpec.ANALYSIS).forEach(findings -> fill.accept(findings, blocks));
    return new Section(title, introduction, blocks);
  }

  private static void table(List<Block> blocks, String title, Findings findings, List<Row> rows) {
    if (!rows.isEmpty()) {
      blocks.add(new Block.Grid(Scope.ALWAYS, title, findings, rows, false));
    }
  }

  /** The heat maps or the box plots, with the reason in place of any that is missing. */
  private static void figures(List<Block> blocks, Findings findings, boolean heatMaps) {
    for (PaperFigure figure : PaperFigure.values()) {
      if (figure.isHeatMap() != heatMaps) {
        continue;
      }
      List<Row> rows = figure.rows(findings);
      if (!rows.isEmpty()) {
        List<Chart> charts =
            heatMaps ? PaperHeatMaps.of(figure, rows) : List.of(boxes(figure, rows));
        charts.forEach(chart -> blocks.add(new Block.Figure(Scope.ALWAYS, chart)));
      } else if (findings.notes().contains(figure.missing())) {
        blocks.add(new Block.Prose(Scope.ALWAYS, figure.missing().message()));
      }
    }
  }

  private static Chart boxes(PaperFigure figure, List<Row> rows) {
    List<List<Row>> panels = List.copyOf(Row.group(rows, row -> row.text(BoxPlots.PANEL)).values());
    List<String> libraries =
        rows.stream()
            .map(row -> row.text(BoxPlots.LIBRARY))
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList();
    Plot plot =
        new Plot(0)
            .separatePanels(panels.size(), figure.compareTo(PaperFigure.TRAINING) < 0 ? 270 : 480);
    for (int i = 0; i < panels.size(); i++) {
      List<Row> panel =
          panels.get(i).stream()
              .sorted(Comparator.comparingInt(row -> libraries.indexOf(row.text(BoxPlots.LIBRARY))))
              .toList();
      String id = Plot.panel(i);
      Row.group(panel, row -> row.text(BoxPlots.LIBRARY))
          .forEach(
              (library, own) ->
                  plot.boxes(library, own)
                      .x(panel::indexOf)
                      .on("x" + id, "y" + id)
                      .colour(Palette.series(libraries.indexOf(library)))
                      .width(0.6));
      String[] names = panel.get(0).text(BoxPlots.PANEL).split(", by ", 2);
      plot.categories(
              "x" + id,
              panel.stream()
                  .map(
                      row ->
                          row.text(
                              row.get(BoxPlots.CATEGORY) == null
                                  ? BoxPlots.LIBRARY
                                  : BoxPlots.CATEGORY))
                  .toList())
          .set("title.text", names.length > 1 ? names[1] : "");
      plot.axis("y" + id, names[0], panel.get(0).unit(), DistributionSection.extremes(panel));
    }
    return plot.chart(figure.title(), DistributionSection.BOXES, rows);
  }
}
