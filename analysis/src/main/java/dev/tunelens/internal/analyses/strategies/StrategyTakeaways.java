package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the comparison of strategies says. Each rule is silent when its rows do not support it. */
final class StrategyTakeaways {

  private final List<String> metrics;
  private final Findings findings;
  private final List<Row> tuned;
  private final List<Row> joint;

  /** The groups and metrics whose baseline fails the user's constraint. */
  private final Set<List<Object>> ineligible;

  StrategyTakeaways(Findings findings, List<MetricColumn> metrics) {
    this.metrics = metrics.stream().map(MetricColumn::name).toList();
    this.findings = findings;
    this.tuned =
        findings.main().rows().stream()
            .filter(row -> !row.is(Gains.STRATEGY, Strategy.BASELINE))
            .toList();
    this.ineligible =
        findings.main().rows().stream()
            .filter(
                row -> row.is(Gains.STRATEGY, Strategy.BASELINE) && row.is(Gains.ELIGIBLE, false))
            .map(StrategyTakeaways::groupAndMetric)
            .collect(Collectors.toSet());
    this.joint = findings.rows(JointGain.TABLE);
  }

  List<CitedTakeaway> takeaways() {
    Map<Map<String, String>, List<Row>> groups = Row.group(tuned, Row::context);
    Map<List<Object>, List<Row>> jointOf = Row.group(joint, StrategyTakeaways::groupAndMetric);
    List<CitedTakeaway> each = new ArrayList<>();
    for (List<Row> rows : Row.group(tuned, StrategyTakeaways::groupAndMetric).values()) {
      Map<String, String> key = rows.get(0).context();
      best(rows).ifPresent(c -> each.add(c.about(key)));
      jointOf
          .getOrDefault(groupAndMetric(rows.get(0)), List.of())
          .forEach(row -> each.add(JointTakeaways.withinGroup(row).about(key)));
    }
    if (groups.size() == 1) {
      return each.stream().map(c -> c.about(Map.of())).toList();
    }
    List<CitedTakeaway> all = new ArrayList<>();
    List<Row> further = new ArrayList<>();
    Map<String, List<Row>> crossed = Row.group(joint, Row::metric);
    Map<String, List<Row>> byMetric = Row.group(tuned, Row::metric);
    for (String metric : metrics.stream().distinct().filter(byMetric::containsKey).toList()) {
      List<Row> rows = byMetric.getOrDefault(metric, List.of());
      List<Row> compared = crossed.getOrDefault(metric, List.of());
      if (compared.size() == 1) {
        // One crossed sweep is the like-for-like answer; the others only repeat parts of it.
        Map<String, String> key = compared.get(0).context();
        each.stream()
            .filter(c -> c.context().equals(key) && c.metric().equals(metric))
            .forEach(c -> all.add(inCrossedSweep(c)));
      } else if (compared.isEmpty()) {
        all.add(layersPaid(rows));
      } else if (all.isEmpty()) {
        all.add(
            layersPaid(
                rows.stream().filter(row -> jointOf.containsKey(groupAndMetric(row))).toList()));
        all.add(JointTakeaways.acrossGroups(findings, compared));
      } else {
        further.addAll(compared);
      }
    }
    if (!further.isEmpty()) {
      all.add(JointTakeaways.furtherMetrics(further));
    }
    List<Row> costs = crossed.values().stream().findFirst().orElse(List.of());
    if (costs.size() > 1) {
      JointTakeaways.cost(costs).ifPresent(all::add);
    }
    all.addAll(each);
    return all;
  }

  /** With one workload, it need not be named. */
  private CitedTakeaway inCrossedSweep(CitedTakeaway own) {
    boolean alone =
        findings.labels().keySet().stream().map(Group::workload).distinct().count() == 1;
    return alone ? own.about(Map.of()) : own.introduced(findings.label(own.context()));
  }

  private static List<Object> groupAndMetric(Row row) {
    return List.of(row.context(), row.metric());
  }

