package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.search.SearchHistory;
import dev.tunelens.internal.findings.Gate.Finding;
import dev.tunelens.internal.findings.Gate.Reason;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Change;
import java.util.Optional;

/** Two searches. Their mean over trials shows how greedy a tuner was, so their bests are shown. */
record SearchPair(MetricPair pair, SearchHistory before, SearchHistory after) {
  /** Empty unless the metric is an objective, and tuners chose unlike trials on the two sides. */
  static Optional<SearchPair> of(MetricPair pair) {
    if (pair.strata().size() != 1
        || pair.unmatched() > 0
        || pair.field().better() == Better.UNKNOWN
        || !(pair.field().headline() || pair.field().quality())) {
      return Optional.empty();
    }
    SearchHistory before = history(pair.sides().baseline(), pair.before());
    SearchHistory after = history(pair.sides().candidate(), pair.after().withField(pair.field()));
    return Optional.of(new SearchPair(pair, before, after))
        .filter(both -> before.isFromTuner() && after.isFromTuner())
        .filter(both -> Double.isFinite(before.bestValue() + after.bestValue()));
  }

  private static SearchHistory history(Group side, MetricColumn metric) {
    return new SearchHistory(side, side.rows(), metric, trial -> true);
  }

  /** From one best to the other. It has no interval, as each side has one value. */
  Change change() {
    return Change.untested(before.bestValue(), after.bestValue());
  }

  /** A gate that the means pass still fails if the best is worse by more than the tolerance. */
  Finding gate(Finding ofMeans, double tolerance) {
    return pair.field().better().merit(change().relative()) < -tolerance
        ? Finding.failing(Reason.UNTESTED, "")
        : ofMeans;
  }

  String sentence() {
    return "These are two searches, so compare their best trials. The best %s is %s in the baseline, and %s in the candidate. A mean over trials does not tell which is better. Give both inputs to search, which compares them at equal budget."
        .formatted(pair.field().name(), before.describeBest(), after.describeBest());
  }
}
