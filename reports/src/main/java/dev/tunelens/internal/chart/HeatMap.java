package dev.tunelens.internal.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A grid of cells, each of a named kind with its own colour and mark. */
public final class HeatMap {
  private final List<Kind> kinds;

  /** A kind of cell: its entry in the legend, its colour, and the colour of text on it. */
  public record Kind(String name, String fill, String ink) {
    public static final Kind HIGH = new Kind("high", "#08519C", "#ffffff");
    public static final Kind MEDIUM = new Kind("medium", "#6BAED6", Palette.INK);
    public static final Kind LOW = new Kind("low", "#C6DBEF", Palette.INK);
    public static final Kind NOISE = new Kind("· noise", "#F1F2F4", Palette.GREY);
    public static final Kind CONFOUNDED = new Kind("! confounded", "#F5B971", Palette.INK);
    public static final Kind UNTESTED = new Kind("? untested", "#CDD1D6", Palette.INK);

    /** The same colours, under another entry in the legend. */
    public Kind named(String other) {
      return new Kind(other, fill, ink);
    }
  }

  /** What one cell shows. */
  public record Cell(String column, String row, Kind kind, String mark, List<String> hover) {}

  public HeatMap(List<Kind> kinds) {
    this.kinds = kinds;
  }

  /** A fraction in whole percent, short enough for a cell. */
  public static String percent(double fraction) {
    double percent = 100 * fraction;
    return percent < 1 ? "<1" : Long.toString(Math.round(percent));
  }

  public Plot plot(List<String> columns, List<String> rows, List<Cell> cells) {
    int longest = columns.stream().mapToInt(String::length).max().orElse(0);
    boolean slanted = columns.size() > 6 || longest > 14;
    Plot plot = new Plot(80 + (slanted ? 5 * Math.min(longest, 34) : 0) + 26 * rows.size());
    List<List<@Nullable Object>> z = grid(columns, rows);
    List<List<@Nullable Object>> hover = grid(columns, rows);
    for (Cell cell : cells) {
      z.get(rows.indexOf(cell.row()))
          .set(columns.indexOf(cell.column()), kinds.indexOf(cell.kind()));
      hover
          .get(rows.indexOf(cell.row()))
          .set(columns.indexOf(cell.column()), Plot.lines(cell.hover()));
    }
    List<List<Object>> scale = new ArrayList<>();
    for (int i = 0; i < kinds.size(); i++) {
      scale.add(List.of((double) i / kinds.size(), kinds.get(i).fill()));
      scale.add(List.of((i + 1.0) / kinds.size(), kinds.get(i).fill()));
    }
    plot.mark("heatmap", "", List.of())
        .style("z", z)
        .style("zmin", -0.5)
        .style("zmax", kinds.size() - 0.5)
        .style("colorscale", scale)
        .style("showscale", false)
        .style("xgap", 2)
        .style("ygap", 2)
        .style("hoverongaps", false)
        .style("hoverinfo", "text")
        .style("hovertext", hover);
    plot.mark("scatter", "", List.of())
        .mode("text")
        .style("hoverinfo", "skip")
        .style("x", cells.stream().map(cell -> columns.indexOf(cell.column())).toList())
        .style("y", cells.stream().map(cell -> rows.indexOf(cell.row())).toList())
        .style("text", cells.stream().map(cell -> Plot.text(cell.mark())).toList())
        .style(
            "textfont.size",
            cells.stream().map(cell -> cell.mark().matches(".*\\d.*") ? 10.5 : 14.0).toList())
        .style("textfont.color", cells.stream().map(cell -> cell.kind().ink()).toList());
    for (Kind kind : kinds) {
      if (cells.stream().anyMatch(cell -> cell.kind().equals(kind))) {
        // A point outside the axes' ranges, for its entry in the legend.
        plot.points(kind.name(), List.of())
            .through(List.of(-9.0), List.of(-9.0))
            .dots("square", 13)
            .colour(kind.fill())
            .style("marker.line.width", 1)
            .style("marker.line.color", Palette.GREY);
      }
    }
    plot.categories("x", columns)
        .set("tickangle", slanted ? -50 : "auto")
        .set("fixedrange", true)
        .set("showline", false);
    plot.categories("y", rows).set("fixedrange", true).set("showline", false);
    plot.layout().set("legend.itemclick", false).set("legend.itemdoubleclick", false);
    return columns.size() > 6 ? plot.wide(240 + 26 * columns.size()) : plot;
  }

  private static List<List<@Nullable Object>> grid(List<String> columns, List<String> rows) {
    return rows.stream()
        .<List<@Nullable Object>>map(row -> Arrays.asList(new Object[columns.size()]))
        .toList();
  }
}
