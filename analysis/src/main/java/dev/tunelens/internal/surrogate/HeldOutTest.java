package dev.tunelens.internal.surrogate;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Tails;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
/**
 * Tests whether what a model learned about a feature holds on points that it never saw.
 *
 * <p>At each held-out point the prediction is split in two by redrawing the feature: the part that
 * hangs on the feature's actual value, and the rest. If the feature is idle, the first part is
 * unrelated to the measured value given the second, whatever the model has made of it.
 */
public final class HeldOutTest {
  private static final int MOST_POINTS = 4000;

  private final Domain domain;
  private final long seed;
  private final int draws;
  private final List<Probe> probes = new ArrayList<>();
  private final double[] measured;
  private final double[] predicted;

  HeldOutTest(Domain domain, double[] target, List<int[]> folds, List<Ensemble> models, long seed) {
    this.domain = domain;
    this.seed = seed;
    this.draws = domain.size() < 300 ? 12 : 4;
    SplittableRandom random = new SplittableRandom(seed);
    DoubleStream.Builder values = DoubleStream.builder();
    DoubleStream.Builder predictions = DoubleStream.builder();
    for (int k = 0; k < folds.size(); k++) {
      int[] points = IntStream.of(folds.get(k)).limit(MOST_POINTS / folds.size()).toArray();
      // A fold's own mean is high just where its held-out values are low, so it is left out.
      Probe probe = new Probe(domain, new Ensemble(0, models.get(k).trees()), domain.donors(points, random));
      probes.add(probe);
      IntStream.of(points).forEach(point -> values.add(target[point]));
      DoubleStream.of(probe.values()).forEach(predictions::add);
    }
    this.measured = values.build().toArray();
    this.predicted = predictions.build().toArray();
  }

  /** The p-value of "this feature is idle". */
  public double ofFeature(int feature) {
    return p(
        feature,
        (probe, random) -> {
          Probe.Swap swap = probe.swap(feature);
          return () -> mean(i -> swap.change(redraw(feature, probe, i, random)), -1);
        });
  }

  /** The p-value of "these two features act independently". */
  public double ofPair(int a, int b) {
    return p(
        (a + 1L) * domain.width() + b,
        (probe, random) -> {
          Probe.Swap onlyA = probe.swap(a);
          Probe.Swap onlyB = probe.swap(b);
          Probe.Swap both = probe.swap(a, b);
          return () ->
              mean(
                  i -> {
                    int[] forA = redraw(a, probe, i, random);
                    int[] forB = redraw(b, probe, random.nextInt(draws), random);
                    double[] beyond = both.change(forA, forB);
                    double[] byA = onlyA.change(forA);
                    double[] byB = onlyB.change(forB);
                    Arrays.setAll(beyond, p -> beyond[p] - byA[p] - byB[p]);
                    return beyond;
                  },
                  1);
        });
  }

  /** Estimates the part of a fold's predictions that is under test, afresh at each call. */
  private interface Part {
    Supplier<double[]> of(Probe probe, SplittableRandom random);
  }

  private double p(long salt, Part part) {
    SplittableRandom random = new SplittableRandom(seed * 31 + salt);
    double[] tested = new double[measured.length];
    double[] rest = new double[measured.length];
    int at = 0;
    for (Probe probe : probes) {
      // Two estimates, because the error of one would show in both parts and relate them.
      Supplier<double[]> estimate = part.of(probe, random);
      double[] one = estimate.get();
      double[] other = estimate.get();
      for (int i = 0; i < one.length; i++, at++) {
        tested[at] = one[i];
        rest[at] = predicted[at] - other[i];
      }
    }
    // Each pair of points meets twice, once on either side of a fold, which doubles the variance.
    double t = slopeOverError(without(tested, rest), without(measured, rest)) / Math.sqrt(2);
    return t > 0 ? Tails.ofF(t * t, 1, measured.length - 3) / 2 : 1;
  }

  /** Donors from one of {@link #draws} equal slices of the feature's values. */
  private int[] redraw(int feature, Probe probe, int slice, SplittableRandom random) {
    int[] pool = domain.pool(feature);
    int[] donors = new int[probe.values().length];
    Arrays.setAll(donors, i -> pool[(int) ((slice + random.nextDouble()) / draws * pool.length)]);
    return donors;
  }

  private double[] mean(IntFunction<double[]> draw, double sign) {
    double[] sum = draw.apply(0);
    for (int i = 1; i < draws; i++) {
      double[] next = draw.apply(i);
      Arrays.setAll(sum, p -> sum[p] + next[p]);
    }
    Arrays.setAll(sum, p -> sign * sum[p] / draws);
    return sum;
  }

  /** The residuals of a straight line in x. */
  private static double[] without(double[] y, double[] x) {
    double meanX = Descriptive.mean(x);
    double meanY = Descriptive.mean(y);
    double product = 0;
    for (int i = 0; i < x.length; i++) {
      product += (x[i] - meanX) * (y[i] - meanY);
    }
    double squares = Descriptive.squares(x);
    double slope = squares > 0 ? product / squares : 0;
    return IntStream.range(0, x.length).mapToDouble(i -> y[i] - meanY - slope * (x[i] - meanX)).toArray();
  }

  /** The t of a slope through the origin, by the larger of its usual and its robust error. */
  private static double slopeOverError(double[] x, double[] y) {
    double squares = Descriptive.squares(x);
    double product = IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
    double usual = 0;
    double robust = 0;
    for (int i = 0; i < x.length; i++) {
      double residual = y[i] - product / squares * x[i];
      usual += residual * residual * squares / x.length;
      robust += residual * residual * x[i] * x[i];
    }
    return product / Math.sqrt(Math.max(usual, robust) * x.length / (x.length - 3));
  }
}
