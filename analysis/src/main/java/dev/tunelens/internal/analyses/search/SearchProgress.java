package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A search after one of its trials.
 *
 * @param task the same number, from 1, for the searches that may be compared
 * @param trials how many there have been
 * @param best the best feasible value so far; infinite if there is none
 * @param hypervolume NaN unless the search has a front
 */
record SearchProgress(
    NamedSearch search, int task, Attempt trial, int trials, double best, double hypervolume) {
  /** After each trial in turn. */
  static List<SearchProgress> of(NamedSearch search, int task, Optional<Front> front) {
    List<SearchProgress> all = new ArrayList<>();
    double least = Double.POSITIVE_INFINITY;
    for (Attempt trial : search.history().trials()) {
      least = Math.min(least, trial.loss());
      double best = search.history().loss(least);
      double volume = front.map(own -> own.volumes[all.size()]).orElse(Double.NaN);
      all.add(new SearchProgress(search, task, trial, all.size() + 1, best, volume));
    }
    return all;
  }

  String run() {
    return search.history().runs().id(trial.row());
  }
}
