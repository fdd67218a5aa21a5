package dev.tunelens.internal.recommend;

import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.question.Question;
import dev.tunelens.internal.stats.Interval;
import java.util.Map;
import java.util.Optional;

/**
 * An untried combination of tried values that a surrogate expects to beat the winner.
 *
 * @param donors for each parameter that varies, a run that has its value; −1 for unset
 * @param expected the predictions, by metric
 * @param interval where a run's value of the first objective would fall
 */
record Prospect(
    Map<LevelColumn, Integer> donors, Map<MetricColumn, Double> expected, Interval interval) {
  static Optional<Prospect> find(Question question, Group group, Goal goal, Shortlist shortlist) {
    return Optional.empty();
  }
}
