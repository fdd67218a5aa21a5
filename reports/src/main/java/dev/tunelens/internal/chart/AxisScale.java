package dev.tunelens.internal.chart;

import dev.tunelens.internal.model.Unit;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * How values are drawn along an axis.
 *
 * @param size the multiple of the unit that the axis is in, such as 60 for minutes
 * @param low with {@code high}, the range if intervals run far beyond it, and else NaN
 */
record AxisScale(double size, double low, double high) {
  static final AxisScale PLAIN = new AxisScale(1, Double.NaN, Double.NaN);

  /** An end is far if it lies beyond the points by this many times their size. */
  private static final double FAR = 3;

  /** The room that a far interval gets, as a share of the points' size. */
  private static final double STUB = 0.3;

  private static final double PADDING = 0.05;

  /** Keeps one huge interval from flattening every point. */
  static AxisScale fitted(double size, Unit unit, DoubleStream values, DoubleStream ends) {
    DoubleSummaryStatistics points = values.summaryStatistics();
    double extent =
        Math.max(points.getMax() - points.getMin(), Math.max(points.getMax(), -points.getMin()));
    // An axis of percentages has room for 100%, however small the points are.
    double reach = Math.max(FAR * extent, unit == Unit.FRACTION ? 1 : 0);
    DoubleSummaryStatistics shown = new DoubleSummaryStatistics();
    shown.combine(points);
    boolean far = false;
    for (double end : ends.toArray()) {
      double edge = Math.max(points.getMin(), Math.min(points.getMax(), end));
      boolean beyond = reach > 0 && Math.abs(end - edge) > reach;
      shown.accept(beyond ? edge + Math.signum(end - edge) * STUB * reach / FAR : end);
      far |= beyond;
    }
    double room = far ? PADDING * (shown.getMax() - shown.getMin()) : Double.NaN;
    return new AxisScale(size, shown.getMin() - room, shown.getMax() + room);
  }

  boolean clips() {
    return low < high;
  }

  /** Brings a far end in, but not into view, where its cap would pass for the end. */
  double near(double end) {
    return clips() ? Math.max(2 * low - high, Math.min(2 * high - low, end)) : end;
  }

  List<Double> drawn(DoubleStream values) {
    return values.map(value -> value / size).boxed().toList();
  }
}
