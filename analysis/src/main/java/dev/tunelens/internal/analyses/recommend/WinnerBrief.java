package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Configuration;
import java.util.List;
import java.util.Optional;

/** A winner as a report words it, beside the table that has its settings, runs and constraints. */
final class WinnerBrief {
  /** Settings that take more letters than this are named by a run. */
  private static final int MOST_LETTERS = 72;

  private static final int TRIALS_NAMED = 3;

  private WinnerBrief() {}

  /** For a configuration that is the choice for its workload. */
  static String shipping(Recommendation found, Shortlist.Candidate chosen) {
    Shortlist shortlist = found.shortlist();
    String name = name(found, chosen);
    String headline;
    if (found.baseline().equals(Optional.of(chosen.configuration()))) {
      headline = "Keep the baseline.";
    } else if (allTied(shortlist)) {
      return "No configuration is measurably better. The first is %s, with %s %s."
          .formatted(name, found.goal().first().name(), found.figures(chosen));
    } else {
      headline = (found.proven(chosen) ? "Ship " : "The best so far is ") + name + ".";
    }
    return headline + result(found, chosen);
  }

  /** Whether {@link #shipping} says "Ship". */
  static boolean ships(Recommendation found, Shortlist.Candidate chosen) {
    return !found.baseline().equals(Optional.of(chosen.configuration()))
        && !allTied(found.shortlist())
        && found.proven(chosen);
  }

  private static boolean allTied(Shortlist shortlist) {
    return shortlist.ranked().size() > 1
        && shortlist.tied().size() == shortlist.ranked().size() - 1;
  }

  /** For the winner of one of a workload's sweeps. */
  static String ofSweep(Recommendation found, Shortlist.Candidate winner) {
    return "The best of this sweep is " + name(found, winner) + "." + result(found, winner);
  }

  private static String name(Recommendation found, Shortlist.Candidate chosen) {
    List<String> trials = found.trials(List.of(chosen.configuration()));
    if (!trials.isEmpty()) {
      return trials.get(0);
    }
    String settings = found.describeChanges(chosen.configuration());
    return settings.length() <= MOST_LETTERS
        ? settings
        : "the configuration of " + found.ids(chosen).get(0);
  }

  private static String result(Recommendation found, Shortlist.Candidate chosen) {
    Shortlist shortlist = found.shortlist();
    String text = " Its %s is %s.".formatted(found.goal().first().name(), found.figures(chosen));
    List<Configuration> tied = chosen.rank() == 1 ? shortlist.tied() : List.of();
    if (found.baseline().filter(tied::contains).isPresent()) {
      text += " It ties with the baseline.";
    } else if (!tied.isEmpty()) {
      List<String> trials = found.trials(tied);
      text +=
          " It ties with %s."
              .formatted(
                  trials.isEmpty()
                      ? Words.count(tied.size(), "other")
                      : Words.list(trials, TRIALS_NAMED));
    }
    return shortlist.means().noise().known()
        ? text
        : text + " Without repeats, its lead may be luck.";
  }
}
