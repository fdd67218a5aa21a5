package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Constraints;
import dev.tunelens.internal.estimate.QualityFloor;
import java.util.List;

/** What to ship, in words. */
final class WinnerWords {
  static final int SETTINGS_NAMED = 12;

  private WinnerWords() {}

  /** The choice of a workload, as a takeaway's two lines. */
  static String shipping(Recommendation found) {
    int cell = found.shipped();
    String settings = found.describeChanges(found.configuration(cell), SETTINGS_NAMED);
    if (cell == found.candidates().baseline()) {
      return "Keep the baseline.\n" + result(found, cell);
    }
    if (found.isAllTied()) {
      return "No configuration is a clear winner.\nIf in doubt, take %s. %s"
          .formatted(settings, result(found, cell));
    }
    return "%s %s.\n%s"
        .formatted(
            found.proven(cell) ? "Ship" : "The best so far is", settings, result(found, cell));
  }

  /** The winner of one of a workload's sweeps. */
  static String ofSweep(Recommendation found) {
    int winner = found.selection().winner();
    return "The best of this sweep is %s.\n%s"
        .formatted(
            found.describeChanges(found.configuration(winner), SETTINGS_NAMED),
            result(found, winner));
  }

  private static String result(Recommendation found, int cell) {
    return "Its %s is %s%s.%s%s"
        .formatted(
            found.goal().first().name(),
            found.figures(cell),
            found.namesRun(cell),
            constraints(found),
            certainty(found, cell));
  }

  private static String constraints(Recommendation found) {
    Constraints constraints = found.constraints();
    int baseline = found.candidates().baseline();
    if (constraints.text().isEmpty()) {
      return "";
    }
    return " It meets %s%s%s."
        .formatted(
            constraints.text(),
            constraints
                .floor()
                .filter(QualityFloor::fromBest)
                .map(floor -> " (" + floor.origin() + ")")
                .orElse(""),
            baseline == Candidates.NONE || found.candidates().isEligible(baseline)
                ? ""
                : ", which the baseline does not");
  }

  private static String certainty(Recommendation found, int cell) {
    int baseline = found.candidates().baseline();
    List<Integer> tied =
        found.selection().ranked().stream()
            .filter(other -> other != cell && found.selection().isTied(other))
            .toList();
    String ties =
        cell == baseline && cell != found.selection().winner()
            ? " No change is shown to beat it."
            : tied.contains(baseline)
                ? " It ties with the baseline."
                : tied.isEmpty() ? "" : " It ties with " + Words.count(tied.size(), "other") + ".";
    return found.means().noise().known()
        ? ties
        : ties + " That may be luck, so repeat the best few.";
  }
}
