package dev.tunelens.internal.chart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.UnitMultiple;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The axes of a figure that are in seconds, or in core-seconds. They share one multiple. */
final class TimeAxes {
  private static final List<String> BOX = List.of("lowerfence", "q1", "median", "q3", "upperfence");

  private final Unit unit;
  private final List<JsonNode> axes = new ArrayList<>();
  private final List<JsonNode> points = new ArrayList<>();

  /** The arrays of lengths and starts, which are scaled but do not decide the multiple. */
  private final List<JsonNode> others = new ArrayList<>();

  /** Takes the unit of each axis by its id, such as "x" or "y2". */
  TimeAxes(Unit unit, Map<String, Unit> units, List<Node> traces, ObjectNode layout) {
    this.unit = unit;
    units.forEach(
        (id, own) -> {
          if (own == unit) {
            axes.add(layout.path(Plot.axisName(id)));
            traces.forEach(trace -> collect(trace.json(), id));
          }
        });
  }

  private void collect(JsonNode trace, String id) {
    String letter = id.substring(0, 1);
    if (!trace.path(letter + "axis").asText(letter).equals(id)) {
      return;
    }
    points.add(trace.path(letter));
    if (letter.equals("y")) {
      BOX.forEach(part -> points.add(trace.path(part)));
    }
    if (letter.equals(trace.path("orientation").asText().equals("h") ? "x" : "y")) {
      others.add(trace.path("base"));
    }
    others.add(trace.path("error_" + letter).path("array"));
    others.add(trace.path("error_" + letter).path("arrayminus"));
  }

  /**
   * Redraws the axes in the multiple that suits their points, and names it in place of a suffix.
   */
  Optional<UnitMultiple> rescale(String suffix) {
    Optional<UnitMultiple> chosen =
        UnitMultiple.forAxis(
            points.stream().flatMap(JsonNode::valueStream).mapToDouble(JsonNode::asDouble), unit);
    chosen
        .filter(multiple -> multiple.size() != 1)
        .ifPresent(
            multiple -> {
              points.forEach(values -> divide(values, multiple));
              others.forEach(values -> divide(values, multiple));
              for (JsonNode axis : axes) {
                divide(axis.path("range"), multiple);
                if (axis.path("title") instanceof ObjectNode title) {
                  String text = title.path("text").asText();
                  title.put("text", text.replace(suffix, " (" + multiple.name() + ")"));
                }
              }
            });
    return chosen;
  }

  private static void divide(JsonNode values, UnitMultiple multiple) {
    if (values instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        if (array.get(i).isNumber()) {
          array.set(i, Node.number(array.get(i).asDouble() / multiple.size()));
        }
      }
    }
  }
}
