package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Scores strategies on runs that they did not choose by: each chooses on all repeats but one, and
 * is scored on that one, in rotation.
 */
final class HeldOut {
  private final StrategyComparison comparison;
  private final List<double[]> choosing = new ArrayList<>();
  private final List<double[]> scoring = new ArrayList<>();

  HeldOut(StrategyComparison comparison) {
    this.comparison = comparison;
    LayerSpace space = comparison.space();
    double[] repeats =
        IntStream.range(0, space.size()).mapToDouble(comparison.means()::runs).toArray();
    int folds =
        Math.min(comparison.means().runs(space.baseline()), (int) Descriptive.median(repeats));
    for (int fold = 0; folds > 1 && fold < folds; fold++) {
      int held = fold;

      IntPredicate heldOut = repeat -> repeat % folds == held;
      double[] merit = comparison.merit(i -> space.get(i).repeats(heldOut.negate()));
      double[] score = new double[space.size()];
      Arrays.setAll(score, i -> comparison.means().mean(i, space.get(i).repeats(heldOut)));
      Arrays.setAll(merit, i -> Double.isNaN(score[i]) ? Double.NaN : merit[i]);
      choosing.add(merit);
      scoring.add(score);
    }
  }

  /** The improvement of one strategy's held-out score on another's; NaN without repeats. */
  double gain(Strategy strategy, Strategy reference) {
    return comparison.improvement(score(strategy), score(reference));
  }

  private double score(Strategy strategy) {
    double[] scores = new double[choosing.size()];
    for (int fold = 0; fold < scores.length; fold++) {
      int winner = comparison.space().search(strategy, choosing.get(fold)).winner();
      scores[fold] = winner == Candidates.NONE ? Double.NaN : scoring.get(fold)[winner];
    }
    return Descriptive.mean(scores);
  }
}
