package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.compare.CompareSpec.ChangeVerdict;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.chart.Mark;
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

  /** Makes bars solid for an effect, and otherwise pale, hatched or dotted. */
  static Mark styled(Mark bars, Row row) {
    boolean warns = row.is(Changes.VERDICT, ChangeVerdict.WORSE) || Verdict.CONFOUNDED.of(row);
    boolean grey = Verdict.NOISE.of(row) || Verdict.UNTESTED.of(row);
    return styled(bars, row, warns ? Palette.RED : grey ? Palette.GREY : Palette.BLUE);
  }

  static Mark styled(Mark bars, Row row, String colour) {
    bars.colour(Verdict.NOISE.of(row) ? Palette.PALE : colour)
        .style("marker.line", new Node().set("color", colour).set("width", 1.2));
    String shape = Verdict.CONFOUNDED.of(row) ? "/" : Verdict.UNTESTED.of(row) ? "." : "";
    return shape.isEmpty()
        ? bars
        : bars.style(
            "marker.pattern", new Node().set("shape", shape).set("size", 6).set("solidity", 0.35));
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
                styled(plot.bars(verdict, own), own.get(0))
                    .x(value)
                    .y(rows::indexOf)
                    .width(width)
                    .whiskers("x", low, high)
                    .hover(hover));
  }

  /** "45% (40% to 50%)", from a fraction and its bounds. */
  static String withInterval(
      Row row, Column<Double> value, Column<Double> low, Column<Double> high) {
    String interval = " (" + row.shown(low) + " to " + row.shown(high) + ")";
    return row.shown(value) + (row.number(low) < row.number(high) ? interval : "");
  }
}
