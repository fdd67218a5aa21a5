package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import java.util.DoubleSummaryStatistics;
import java.util.Set;
import java.util.stream.DoubleStream;

/** The values that a metric can take, as far as its unit, its name and its values show. */
public record MetricRange(double least, double largest) {
  private static final Set<String> UNBOUNDED = ColumnName.vocabulary("reward fitness psnr");
  private static final Set<String> RATES = ColumnName.vocabulary("error err rate brier");

  private static final int LEADING = 5;

  public static MetricRange of(Field metric, double[] values) {
    DoubleSummaryStatistics seen = DoubleStream.of(values).summaryStatistics();
    ColumnName name = ColumnName.of(metric.name());
    boolean score =
        metric.better() == Better.HIGH
            ? metric.quality() && !name.hasAny(UNBOUNDED)
            : name.hasAny(RATES) && !name.hasAny(Set.of("squared", "absolute"));
    boolean fraction = metric.unit() == Unit.FRACTION || (score && metric.unit() == Unit.NONE);
    double largest = Double.POSITIVE_INFINITY;
    if (seen.getMax() <= 0
        && metric.better() == Better.HIGH
        && (name.has("neg") || !fraction || Better.ofName(metric.name()) == Better.UNKNOWN)) {
      // A loss whose sign was turned.
      largest = 0;
    } else if (fraction && seen.getMax() <= 100) {
      largest = seen.getMax() <= 1 ? 1 : 100;
    }
    return new MetricRange(seen.getMin() >= 0 ? 0 : Double.NEGATIVE_INFINITY, largest);
  }

  /**
   * The best value that these give ground to expect of another run: as far ahead of their best as
   * that is of the last of the leading tenth, or of the fifth. Towards a limit, that lead is a
   * ratio of distances, so the limit is not reached.
   */
  public double plausibleBest(double[] values, Better better) {
    double[] merits = DoubleStream.of(values).map(better::merit).sorted().distinct().toArray();
    if (merits.length == 0) {
      return Double.NaN;
    }
    double best = merits[merits.length - 1];
    double behind = merits[Math.max(0, merits.length - Math.max(LEADING, merits.length / 10))];
    double limit = better.merit(better == Better.LOW ? least : largest);
    return better.merit(
        Double.isInfinite(limit) || limit == best
            ? Math.min(limit, 2 * best - behind)
            : limit - (limit - best) * (limit - best) / (limit - behind));
  }

  public double clamp(double value) {
    return Math.max(least, Math.min(largest, value));
  }
}
