package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.stats.Vectors;
import java.util.List;
import java.util.stream.IntStream;

/** Boosted trees for each fold, as many as lower the error on the held-out points. */
final class Boosting {
  private static final int MOST_ROUNDS = 400;
  private static final int ROUNDS_PER_STEP = 20;
  private static final int DEPTH = 4;

  /** Boosting stops once a step takes less than this part off the held-out error. */
  private static final double LEAST_PROGRESS = 0.005;

  private Boosting() {}

  static Model.Family fit(Domain domain, double[] target, Folds folds, long seed) {
    List<Integer> each = IntStream.range(0, folds.count()).boxed().toList();
    List<Booster> boosters =
        each.stream()
            .map(k -> new Booster(domain, target, folds.others(k), DEPTH, seed + k))
            .toList();
    double least = each.stream().mapToDouble(k -> boosters.get(k).error(folds.get(k))).sum();
    int best = 0;
    double before = Double.POSITIVE_INFINITY;
    for (int done = 0;
        done < MOST_ROUNDS && least < before * (1 - LEAST_PROGRESS);
        done += ROUNDS_PER_STEP) {
      before = least;
      double[] errors = new double[ROUNDS_PER_STEP];
      Parallel.map(each, k -> step(boosters.get(k), folds.get(k)))
          .forEach(fold -> Vectors.add(errors, 1, fold));
      for (int round = 0; round < ROUNDS_PER_STEP; round++) {
        if (errors[round] < least) {
          least = errors[round];
          best = done + round + 1;
        }
      }
    }
    int rounds = best;
    return new Model.Family(
        boosters.stream().<Model>map(booster -> booster.ensemble(rounds)).toList(),
        () -> {
          Booster booster =
              new Booster(
                  domain, target, IntStream.range(0, target.length).toArray(), DEPTH, seed - 1);
          IntStream.range(0, rounds).forEach(round -> booster.grow());
          return booster.ensemble(rounds);
        },
        1);
  }

  private static double[] step(Booster booster, int[] heldOut) {
    double[] errors = new double[ROUNDS_PER_STEP];
    for (int round = 0; round < errors.length; round++) {
      booster.grow();
      errors[round] = booster.error(heldOut);
    }
    return errors;
  }
}
