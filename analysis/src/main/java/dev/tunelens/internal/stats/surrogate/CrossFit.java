package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One model for each fold, trained on the others, with depth and size chosen by their error. */
public final class CrossFit {
  private static final int MOST_ROUNDS = 400;
  private static final int ROUNDS_PER_STEP = 20;

  /** Boosting stops once a step takes less than this part off the held-out error. */
  private static final double LEAST_PROGRESS = 0.005;

  /** Folds are as few as leave each model this many points, since each costs a fit. */
  private static final int ENOUGH_TO_TRAIN = 4000;

  private final Domain domain;
  private final double[] target;
  private final int depth;
  private final long seed;
  private final List<int[]> folds;
  private final List<Ensemble> models;
  private final double error;

  private CrossFit(Domain domain, double[] target, List<int[]> folds, int depth, long seed) {
    this.domain = domain;
    this.target = target;
    this.depth = depth;
    this.seed = seed;
    this.folds = folds;
    List<Integer> each = IntStream.range(0, folds.size()).boxed().toList();
    List<Booster> boosters =
        each.stream().map(k -> new Booster(domain, target, others(k), depth, seed + k)).toList();
    double least = each.stream().mapToDouble(k -> boosters.get(k).error(folds.get(k))).sum();
    int best = 0;
    double before = Double.POSITIVE_INFINITY;
    for (int done = 0;
        done < MOST_ROUNDS && least < before * (1 - LEAST_PROGRESS);
        done += ROUNDS_PER_STEP) {
      before = least;
      List<double[]> errors = Parallel.map(each, k -> step(boosters.get(k), folds.get(k)));
      for (int round = 0; round < ROUNDS_PER_STEP; round++) {
        double sum = 0;
        for (double[] fold : errors) {
          sum += fold[round];
        }
        if (sum < least) {
          least = sum;
          best = done + round + 1;
        }
      }
    }
    int rounds = best;
    this.error = least;
    this.models = boosters.stream().map(booster -> booster.ensemble(rounds)).toList();
  }

  /** Fits a value for each of the domain's points. */
  public static CrossFit of(Domain domain, double[] target, long seed) {
    int n = domain.size();
    int[] order = IntStream.range(0, n).toArray();
    Vectors.shuffle(order, new SplittableRandom(seed));
    int count = foldCount(n);
    List<int[]> folds =
        IntStream.range(0, count)
            .mapToObj(k -> Arrays.copyOfRange(order, k * n / count, (k + 1) * n / count))
            .toList();
    return IntStream.of(n < 200 ? new int[] {1, 3} : n < 600 ? new int[] {2, 4} : new int[] {4})
        .mapToObj(depth -> new CrossFit(domain, target, folds, depth, seed))
        .min(Comparator.comparingDouble(fit -> fit.error))
        .orElseThrow();
  }

  private static int foldCount(int points) {
    int count = Math.min(points, points < 200 ? 10 : 5);
    while (count > 2 && points - points / (count - 1) >= ENOUGH_TO_TRAIN) {
      count--;
    }
    return count;
  }

  private int[] others(int fold) {
    return IntStream.range(0, folds.size())
        .filter(k -> k != fold)
        .flatMap(k -> IntStream.of(folds.get(k)))
        .toArray();
  }

  private static double[] step(Booster booster, int[] heldOut) {
    double[] errors = new double[ROUNDS_PER_STEP];
    for (int round = 0; round < errors.length; round++) {
      booster.grow();
      errors[round] = booster.error(heldOut);
    }
    return errors;
  }

  /** The cross-validated R²; 0 when the trees do not beat the mean. */
  public double explained() {
    double squares = Descriptive.squares(target);
    return error < squares && Descriptive.relativeRange(target) >= Noise.ROUNDING
        ? 1 - error / squares
        : 0;
  }

  /** What each point's value has beyond the prediction of a model that never saw it. */
  public double[] residuals() {
    if (explained() == 0) {
      double mean = Descriptive.mean(target);
      return Vectors.map(target, value -> value - mean);
    }
    double[] residuals = target.clone();
    SplittableRandom random = new SplittableRandom(seed);
    for (int k = 0; k < folds.size(); k++) {
      int[] fold = folds.get(k);
      double[] predicted = new Probe(domain, models.get(k), domain.donors(fold, random)).values();
      for (int i = 0; i < fold.length; i++) {
        residuals[fold[i]] -= predicted[i];
      }
    }
    return residuals;
  }

  /** The same kind of model, trained on every point; just their mean if there is no signal. */
  public Surrogate refit() {
    int rounds = explained() > 0 ? models.get(0).trees().size() : 0;
    Booster booster =
        new Booster(domain, target, IntStream.range(0, target.length).toArray(), depth, seed - 1);
    for (int round = 0; round < rounds; round++) {
      booster.grow();
    }
    return new Surrogate(domain, booster.ensemble(rounds), seed);
  }

  /** The tests of what these models learned. */
  public HeldOutTest test() {
    return new HeldOutTest(domain, target, folds, models, seed);
  }
}
