package dev.tunelens.internal.stats.optimizer;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.optimizer.GaussianProcess.Belief;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One outcome of the trials, such as the objective, as a Gaussian process of its warped and
 * standardised values, called scores. Time and memory are bounded, whatever the number of trials.
 */
final class OutcomeModel {
  /** The kernel is fitted on a random sample of so many points. */
  private static final int MOST_FITTED = 160;

  /** The process holds that sample, the lowest points, and their neighbours up to this number. */
  private static final int MOST_HELD = 400;

  private static final int LOWEST = 10;

  private final Scores scores;
  private final GaussianProcess process;
  private final boolean binary;
  private final boolean informed;
  private final double inflation;
  private final int size;
  private final int measured;

  /** The values under one warp: each point's mean, and the variance between repeats. */
  private static final class Scores {
    final Warp warp;
    final double centre;
    final double spread;
    final double[] means;
    final double noise;
    final int noiseDf;
    final List<double[]> values;

    Scores(Warp warp, List<double[]> values) {
      this.warp = warp;
      this.values = values;
      List<double[]> warped =
          values.stream().map(own -> DoubleStream.of(own).map(warp::to).toArray()).toList();
      double[] all = warped.stream().flatMapToDouble(DoubleStream::of).toArray();
      centre = Descriptive.mean(all);
      spread = Math.sqrt(Descriptive.variance(all));
      means =
          warped.stream().mapToDouble(own -> (Descriptive.mean(own) - centre) / spread).toArray();
      noiseDf = all.length - means.length;
      noise =
          warped.stream().mapToDouble(Descriptive::squares).sum()
              / (Math.max(1, noiseDf) * spread * spread);
    }

    double[] means(int[] points) {
      return IntStream.of(points).mapToDouble(i -> means[i]).toArray();
    }

    double[] noise(int[] points) {
      return IntStream.of(points).mapToDouble(i -> noise / values.get(i).length).toArray();
    }

    /** What turns the likelihood of the scores into that of the values, so that warps compare. */
    double logJacobian(int[] points) {
      return IntStream.of(points)
          .mapToDouble(
              i ->
                  Descriptive.mean(
                      DoubleStream.of(values.get(i))
                          .map(value -> Math.log(warp.slope(value)) - Math.log(spread))
                          .toArray()))
          .sum();
    }
  }

  /** Takes each point's features and its values, of which not all are equal. */
  OutcomeModel(int positions, List<double[]> x, List<double[]> values, SplittableRandom random) {
    int[] order = IntStream.range(0, x.size()).toArray();
    Vectors.shuffle(order, random);
    int[] sample = IntStream.of(order).limit(MOST_FITTED).toArray();
    double[][] sampled = select(x, sample);
    double[] all = values.stream().flatMapToDouble(DoubleStream::of).toArray();
    binary = DoubleStream.of(all).distinct().count() == 2;
    // Any warp leaves two values as they were.
    List<Warp> warps = Warp.candidates(all);
    warps = binary ? warps.subList(0, 1) : warps;
    List<Scores> scored = warps.stream().map(warp -> new Scores(warp, values)).toList();
    List<KernelFit> fits =
        Parallel.map(
            scored, own -> KernelFit.of(positions, sampled, own.means(sample), own.noise(sample)));
    double[] misfits = new double[fits.size()];
    Arrays.setAll(misfits, i -> -fits.get(i).logPosterior() - scored.get(i).logJacobian(sample));
    int chosen = ascending(misfits).get(0);
    Scores best = scored.get(chosen);
    Kernel kernel = fits.get(chosen).kernel();
    scores = best;
    int[] held = x.size() <= MOST_HELD ? order : held(x, sample, kernel, best.means);
    process = new GaussianProcess(kernel, select(x, held), best.means(held), best.noise(held));
    size = sample.length;
    double patternless =
        scored.stream()
            .mapToDouble(
                own ->
                    own.logJacobian(sample)
                        - size * (1 + Math.log(Descriptive.variance(own.means(sample)))) / 2)
            .max()
            .orElseThrow();
    // Each parameter fits a little noise. Pure noise clears this bar in under 5% of simulations.
    informed = size >= Acquisition.FEWEST && -misfits[chosen] - patternless > kernel.size() / 2.0;
    measured = held.length;

    // Leaving one point out has a closed form (Rasmussen and Williams, equation 5.12).
    double[] alpha = process.weights();
    double[][] precision = process.precision();
    double standardised = 0;
    for (int i = 0; i < size; i++) {
      standardised += alpha[i] * alpha[i] / precision[i][i];
    }
    // The kernel has seen the points that were left out: Akaike's final prediction error.
    double fitted = kernel.size();
    inflation = Math.max(1, standardised / size) * (size + fitted) / Math.max(2, size - fitted);
  }

