package dev.tunelens.internal.stats;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arithmetic means of a factor's levels, with intervals on each and on their impact. */
public final class LevelMeans {
  private final double[] means;
  private final boolean logarithmic;
  private final @Nullable Contrasts contrasts;

  /**
   * Estimates the means.
   *
   * @param variances of the cells, or of their logarithms if {@code ofLogarithms}
   * @param shared errors on the same scale, as {@link Blocks#covariance} takes them
   * @param df behind the variances; 0 gives no intervals
   */
  public LevelMeans(
      Blocks blocks,
      double[] cells,
      double[] variances,
      List<double[]> shared,
      boolean ofLogarithms,
      int df) {
    this.means = blocks.means(cells);
    this.logarithmic = ofLogarithms && DoubleStream.of(means).allMatch(mean -> mean > 0);
    // The delta method, there and back: var(y) = y² var(ln y).
    double[] plain =
        IntStream.range(0, cells.length)
            .mapToDouble(c -> variances[c] * (ofLogarithms ? cells[c] * cells[c] : 1))
            .toArray();
    double[][] covariance =
        blocks.covariance(
            plain,
            shared.stream()
                .map(
                    error ->
                        IntStream.range(0, cells.length)
                            .mapToDouble(c -> error[c] * (ofLogarithms ? cells[c] : 1))
                            .toArray())
                .toList());
    for (int i = 0; logarithmic && i < means.length; i++) {
      for (int j = 0; j < means.length; j++) {
        covariance[i][j] /= means[i] * means[j];
      }
    }
    double[] centres = logarithmic ? DoubleStream.of(means).map(Math::log).toArray() : means;
    this.contrasts = df == 0 ? null : new Contrasts(centres, covariance, df);
  }

  public Interval interval(int level, double confidence) {
    if (contrasts == null) {
      return Interval.NONE;
    }
    return Interval.around(means[level], contrasts.margin(level, confidence), logarithmic);
  }

  /** Bounds on (largest − smallest) / largest. On the log scale that is 1 − exp(−range). */
  public Interval impact(double confidence) {
    if (contrasts == null) {
      return Interval.NONE;
    }
    Interval range = contrasts.range(confidence);
    if (logarithmic) {
      return new Interval(-Math.expm1(-range.low()), -Math.expm1(-range.high()));
    }
    int largest =
        IntStream.range(0, means.length)
            .reduce((a, b) -> Math.abs(means[b]) > Math.abs(means[a]) ? b : a)
            .orElseThrow();
    double size = Math.abs(means[largest]);
    double margin = contrasts.margin(largest, confidence);
    // Means of opposite signs give at most 2.
    return new Interval(
        range.low() / (size + margin),
        size > margin ? Math.min(2, range.high() / (size - margin)) : 2);
  }
}
