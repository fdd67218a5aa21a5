package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Interval;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** The values that a metric can take, judged by those that it took. */
public record PossibleRange(double low, double high) {
  /** A metric keeps its sign, and a score stays below 1 or 100 if it always has. */
  static PossibleRange of(MetricColumn metric, List<Configuration> configurations) {
    DoubleSummaryStatistics seen =
        configurations.stream()
            .flatMapToDouble(c -> DoubleStream.of(c.values(metric)))
            .summaryStatistics();
    Better better = metric.field().better();
    boolean score = Draws.isScore(metric.field()) || metric.field().unit() == Unit.FRACTION;
    return new PossibleRange(
        -limit(-seen.getMin(), score && better == Better.LOW),
        limit(seen.getMax(), score && better == Better.HIGH));
  }

  private static double limit(double largest, boolean bounded) {
    if (largest <= 0) {
      return largest == 0 && bounded ? 1 : -0.0;
    }
    return !bounded || largest > 100 ? Double.POSITIVE_INFINITY : largest <= 1 ? 1 : 100;
  }

  public boolean contains(double value) {
    return value >= low && value <= high;
  }

  /** The part of an interval that is possible. An adjusted mean beyond the range stays inside. */
  public Interval clip(Interval interval, double value) {
    return new Interval(
        Math.max(interval.low(), Math.min(low, value)),
        Math.min(interval.high(), Math.max(high, value)));
  }
}
