package dev.tunelens.internal.stats;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The ratio of two means, less one, with its interval.
 *
 * @param noise the variance of after − before, or of their logarithms; it has no degrees of freedom
 *     when there is nothing to estimate noise from
 */
public record Change(double before, double after, boolean logarithmic, ModeratedVariance noise) {
  public static Change untested(double before, double after) {
    return new Change(before, after, false, ModeratedVariance.UNKNOWN);
  }

  /** The change of the mean over some strata, by the delta method and Satterthwaite's formula. */
  public static Change ofMean(List<Change> strata) {
    if (strata.size() == 1) {
      return strata.get(0);
    }
    double before = Descriptive.mean(strata.stream().mapToDouble(Change::before).toArray());
    double after = Descriptive.mean(strata.stream().mapToDouble(Change::after).toArray());
    boolean logarithmic = strata.stream().allMatch(Change::logarithmic);
    double unit = logarithmic ? before / 2 + after / 2 : 1;
    if (strata.stream().noneMatch(Change::tested)) {
      // With no repeats, the strata's own changes are paired observations.
      double[] gaps =
          strata.stream()
              .mapToDouble(
                  s -> logarithmic ? s.after / after - s.before / before : s.after - s.before)
              .toArray();
      return new Change(
          before,
          after,
          logarithmic,
          new ModeratedVariance(Descriptive.variance(gaps) / (gaps.length - 1), gaps.length - 1));
    }
    double[] parts =
        strata.stream()
            .mapToDouble(
                s ->
                    s.noise.variance()
                        * Math.pow(
                            (s.logarithmic ? s.before / 2 + s.after / 2 : 1) / unit / strata.size(),
                            2))
            .toArray();
    double variance = DoubleStream.of(parts).sum();
    double spread =
        IntStream.range(0, parts.length)
            .mapToDouble(i -> Math.pow(parts[i] / variance, 2) / strata.get(i).noise.df())
            .sum();
    return new Change(
        before, after, logarithmic, new ModeratedVariance(variance, variance > 0 ? 1 / spread : 1));
  }

  /** (after − before) / |before|; infinite for a change from 0. */
  public double relative() {
    return step() == 0 ? 0 : step() / Math.abs(before);
  }

  private double step() {
    return Descriptive.relativeRange(new double[] {before, after}) < Noise.ROUNDING
        ? 0
        : after - before;
  }

  /** Whether there was anything to estimate noise from. */
  public boolean tested() {
    return noise.df() > 0;
  }

  /** Bounds on after − before. */
  public Interval difference(double confidence) {
    if (!tested()) {
      return Interval.NONE;
    }
    double margin =
        PValues.criticalT(confidence, Math.max(1, Math.floor(noise.df() + Noise.ROUNDING)))
            * Math.sqrt(noise.variance());
    return logarithmic
        ? new Interval(step() + after * Math.expm1(-margin), step() + after * Math.expm1(margin))
        : new Interval(step() - margin, step() + margin);
  }

  /** Bounds on {@link #relative}. */
  public Interval interval(double confidence) {
    Interval difference = difference(confidence);
    return new Interval(difference.low() / Math.abs(before), difference.high() / Math.abs(before));
  }

  /** Whether the interval leaves out "no change". */
  public boolean real(double confidence) {
    return difference(confidence).excludesZero();
  }
}
