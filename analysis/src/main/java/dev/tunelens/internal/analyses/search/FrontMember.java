package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.MetricColumn;
import java.util.List;
import java.util.Optional;

/** A trial on a search's Pareto front. */
record FrontMember(NamedSearch search, Front front, Attempt trial, boolean knee) {
  static List<FrontMember> of(NamedSearch search, Front front) {
    Optional<Attempt> knee = front.knee();
    return front.members().stream()
        .map(trial -> new FrontMember(search, front, trial, knee.equals(Optional.of(trial))))
        .toList();
  }

  /** "best accuracy" at an end of the front, "knee" at its knee, and empty elsewhere. */
  String place() {
    List<String> best =
        front.objectives().stream()
            .filter(one -> front.bestIn(one).equals(trial))
            .map(MetricColumn::name)
            .toList();
    if (!best.isEmpty()) {
      return "best " + Words.list(best, best.size());
    }
    return knee ? "knee" : "";
  }

  String configuration() {
    return Configuration.of(new int[] {trial.row()}, List.of())
        .get(0)
        .format(search.history().varied());
  }
}
