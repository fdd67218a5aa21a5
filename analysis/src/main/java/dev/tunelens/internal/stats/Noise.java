package dev.tunelens.internal.stats;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The run-to-run variance of a metric, pooled over all repeated configurations.
 *
 * @param logarithmic whether the variance is that of the natural logarithm
 * @param df its degrees of freedom; 0 when nothing was repeated
 * @param identical whether repeats agree to rounding error, which leaves nothing to test against
 */
public record Noise(boolean logarithmic, double variance, int df, boolean identical) {
  /** Relative differences below this are rounding error. */
  public static final double ROUNDING = 1e-9;

  /**
   * Pools the repeats.
   *
   * @param repeats the values of each configuration
   * @param multiplicative whether to work on the log scale, which needs positive values
   */
  public static Noise pooled(List<double[]> repeats, boolean multiplicative) {
    boolean log =
        multiplicative && repeats.stream().flatMapToDouble(DoubleStream::of).allMatch(v -> v > 0);
    double squares = 0;
    int df = 0;
    boolean identical = true;
    for (double[] values : repeats) {
      if (values.length > 1) {
        squares += Descriptive.squares(log ? Vectors.map(values, Math::log) : values);
        df += values.length - 1;
        identical &= Descriptive.relativeRange(values) < ROUNDING;
      }
    }
    return new Noise(
        log, df == 0 ? Double.NaN : identical ? 0 : squares / df, df, df > 0 && identical);
  }

  public boolean known() {
    return df > 0;
  }

  /** The value on the scale of {@link #variance}. */
  public double scaled(double value) {
    return logarithmic ? Math.log(value) : value;
  }

  /** The standard deviation of one run relative to its size. */
  public double relative(double mean) {
    return Math.sqrt(variance) / (logarithmic ? 1 : Math.abs(mean));
  }

  /** A value, moved by so much on this scale. */
  public double moved(double value, double shift) {
    return logarithmic ? value * Math.exp(shift) : value + shift;
  }
}
