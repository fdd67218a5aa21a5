package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.RandomSearch;
import java.util.ArrayList;
import java.util.List;

/** What a random search within a strategy's reach can expect after so many trials. */
record Budget(
    StrategyComparison comparison,
    Strategy strategy,
    int trials,
    double seconds,
    double expectedBest) {
  double expectedGain() {
    return comparison.improvement(
        expectedBest, comparison.means().mean(comparison.space().baseline()));
  }

  /** Growing budgets for each strategy of one step; none if the baseline is not eligible. */
  static List<Budget> of(StrategyComparison comparison) {
    LayerSpace space = comparison.space();

    double floor = comparison.merit(space.baseline());
    if (Double.isNaN(floor)) {
      return List.of();
    }
    List<Budget> budgets = new ArrayList<>();
    for (Strategy strategy :
        space.strategies().stream().filter(Strategy.ONE_STEP::contains).toList()) {
      List<Integer> reach = comparison.search(strategy).tried();
      // A trial that is worse than the baseline, or not eligible, leaves the baseline in place.
      double[] bestFirst =
          reach.stream()
              .mapToDouble(i -> comparison.merit(i) > floor ? -comparison.merit(i) : -floor)
              .sorted()
              .map(v -> -v)
              .toArray();
      double perTrial =
          Descriptive.mean(
              reach.stream()
                  .mapToDouble(i -> comparison.seconds(List.of(i)) / comparison.means().runs(i))
                  .filter(Double::isFinite)
                  .toArray());
      for (int k = 1;
          k <= reach.size();
          k = k == reach.size() ? k + 1 : Math.min(reach.size(), k + 1 + k / 6)) {
        double expected = comparison.better().merit(RandomSearch.expectedBest(bestFirst, k));
        budgets.add(new Budget(comparison, strategy, k, k * perTrial, expected));
      }
    }
    return budgets;
  }
}
