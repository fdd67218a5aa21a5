package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.queries.QueriesSpec.PlanRow;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.CellText;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A query's plan as a tree with a line for each operator, shaded by its stage's share of the work.
 */
final class PlanChart {
  private static final int MOST_DRAWN = 150;
  private static final int DEEPEST_INDENT = 12;
  private static final int LINE = 20;

  private PlanChart() {}

  /** Takes the query's rows of {@code plan}, of which there must be some. */
  static Chart of(String title, List<Row> plan) {
    Map<Double, Double> parents = new HashMap<>();
    Map<Double, Double> standsFor = new HashMap<>();
    List<Row> shown = new ArrayList<>();
    for (Row row : plan) {
      double id = row.number(PlanRow.NODE);
      double parent = standsFor.getOrDefault(row.number(PlanRow.PARENT), Double.NaN);
      // Code generation fuses operators, and is none itself.
      boolean hidden = row.is(PlanRow.OPERATOR, "WholeStageCodegen") && plan.size() > 1;
      standsFor.put(id, hidden ? parent : id);
      if (!hidden) {
        parents.put(id, parent);
        shown.add(row);
      }
    }
    List<Row> rows = (shown.isEmpty() ? plan : shown).stream().limit(MOST_DRAWN).toList();
    Map<Double, Long> children =
        parents.values().stream().collect(Collectors.groupingBy(id -> id, Collectors.counting()));
    Map<Double, Integer> lineOf = new HashMap<>();
    List<Integer> indents = new ArrayList<>();
    List<Double> edgeX = new ArrayList<>();
    List<Double> edgeY = new ArrayList<>();
    for (Row row : rows) {
      double parent = parents.getOrDefault(row.number(PlanRow.NODE), Double.NaN);
      Integer above = lineOf.get(parent);
      int line = indents.size();
      int indent =
          above == null
              ? 0
              : Math.min(
                  DEEPEST_INDENT,
                  indents.get(above) + (children.getOrDefault(parent, 0L) > 1 ? 1 : 0));
      if (above != null) {
        double from = indents.get(above);
        edgeX.addAll(List.of(from, from, (double) indent, Double.NaN));
        edgeY.addAll(List.of((double) above, (double) line, (double) line, Double.NaN));
      }
      lineOf.put(row.number(PlanRow.NODE), line);
      indents.add(indent);
    }
    CellText cells = CellText.of(rows);
    Plot plot = new Plot(70 + LINE * rows.size()).wide(640);
    plot.line("", List.of())
        .colour(Palette.GREY)
        .width(1)
        .style("hoverinfo", "skip")
        .through(edgeX, edgeY);
    plot.points("", rows)
        .style(
            "marker.color",
            rows.stream()
                .map(
                    row ->
                        row.number(PlanRow.STAGE_SHARE) > 0 ? row.number(PlanRow.STAGE_SHARE) : 0)
                .toList())
        .dots("square", 14)
        .x(row -> indents.get(rows.indexOf(row)))
        .y(rows::indexOf)
        .labels(
            row -> " " + row.text(PlanRow.OPERATOR) + "  " + String.join(" · ", facts(row, cells)))
        .style("textposition", "middle right")
        .style("marker.line", new Node().set("color", Palette.GREY).set("width", 1))
        .style("marker.cmin", 0)
        .style("marker.cmax", 1)
        .style(
            "marker.colorscale",
            List.of(List.of(0, "#FFFFFF"), List.of(0.3, Palette.ORANGE), List.of(1, "#8A2B00")))
        .hover(
            row ->
                List.of(
                    "Node " + row.text(PlanRow.NODE) + ": " + row.text(PlanRow.OPERATOR),
                    String.join(", ", facts(row, cells)),
                    row.text(PlanRow.TEXT)));
    plot.axis("x", "", Unit.NONE).set("visible", false).set("range", List.of(-0.6, 36));
    plot.axis("y", "", Unit.NONE)
        .set("visible", false)
        .set("range", List.of(rows.size() - 0.4, -0.6));
    return plot.chart(
        title,
        "Data flows upward. The stronger an operator's colour, the larger its stage's share of the query's task time. Spark times only some operators on their own, and sums that over tasks."
            + (shown.size() > MOST_DRAWN
                ? " The first %s of %s operators are drawn."
                    .formatted(MOST_DRAWN, Words.number(shown.size()))
                : ""),
        rows);
  }

  private static List<String> facts(Row row, CellText cells) {
    List<String> facts = new ArrayList<>();
    if (row.number(PlanRow.STAGE_SHARE) >= 0) {
      facts.add("stage %s (%s)".formatted(row.text(PlanRow.STAGE), row.shown(PlanRow.STAGE_SHARE)));
    }
    if (row.number(PlanRow.OWN_TIME) > 0) {
      facts.add(cells.shown(row, PlanRow.OWN_TIME));
    }
    if (row.number(PlanRow.ROWS) >= 0) {
      facts.add(Words.count((long) row.number(PlanRow.ROWS), "row"));
    }
    if (row.get(PlanRow.REUSES) != null) {
      facts.add("reuses node " + row.text(PlanRow.REUSES));
    }
    return facts;
  }
}
