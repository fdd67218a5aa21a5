package dev.tunelens.internal.chart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** The intervals along "x" or "y" of a figure. One huge interval must not flatten every point. */
final class Whiskers {
  /** An end is far if it lies beyond the points by this many times their size. */
  private static final double FAR = 3;

  /** The room that a far whisker gets, as a share of the points' size. */
  private static final double STUB = 0.3;

  private static final double PADDING = 0.05;

  private final String axis;
  private final List<Node> traces;
  private final List<Whisker> all = new ArrayList<>();

  /** One arm of an interval, whose length is an item of an array. The sign is its direction. */
  private record Whisker(double point, int sign, ArrayNode lengths, int index) {
    double end() {
      return point + sign * lengths.get(index).asDouble();
    }
  }

  Whiskers(String axis, List<Node> traces) {
    this.axis = axis;
    this.traces = traces;
    for (Node trace : traces) {
      collect(trace.json(), "array", 1);
      collect(trace.json(), "arrayminus", -1);
    }
  }

  private void collect(JsonNode trace, String arm, int sign) {
    if (trace.path("error_" + axis).path(arm) instanceof ArrayNode lengths) {
      for (int i = 0; i < lengths.size(); i++) {
        if (lengths.get(i).asDouble() > 0) {
          all.add(new Whisker(trace.path(axis).path(i).asDouble(), sign, lengths, i));
        }
      }
    }
  }

  boolean exist() {
    return !all.isEmpty();
  }

  /** Fits the axes to the points if some whiskers run far beyond them, and says whether it did. */
  boolean clip(ObjectNode layout) {
    JsonNode first = layout.path(axis + "axis");
    if (all.isEmpty() || first.path("type").asText().equals("log")) {
      return false;
    }
    DoubleSummaryStatistics points = points();
    double size =
        Math.max(points.getMax() - points.getMin(), Math.max(points.getMax(), -points.getMin()));
    // An axis of percentages has room for 100%, however small the points are.
    double reach = Math.max(FAR * size, first.path("tickformat").asText().endsWith("%") ? 1 : 0);
    DoubleSummaryStatistics shown = new DoubleSummaryStatistics();
    shown.combine(points);
    List<Whisker> far = new ArrayList<>();
    for (Whisker whisker : all) {
      double edge = whisker.sign() > 0 ? points.getMax() : points.getMin();
      if (whisker.sign() * (whisker.end() - edge) > reach) {
        far.add(whisker);
        shown.accept(edge + whisker.sign() * STUB * reach / FAR);
      } else {
        shown.accept(whisker.end());
      }
    }
    if (far.isEmpty() || reach == 0) {
      return false;
    }
    double span = shown.getMax() - shown.getMin();
    // They still end outside the figure, so that no cap passes for the end of the interval.
    far.forEach(
        whisker ->
            whisker
                .lengths()
                .set(
                    whisker.index(),
                    Math.min(2 * span, whisker.lengths().get(whisker.index()).asDouble())));
    for (Map.Entry<String, JsonNode> part : layout.properties()) {
      if (part.getKey().startsWith(axis + "axis") && part.getValue() instanceof ObjectNode own) {
        own.putArray("range")
            .add(shown.getMin() - PADDING * span)
            .add(shown.getMax() + PADDING * span);
      }
    }
    return true;
  }

  /** Everything that is drawn along the axis. Bars start at zero. */
  private DoubleSummaryStatistics points() {
    DoubleSummaryStatistics points = new DoubleSummaryStatistics();
    for (Node trace : traces) {
      for (JsonNode value : trace.json().path(axis)) {
        if (value.isNumber()) {
          points.accept(value.asDouble());
        }
      }
      if (trace.json().path("type").asText().equals("bar")) {
        points.accept(0);
      }
    }
    return points;
  }
}
