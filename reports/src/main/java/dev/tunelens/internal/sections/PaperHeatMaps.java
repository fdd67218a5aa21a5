package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.paper.PaperFigure;
import dev.tunelens.internal.analyses.paper.PaperSpec.CellBasis;
import dev.tunelens.internal.analyses.paper.PaperSpec.PaperCells;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.HeatMap;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One of the paper's heat maps as recomputed, and beside it as published. */
final class PaperHeatMaps {

  private static final HeatMap.Kind ABSENT =
      new HeatMap.Kind("not in the input", "#ffffff", Palette.GREY);
  private static final HeatMap.Kind LOW = new HeatMap.Kind("low", "#DEEBF7", Palette.INK);
  private static final List<HeatMap.Kind> KINDS =
      List.of(HeatMap.Kind.HIGH, HeatMap.Kind.MEDIUM, LOW, ABSENT);

  private PaperHeatMaps() {}

  static List<Chart> of(PaperFigure figure, List<Row> rows) {
    boolean compared = rows.stream().anyMatch(row -> row.get(PaperCells.PUBLISHED) != null);
    List<String> key = new ArrayList<>();
    if (compared) {
      key.add("An unmarked cell agrees with the paper, and ≠ differs.");
    }
    if (rows.stream().anyMatch(row -> row.is(PaperCells.BASIS, CellBasis.RECOVERED))) {
      key.add("† marks a workload whose times were recovered from samples.");
    }
    key.add("~ is medium or high, but cannot be told from noise; ! is confounded.");
    Chart recomputed =
        draw(rows, PaperCells.CLASS, PaperHeatMaps::mark)
            .chart(figure.title(), String.join(" ", key), rows);
    if (!compared) {
      return List.of(recomputed);
    }
    Chart published =
        draw(rows, PaperCells.PUBLISHED, row -> row.is(PaperCells.AGREES, false) ? "≠" : "")
            .chart(
                "Figure " + figure.label() + ", published",
                "The classes that Djebrouni et al. show.",
                rows);
    return List.of(recomputed, published);
  }

  private static Plot draw(List<Row> rows, Column<ImpactClass> column, Function<Row, String> mark) {
    Set<String> recovered =
        rows.stream()
            .filter(row -> row.is(PaperCells.BASIS, CellBasis.RECOVERED))
            .map(row -> row.text(PaperCells.WORKLOAD))
            .collect(Collectors.toSet());
    List<HeatMap.Cell> cells = new ArrayList<>();
    for (Row row : rows) {
      String workload = row.text(PaperCells.WORKLOAD);
      String label =
          recovered.contains(workload) && column.equals(PaperCells.CLASS)
              ? workload + " †"
              : workload;
      HeatMap.Kind kind = kind(row.text(column));
      cells.add(
          new HeatMap.Cell(
              label, row.text(PaperCells.PARAMETER), kind, mark.apply(row), hover(row)));
    }
    return new HeatMap(KINDS)
        .plot(
            cells.stream().map(HeatMap.Cell::column).distinct().toList(),
            cells.stream().map(HeatMap.Cell::row).distinct().toList(),
            cells);
  }

  private static HeatMap.Kind kind(String name) {
    return KINDS.stream().filter(kind -> kind.name().equals(name)).findFirst().orElse(ABSENT);
  }

  private static String mark(Row row) {
    String doubt =
        Verdict.CONFOUNDED.of(row)
            ? "!"
            : Verdict.NOISE.of(row) && !row.is(PaperCells.CLASS, ImpactClass.LOW) ? "~" : "";
    return (row.is(PaperCells.AGREES, false) ? "≠" : "") + doubt;
  }

  private static List<String> hover(Row row) {
    return List.of(
        row.text(PaperCells.WORKLOAD) + ", " + row.text(PaperCells.PARAMETER),
        row.get(PaperCells.IMPACT) == null
            ? "not in the input"
            : "impact "
                + row.shown(PaperCells.IMPACT)
                + ": "
                + row.text(PaperCells.CLASS)
                + ", "
                + row.text(Verdict.COLUMN),
        row.get(PaperCells.PUBLISHED) == null ? "" : "published: " + row.text(PaperCells.PUBLISHED),
        row.text(PaperCells.DIFFERENCE),
        row.is(PaperCells.BASIS, CellBasis.RECOVERED) ? "from recovered times" : "");
  }
}
