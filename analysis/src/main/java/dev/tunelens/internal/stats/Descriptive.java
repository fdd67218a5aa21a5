package dev.tunelens.internal.stats;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Means, variances and quantiles. An empty sample gives NaN.
 *
 * <p>Commons Math's mean, variance and percentile round differently in the last digit, which CSV
 * and JSON output would show.
 */
public final class Descriptive {
  private Descriptive() {}

  public static double mean(double[] values) {
    return StatUtils.sum(values) / values.length;
  }

  /** The sum of squared deviations from the mean. */
  public static double squares(double[] values) {
    double mean = mean(values);
    double sum = 0;
    for (double value : values) {
      sum += (value - mean) * (value - mean);
    }
    return sum;
  }

  /** The variance of the values themselves, with divisor n. */
  public static double variance(double[] values) {
    return squares(values) / values.length;
  }

  public static double median(double[] values) {
    return quantiles(values, 0.5)[0];
  }

  /** Quantiles, interpolated at p(n − 1). */
  public static double[] quantiles(double[] values, double... ps) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return Vectors.map(ps, p -> ofSorted(sorted, p));
  }

  private static double ofSorted(double[] sorted, double p) {
    if (sorted.length == 0) {
      return Double.NaN;
    }
    double position = p * (sorted.length - 1);
    int below = (int) position;
    int above = Math.min(below + 1, sorted.length - 1);
    return sorted[below] + (position - below) * (sorted[above] - sorted[below]);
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