  private static double[][] select(List<double[]> x, int[] points) {
    return IntStream.of(points).mapToObj(x::get).toArray(double[][]::new);
  }

  /** Neighbours are taken whatever their values, or a lucky point would have only lucky company. */
  private static int[] held(List<double[]> x, int[] sample, Kernel kernel, double[] means) {
    List<Integer> lowest = ascending(means).subList(0, LOWEST);
    double[] distances =
        x.stream()
            .mapToDouble(
                own ->
                    lowest.stream()
                        .mapToDouble(i -> kernel.distance(own, x.get(i)))
                        .min()
                        .orElse(0))
            .toArray();
    Set<Integer> held = new LinkedHashSet<>(IntStream.of(sample).boxed().toList());
    held.addAll(lowest);
    held.addAll(ascending(distances));
    return held.stream().limit(MOST_HELD).mapToInt(i -> i).toArray();
  }

  /** The indexes of the values, from the least. */
  static List<Integer> ascending(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> values[i]))
        .toList();
  }

  double score(double value) {
    return (scores.warp.to(value) - scores.centre) / scores.spread;
  }

  double value(double score) {
    return scores.warp.from(score * scores.spread + scores.centre);
  }

  Belief at(double[] x) {
    return process.at(x);
  }

  /** As {@link #at}, without what was only assumed. */
  Belief measuredAt(double[] x) {
    return process.at(x, measured);
  }

  /** Pretends that a point is known to have this score. */
  void assume(double[] x, double score) {
    process.add(x, score, process.kernel().nugget());
  }

  /** The variance of one run's score around the smooth function. */
  double scatter() {
    return process.kernel().nugget() + scores.noise;
  }

  /** Whether the outcome has only two values, such as finished and failed. */
  boolean binary() {
    return binary;
  }

  /** Whether there are too few points to say anything about new ones. */
  boolean sparse() {
    return size < Acquisition.FEWEST;
  }

  boolean repeated() {
    return scores.noiseDf > 0;
  }

  /** The variance between the scores of repeats; without repeats, all that is not smooth. */
  double noise() {
    return repeated() ? scores.noise : scatter();
  }

  /** Whether the values depend on the points by more than chance would make it seem. */
  boolean informed() {
    return informed;
  }

  /**
   * The score of one more run. With no evidence of a trend it is like any other, give or take what
   * the model suspects.
   */
  Belief forecast(double[] x) {
    Belief belief = measuredAt(x);
    return informed
        ? new Belief(belief.mean(), inflation * (belief.variance() + scatter()))
        : new Belief(0, 1 + 1.0 / size + belief.mean() * belief.mean() / 2);
  }

  /** The same for a point whose runs have this mean score: what is not noise in it will recur. */
  Belief forecast(double[] x, double mean, int runs) {
    Belief general = forecast(x);
    if (!repeated()) {
      return general;
    }
    double doubt = Math.max(1e-12, general.variance() - scores.noise);
    double weight = doubt / (doubt + scores.noise / runs);
    return new Belief(
        general.mean() + weight * (mean - general.mean()), scores.noise + (1 - weight) * doubt);
  }

  /** A forecast's values. A search goes where the model is most wrong, hence the heavy tails. */
  Interval interval(Belief belief, double confidence) {
    double margin =
        PValues.criticalT(confidence, informed ? Math.max(3, size / 10) : size - 1)
            * Math.sqrt(belief.variance());
    return new Interval(value(belief.mean() - margin), value(belief.mean() + margin));
  }
}
