package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a search went, and whether to go on. It has a front if it has several objectives. */
record SearchOutcome(
    NamedSearch search, Optional<Attempt> best, StopRule rule, Optional<Front> front) {
  SearchHistory history() {
    return search.history();
  }

  @Nullable Long bestTrial() {
    return best.map(Attempt::number).orElse(null);
  }

  @Nullable String bestRun() {
    return best.map(trial -> history().runs().id(trial.row())).orElse(null);
  }

  /** The seconds of all trials up to the best; NaN if their order is not known. */
  double bestSeconds() {
    return best.filter(trial -> history().isOrdered()).map(Attempt::spent).orElse(Double.NaN);
  }

  double totalSeconds() {
    List<Attempt> trials = history().trials();
    return trials.get(trials.size() - 1).spent();
  }

  @Nullable Integer frontSize() {
    return front.map(own -> own.members().size()).orElse(null);
  }

  double hypervolume() {
    return front.map(Front::volume).orElse(Double.NaN);
  }

  String reference() {
    return front.map(Front::describeReference).orElse("");
  }
}
