package dev.tunelens.internal.sections;

import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.findings.Human;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;

/** How each verdict looks, so that noise and confounded results never pass for effects. */
final class VerdictStyle {
  private VerdictStyle() {}

  /** A bar's marker: solid for an effect, and otherwise pale, hatched or dotted. */
  static Node bar(String verdict, String colour) {
    Node marker = new Node().set("line.width", 1).set("line.color", colour).set("color", colour);
    return switch (verdict) {
      case "noise" -> marker.set("color", Palette.PALE).set("line.color", Palette.GREY);
      case "confounded" -> hatched(marker, "/", Palette.RED);
      case "untested" -> hatched(marker, ".", Palette.GREY);
      default -> marker;
    };
  }

  private static Node hatched(Node marker, String shape, String colour) {
    return marker
        .set("color", colour)
        .set("line.color", colour)
        .set("pattern", new Node().set("shape", shape).set("size", 6).set("solidity", 0.35));
  }

  static String line(String verdict) {
    return switch (verdict) {
      case "effect" -> Palette.BLUE;
      case "confounded" -> Palette.RED;
      default -> Palette.GREY;
    };
  }

  /** "45% (40% to 50%)", from a column and its _low and _high. */
  static String withInterval(Row row, String column, Unit unit) {
    String value = Human.number(row.number(column), unit);
    return row.number(column + "_low") < row.number(column + "_high")
        ? value
            + " ("
            + Human.number(row.number(column + "_low"), unit)
            + " to "
            + Human.number(row.number(column + "_high"), unit)
            + ")"
        : value;
  }
}
