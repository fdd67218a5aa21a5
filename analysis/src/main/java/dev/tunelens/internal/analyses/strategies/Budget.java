package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Budgets;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.RandomSearch;
import java.util.List;

/** What a random search within each strategy's reach can expect after so many trials. */
final class Budget {

  private Budget() {}

  static void add(TableBuilder<?> table, Group group, StrategyComparison comparison) {
    LayerSpace space = comparison.space();
    Field metric = comparison.means().metric().field();
    double floor = comparison.merit(space.baseline());
    if (Double.isNaN(floor)) {
      return;
    }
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
        double expected = metric.better().merit(RandomSearch.expectedBest(bestFirst, k));
        table
            .row(group.key())
            .set(Budgets.METRIC, metric.name())
            .set(Budgets.STRATEGY, strategy)
            .set(Budgets.TRIALS, k)
            .set(Budgets.SEARCH_SECONDS, k * perTrial)
            .set(Budgets.EXPECTED_BEST, expected)
            .set(
                Budgets.EXPECTED_GAIN,
                comparison.improvement(expected, comparison.means().mean(space.baseline())))
            .set(Budgets.UNIT, metric.unit());
      }
    }
  }
}
