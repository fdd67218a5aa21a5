package dev.tunelens.internal.analyses.compare;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Gate.Finding;
import dev.tunelens.internal.findings.Gate.Reason;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.PValues;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Decides whether a candidate may pass, with one budget of false alarms for all that it checks. */
final class RegressionGate {
  /** The part of the false alarms that goes to the numbers which nobody asked about. */
  private static final double OTHERS_SHARE = 0.2;

  private final Gate gate;
  private final double confidence;
  private final IdentityHashMap<MetricPair, Finding> findings = new IdentityHashMap<>();

  /**
   * Judges every pair.
   *
   * @param asked the metrics under comparison
   * @param others further numbers, which fail the gate if they moved
   */
  RegressionGate(List<MetricPair> asked, List<MetricPair> others, Gate gate, double confidence) {
    this.gate = gate;
    this.confidence = confidence;
    double alarms = 1 - confidence;
    judge(asked, others.isEmpty() ? alarms : alarms * (1 - OTHERS_SHARE));
    judge(others, alarms * OTHERS_SHARE);
    byMetric(asked).forEach(groups -> countLostRuns(groups, alarms / asked.size()));
    for (MetricPair pair : asked) {
      if (!pair.strata().isEmpty() && pair.lacksCounterparts()) {
        raise(
            pair,
            Finding.failing(Reason.MISSING, "some configurations have values on one side only"));
      }
    }
  }

  Finding finding(MetricPair pair) {
    return findings.getOrDefault(
        pair,
        Finding.failing(
            Reason.MISSING,
            pair.runsBefore() == 0 ? "the baseline has no value" : "the candidate has no value"));
  }

  private static Collection<List<MetricPair>> byMetric(List<MetricPair> all) {
    return all.stream()
        .filter(pair -> !pair.strata().isEmpty())
        .collect(Collectors.groupingBy(pair -> List.of(pair.field().name(), pair.field().better())))
        .values();
  }

  private void judge(List<MetricPair> all, double alarms) {
    Map<MetricPair, List<Change>> changes = MetricPair.changes(all);
    Map<MetricPair, List<Change>> counted = MetricPair.changes(all, SideEstimates::withOutliers);
    // An average could hide a stratum, so each is checked too.
    int checks =
        all.stream()
            .mapToInt(
                pair ->
                    ways(pair).size()
                        * (pair.strata().size() > 1
                            ? pair.strata().size() + 1
                            : pair.strata().size()))
            .sum();
    changes.forEach(
        (pair, strata) -> {
          for (Better way : strata.isEmpty() ? List.<Better>of() : ways(pair)) {
            RegressionCheck check = new RegressionCheck(way, gate, confidence, alarms, checks);
            Finding found = judge(pair, strata, check);
            // A straggler must neither hide a loss in its variance, nor hide itself as an outlier.
            List<Change> every = requireNonNull(counted.get(pair));
            Finding ofEvery = judge(pair, every, check);
            if (!found.fails() && ofEvery.fails() && ofEvery.detail().isEmpty()) {
              Change whole = Change.ofMean(every);
              Unit unit = pair.field().unit();
              ofEvery =
                  Finding.failing(
                      Reason.UNDECIDED,
                      "%s against %s with its outliers"
                          .formatted(
                              NumberText.number(whole.after(), unit),
                              NumberText.number(whole.before(), unit)));
            }
            found = found.fails() ? found : found.or(ofEvery);
            raise(
                pair,
                found.fails() && pair.field().better() == Better.UNKNOWN
                    ? Finding.failing(Reason.UNEXPLAINED, "")
                    : found);
          }
        });
  }

  private static List<Better> ways(MetricPair pair) {
    return pair.field().better() == Better.UNKNOWN
        ? List.of(Better.LOW, Better.HIGH)
        : List.of(pair.field().better());
  }

  private static Finding judge(MetricPair pair, List<Change> strata, RegressionCheck check) {
    Finding found = check.ofWhole(Change.ofMean(strata));
    Unit unit = pair.field().unit();
    for (int i = 0; strata.size() > 1 && i < strata.size(); i++) {
      SideEstimates model = pair.models().get(i);
      Finding part = check.ofPart(strata.get(i));
      found =
          found.or(
              !part.fails()
                  ? part
                  : Finding.failing(
                      Reason.PART_WORSE,
                      "%s against %s with %s"
                          .formatted(
                              NumberText.number(strata.get(i).after(), unit),
                              NumberText.number(strata.get(i).before(), unit),
                              model.name)));
    }
    return found;
  }

  /** Keeps the graver of this finding and any before it. */
  private void raise(MetricPair pair, Finding found) {
    findings.merge(pair, found, Finding::or);
  }

  /** A run that crashes is worse than any that is slow, yet it leaves the mean. */
  private void countLostRuns(List<MetricPair> groups, double level) {
    boolean flaky = groups.stream().anyMatch(g -> failed(g.sides().baseline(), g.before()) > 0);
    for (MetricPair group : groups) {
      Group ours = group.sides().baseline();
      Group theirs = group.sides().candidate();
      int before = ours.rows().length;
      int after = theirs.rows().length;
      int lostBefore = before - ours.measured(group.before()).length;
      int lostAfter = after - theirs.measured(group.after()).length;
      if ((long) lostAfter * before > (long) lostBefore * after) {
        double p = PValues.fisher(lostAfter, after, lostBefore + lostAfter, before + after);
        boolean fails = p < level || (!flaky && failed(theirs, group.after()) > 0);
        raise(
            group,
            new Finding(
                fails ? Reason.RUNS_LOST : Reason.UNDECIDED,
                fails,
                "%s of %s against %s of %s".formatted(lostAfter, after, lostBefore, before)));
      }
    }
  }

  private static long failed(Group side, MetricColumn metric) {
    return IntStream.of(side.rows()).filter(row -> side.runs().isFailed(row, metric)).count();
  }
}