  private Optional<CitedTakeaway> best(List<Row> rows) {
    String metric = rows.get(0).metric();
    // Of strategies with the same winner, the first listed is the cheapest.
    Comparator<Row> byGain = Comparator.comparingDouble(row -> row.number(Gains.GAIN));
    Optional<Row> found = rows.stream().filter(row -> row.get(Gains.GAIN) != null).max(byGain);
    if (found.isEmpty()) {
      String unmet = "No configuration meets " + rows.get(0).text(Gains.CONSTRAINT);
      return say(
          StrategiesSpec.NONE_ELIGIBLE, unmet + ", so none is chosen for " + metric + ".", rows);
    }
    Row top = rows.stream().filter(Verdict.EFFECT::of).max(byGain).orElse(found.get());
    String gain = NumberText.percent(Math.abs(top.number(Gains.GAIN)));
    String tuning = top.text(Gains.STRATEGY) + " tuning";
    if (ineligible.contains(groupAndMetric(top))) {
      Row best = found.get();
      return say(
          StrategiesSpec.BEST_STRATEGY,
          "The baseline does not meet %s.\nOf what does, %s tuning finds the best %s, %s, with %s."
              .formatted(
                  best.text(Gains.CONSTRAINT),
                  best.text(Gains.STRATEGY),
                  metric,
                  best.shown(Gains.BEST),
                  best.text(Gains.CONFIGURATION)),
          List.of(best));
    }
    if (Verdict.NOISE.of(top)) {
      String seen =
          top.number(Gains.GAIN) == 0
              ? ""
              : " by more than noise.\nThe best seen gains "
                  + top.shown(Gains.GAIN)
                  + JointTakeaways.heldOut(top, Gains.HELD_OUT_GAIN);
      return say(
          StrategiesSpec.NO_GAIN, "No tuning beats the baseline on " + metric + seen + ".", rows);
    }
    if (Verdict.CONFOUNDED.of(top)) {
      return say(
          StrategiesSpec.GAIN_CONFOUNDED,
          "Do not trust the %s that %s gains in %s.\nIts winner was measured on other data or under other conditions than the baseline."
              .formatted(gain, tuning, metric),
          List.of(top));
    }
    String within =
        top.text(Gains.CONSTRAINT).isEmpty() ? "" : " while keeping " + top.text(Gains.CONSTRAINT);
    String doubt = Verdict.UNTESTED.of(top) ? ", though without repeats that may be noise" : "";
    String result =
        "The best result comes from %s.\nIt improves %s by %s%s"
            .formatted(tuning, metric, gain, JointTakeaways.heldOut(top, Gains.HELD_OUT_GAIN));
    String text = result + within + ", with " + top.text(Gains.CONFIGURATION) + doubt + ".";
    return say(StrategiesSpec.BEST_STRATEGY, text, List.of(top));
  }

  private CitedTakeaway layersPaid(List<Row> all) {
    List<Row> rows = all.stream().filter(Strategy::isOneStep).toList();
    List<String> each = new ArrayList<>();
    for (List<Row> own : Row.group(rows, row -> row.text(Gains.STRATEGY)).values()) {
      double[] gains =
          own.stream()
              .filter(Verdict.EFFECT::of)
              .mapToDouble(row -> row.number(Gains.GAIN))
              .filter(gain -> gain > 0)
              .toArray();
      String median =
          gains.length == 0
              ? ""
              : " (median gain " + NumberText.percent(Descriptive.median(gains)) + ")";
      String of = each.isEmpty() ? Words.count(own.size(), findings.groupNoun()) : "" + own.size();
      each.add(
          own.get(0).text(Gains.STRATEGY) + " tuning in " + gains.length + " of " + of + median);
    }
    boolean improved =
        rows.stream().anyMatch(row -> Verdict.EFFECT.of(row) && row.number(Gains.GAIN) > 0);
    return CitedTakeaway.citing(
        StrategiesSpec.BEST_STRATEGY,
        "%s %s.\nGains beyond noise come from %s."
            .formatted(
                improved ? "Tuning improves" : "No tuning is shown to improve",
                rows.get(0).metric(),
                Words.list(each, 3)),
        rows);
  }

  private static Optional<CitedTakeaway> say(TakeawayCode code, String text, List<Row> evidence) {
    return Optional.of(CitedTakeaway.citing(code, text, evidence));
  }
}
