package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.question.Gate;
import dev.tunelens.internal.analyses.question.Gate.Finding;
import dev.tunelens.internal.analyses.question.Gate.Reason;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.HypergeometricDistribution;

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
    Map<RegressionCheck, List<MetricPair>> checks = new LinkedHashMap<>();
    for (List<MetricPair> groups : byMetric(all)) {
      Better known = groups.get(0).field().better();
      for (Better way :
          known == Better.UNKNOWN ? List.of(Better.LOW, Better.HIGH) : List.of(known)) {
        checks.put(new RegressionCheck(groups, way, gate, confidence), groups);
      }
    }
    int count = checks.keySet().stream().mapToInt(RegressionCheck::checks).sum();
    checks.forEach(
        (check, groups) -> {
          for (MetricPair group : groups) {
            Finding found = check.judge(group, alarms / count, count);
            boolean unexplained = found.fails() && group.field().better() == Better.UNKNOWN;
            raise(group, unexplained ? Finding.failing(Reason.UNEXPLAINED, "") : found);
          }
        });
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
        double p =
            new HypergeometricDistribution(null, before + after, lostBefore + lostAfter, after)
                .upperCumulativeProbability(lostAfter);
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
