package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.List;

/**
 * The scale on which a metric is modelled.
 *
 * @param floor values below it are raised to it, after any logarithm
 * @param ceiling values above it are lowered to it
 */
public record Scale(boolean logarithmic, double floor, double ceiling) {
  /** Tukey's "far out": this many interquartile ranges beyond a quartile. */
  private static final double FENCE = 3;

  /** The metric's own scale, and then tamer ones if some values are far out on it. */
  static List<Scale> candidates(double[] values, boolean logarithmic) {
    Scale own = open(logarithmic);
    Scale clipped = clipped(values, logarithmic);
    double[] ends = Descriptive.quantiles(values, 0, 1);
    if (clipped.floor == clipped.ceiling || !(clipped.clips(ends[0]) || clipped.clips(ends[1]))) {
      return List.of(own);
    }
    return !logarithmic && ends[0] > 0 && clipped.clips(ends[1])
        ? List.of(own, open(true), clipped)
        : List.of(own, clipped);
  }

  private static Scale open(boolean logarithmic) {
    return new Scale(logarithmic, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  /** The scale that moves values which are far out to the fences. */
  public static Scale clipped(double[] values, boolean logarithmic) {
    double[] q = Descriptive.quantiles(Vectors.map(values, open(logarithmic)::to), 0.25, 0.75);
    double reach = FENCE * (q[1] - q[0]);
    return new Scale(logarithmic, q[0] - reach, q[1] + reach);
  }

  public boolean isClipped() {
    return Double.isFinite(ceiling);
  }

  public boolean clips(double value) {
    return to(value) != open(logarithmic).to(value);
  }

  public double to(double value) {
    return Math.max(floor, Math.min(ceiling, logarithmic ? Math.log(value) : value));
  }

  public double from(double scaled) {
    return logarithmic ? Math.exp(scaled) : scaled;
  }
}
