package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.compare.CompareSpec.ChangeVerdict;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import java.util.List;
import java.util.function.Function;

/** How each verdict looks, so that noise and confounded results never pass for effects. */
final class VerdictStyle {
  private VerdictStyle() {}

  /** A bar's marker: solid for an effect, and otherwise pale, hatched or dotted. */
  static Node bar(Row row) {
    String colour = row.is(Changes.VERDICT, ChangeVerdict.WORSE) ? Palette.RED : Palette.BLUE;
    Node marker = new Node().set("line.width", 1).set("line.color", colour).set("color", colour);
    if (Verdict.NOISE.of(row)) {
      return marker.set("color", Palette.PALE).set("line.color", Palette.GREY);
    }
    if (Verdict.CONFOUNDED.of(row)) {
      return hatched(marker, "/", Palette.RED);
    }
    return Verdict.UNTESTED.of(row) ? hatched(marker, ".", Palette.GREY) : marker;
  }

  /** A bar for each row, from the top down, of a value and its bounds. */
  static void bars(
      Plot plot,
      List<Row> rows,
      Column<Double> value,
      Column<Double> low,
      Column<Double> high,
      double width,
      Function<Row, List<String>> hover) {
    Row.group(rows, row -> row.text(Verdict.COLUMN))
        .forEach(
            (verdict, own) ->
                plot.horizontalBars(verdict)
                    .set("width", width)
                    .set("marker", bar(own.get(0)))
                    .numbers("x", own, value)
                    .numbers("y", own, rows::indexOf)
                    .intervals("x", own, value, low, high)
                    .hover(own, hover));
  }

  private static Node hatched(Node marker, String shape, String colour) {
    return marker
        .set("color", colour)
        .set("line.color", colour)
        .set("pattern", new Node().set("shape", shape).set("size", 6).set("solidity", 0.35));
  }

  /** "45% (40% to 50%)", from a fraction and its bounds. */
  static String withInterval(
      Row row, Column<Double> value, Column<Double> low, Column<Double> high) {
    String interval = " (" + row.shown(low) + " to " + row.shown(high) + ")";
    return row.shown(value) + (row.number(low) < row.number(high) ? interval : "");
  }
}
