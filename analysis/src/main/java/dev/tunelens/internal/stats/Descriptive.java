package dev.tunelens.internal.stats;

import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** Means, variances and quantiles, from Commons Math. An empty sample gives NaN. */
public final class Descriptive {
  private Descriptive() {}

  public static double mean(double[] values) {
    return StatUtils.mean(values);
  }

  /** The sum of squared deviations from the mean. */
  public static double squares(double[] values) {
    return values.length == 0 ? 0 : variance(values) * values.length;
  }

  /** The variance of the values themselves, with divisor n. */
  public static double variance(double[] values) {
    return StatUtils.populationVariance(values);
  }

  public static double median(double[] values) {
    return quantiles(values, 0.5)[0];
  }

  /** Quantiles, interpolated at p(n − 1). */
  public static double[] quantiles(double[] values, double... ps) {
    Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
    percentile.setData(values);
    return Vectors.map(ps, p -> p == 0 ? StatUtils.min(values) : percentile.evaluate(100 * p));
  }

  /** (largest − smallest) / the largest absolute value: the impact of Djebrouni et al. (2023). */
  public static double relativeRange(double[] values) {
    double max = values.length == 0 ? Double.NaN : values[0];
    double min = max;
    for (double value : values) {
      max = Math.max(max, value);
      min = Math.min(min, value);
    }
    return max == min ? 0 : (max - min) / Math.max(Math.abs(max), Math.abs(min));
  }
}
