package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.report.CoordinatesSpec;
import dev.tunelens.internal.analyses.report.CoordinatesSpec.Crossings;
import dev.tunelens.internal.analyses.report.CoordinatesSpec.Ticks;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Terminal;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parallel coordinates, from plain lines: plotly's own trace for them needs WebGL. */
final class CoordinatesSection {
  private static final int AXIS_WIDTH = 120;

  private CoordinatesSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(CoordinatesSpec.ANALYSIS)) {
      Iterator<List<Row>> ticks =
          ReportData.byGroupAndMetric(findings.rows(Ticks.TABLE)).iterator();
      blocks.addAll(
          data.figures(
              findings.rows(Crossings.TABLE), rows -> chart(findings, rows, ticks.next())));
    }
    return new Section("Configurations", "", blocks);
  }

  private static Chart chart(Findings findings, List<Row> rows, List<Row> ticks) {
    List<String> axes = List.copyOf(Row.group(rows, row -> row.text(Crossings.AXIS)).keySet());
    Collection<List<Row>> lines = Row.group(rows, row -> row.text(Crossings.LINE)).values();
    String leading = ticks.get(0).get(Ticks.BETTER) == null ? "highest tenth" : "best tenth";
    Plot plot = new Plot(440).wide(60 + AXIS_WIDTH * axes.size());
    plot.line("the rest", List.of())
        .style("line.color", "rgba(140,150,160," + (lines.size() > 100 ? "0.3)" : "0.55)"))
        .width(1);
    plot.line(leading, List.of()).style("line.color", "rgba(0,114,178,0.75)").width(1.5);
    plot.coordinates(
        new Node()
            .set(
                "axes",
                Row.group(rows, row -> row.text(Crossings.AXIS)).values().stream()
                    .map(CoordinatesSection::axis)
                    .toList())
            .set(
                "leading",
                lines.stream().map(line -> line.get(0).is(Crossings.LEADING, true)).toList())
            .set("runs", lines.stream().map(line -> Node.runs(line.get(0))).toList()));
    plot.layout()
        .set(
            "annotations",
            ticks.stream().map(tick -> label(tick, axes.indexOf(tick.text(Ticks.AXIS)))).toList())
        .set("hovermode", "closest");
    plot.categories("x", axes)
        .set("showgrid", true)
        .set("gridcolor", Palette.INK)
        .set("ticktext", axes.stream().map(CoordinatesSection::folded).toList())
        .set("tickangle", 0)
        .set("range", List.of(-0.7, axes.size() - 0.6))
        .set("fixedrange", true);
    plot.axis("y", "", Unit.NONE)
        .set("visible", false)
        .set("range", List.of(-0.04, 1.04))
        .set("fixedrange", true);
    long all = (long) ticks.get(0).number(Ticks.CONFIGURATIONS);
    return plot.chart(
        ReportData.titled(
            "Where the " + leading + " on " + rows.get(0).metric() + " lies",
            findings,
            rows.get(0)),
        "A line is a configuration. The leading parameters come first, and an axis is logarithmic where its values were sampled so."
            + (lines.size() < all
                ? " Drawn are %s of %s, at even steps through their ranking."
                    .formatted(lines.size(), Words.number(all))
                : ""),
        rows);
  }

  /** Where each line crosses one axis. */
  private static Node axis(List<Row> crossings) {
    return new Node()
        .set("name", Terminal.printable(crossings.get(0).text(Crossings.AXIS)))
        .set(
            "texts",
            crossings.stream().map(row -> Terminal.printable(row.text(Crossings.VALUE))).toList())
        .set("values", crossings.stream().map(row -> row.number(Crossings.NUMBER)).toList())
        .set(
            "heights",
            crossings.stream()
                .map(row -> Math.rint(1000 * row.number(Crossings.HEIGHT)) / 1000)
                .toList());
  }

  private static Node label(Row tick, int axis) {
    return new Node()
        .set("x", axis)
        .set("y", tick.number(Ticks.HEIGHT))
        .set("text", Plot.text(ResponseSection.brief(tick.text(Ticks.LABEL))))
        .set("showarrow", false)
        .set("xanchor", "right")
        .set("xshift", -2)
        .set("font.size", 11)
        .set("bgcolor", "rgba(255,255,255,0.8)");
  }

  /** A long name on two lines, so that it fits between its neighbours. */
  private static String folded(String name) {
    String whole = Terminal.shorten(Terminal.printable(name), 34);
    Matcher parts = Pattern.compile("(.{8,17}[._/ ]|.{17})(.{4,})").matcher(whole);
    return whole.length() > 18 && parts.matches()
        ? Plot.text(parts.group(1)) + "<br>" + Plot.text(parts.group(2))
        : Plot.text(whole);
  }
}
