package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Constraints;
import dev.tunelens.internal.estimate.QualityFloor;
import java.util.List;
import java.util.function.IntFunction;

/** What to ship, in words: in full, or briefly beside the table that has its settings and runs. */
final class WinnerBrief {
  /** Settings that take more letters than this are named by a run. */
  private static final int MOST_LETTERS = 72;

  private static final int SETTINGS_NAMED = 8;
  private static final int TRIALS_NAMED = 3;

  private WinnerBrief() {}

  /** With the settings, and among which configurations it was chosen. */
  static String inFull(Recommendation found) {
    IntFunction<String> name = cell -> found.describe(found.configuration(cell), SETTINGS_NAMED);
    int cell = found.shipped();
    String metric = found.goal().first().name();
    if (cell == found.selection().winner()) {
      return "%s: it has the best %s (%s) of %s.%s"
          .formatted(
              headline(found, name),
              metric,
              found.figures(cell),
              among(found),
              baselineFails(found));
    }
    return "%s: its %s (%s) cannot be told from the best of %s%s.%s"
        .formatted(
            headline(found, name),
            metric,
            found.figures(cell),
            among(found),
            cell == found.candidates().baseline() ? "" : ", and it changes the least",
            baselineFails(found));
  }

  /** "the 12 configurations with f1>=0.9". */
  static String among(Recommendation found) {
    Constraints constraints = found.constraints();
    int passed = found.passedOver().size();
    return "the "
        + Words.count(found.ranked().size(), "configuration")
        + (constraints.text().isEmpty()
            ? " measured"
            : (constraints.hasTunersOwn() ? " that meet " : " with ") + constraints.text())
        + constraints
            .floor()
            .filter(QualityFloor::fromBest)
            .map(floor -> ", which is " + floor.origin())
            .orElse("")
        + (passed == 0 ? "" : ", but for " + passed + " that cannot be relied on");
  }

  /** For the choice of a workload. */
  static String shipping(Recommendation found) {
    return headline(found, cell -> name(found, cell))
        + "."
        + result(found, found.shipped())
        + baselineFails(found);
  }

  /** For the winner of one of a workload's sweeps. */
  static String ofSweep(Recommendation found) {
    int winner = found.selection().winner();
    return "The best of this sweep is " + name(found, winner) + "." + result(found, winner);
  }

  private static String headline(Recommendation found, IntFunction<String> name) {
    int cell = found.shipped();
    if (cell == found.candidates().baseline()) {
      return "Keep the baseline";
    }
    return (found.isAllTied()
            ? "No configuration is measurably better, though the first is "
            : found.proven(cell) ? "Ship " : "The best so far is ")
        + name.apply(cell);
  }

  private static String baselineFails(Recommendation found) {
    int baseline = found.candidates().baseline();
    return baseline == Candidates.NONE || found.candidates().isEligible(baseline)
        ? ""
        : " The baseline does not meet " + found.constraints().text() + ".";
  }

  private static String name(Recommendation found, int cell) {
    List<String> trials = found.trials(List.of(cell));
    if (!trials.isEmpty()) {
      return trials.get(0);
    }
    String settings = found.describeChanges(found.configuration(cell));
    return settings.length() <= MOST_LETTERS
        ? settings
        : "the configuration of " + found.ids(cell).get(0);
  }

  private static String result(Recommendation found, int cell) {
    String text = " Its %s is %s.".formatted(found.goal().first().name(), found.figures(cell));
    List<Integer> tied =
        found.selection().ranked().stream()
            .filter(other -> other != cell && found.selection().isTied(other))
            .toList();
    if (cell == found.candidates().baseline() && cell != found.selection().winner()) {
      text += " No change is shown to beat it.";
    } else if (tied.contains(found.candidates().baseline())) {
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
    return found.means().noise().known() ? text : text + " Without repeats, its lead may be luck.";
  }
}
