package dev.tunelens.internal.analyses.workloads;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Extent;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A parameter, over the workloads that vary it.
 *
 * @param impacts one for each workload: the largest that any of its sweeps shows
 * @param leads the number of workloads in which it has the largest effect
 */
record ParameterReach(List<Row> impacts, long leads) {
  private static final double NEARLY_ALL = 0.8;

  private static final Comparator<Row> STRENGTH =
      Comparator.comparing(Verdict.EFFECT::of)
          .thenComparingDouble(row -> row.number(Impacts.IMPACT));

  /** For each metric in turn, from the parameter that matters most widely. */
  static List<ParameterReach> of(Findings impact) {
    List<ParameterReach> all = new ArrayList<>();
    for (List<Row> rows : Row.group(impact.main().rows(), Row::metric).values()) {
      Map<String, Long> leads =
          strongest(rows).stream()
              .filter(Verdict.EFFECT::of)
              .collect(
                  Collectors.groupingBy(row -> row.text(Impacts.PARAMETER), Collectors.counting()));
      Row.group(rows, row -> row.text(Impacts.PARAMETER)).entrySet().stream()
          .map(
              own ->
                  new ParameterReach(
                      strongest(own.getValue()), leads.getOrDefault(own.getKey(), 0L)))
          .sorted(
              Comparator.comparingLong((ParameterReach own) -> -own.large())
                  .thenComparingDouble(own -> -own.medianImpact()))
          .forEach(all::add);
    }
    return all;
  }

  private static List<Row> strongest(List<Row> rows) {
    return Row.group(rows, row -> Group.workload(row.context())).values().stream()
        .map(own -> Collections.max(own, STRENGTH))
        .toList();
  }

  /** A cell that all the impacts share. */
  String text(Column<?> column) {
    return impacts.get(0).text(column);
  }

  long effects() {
    return impacts.stream().filter(Verdict.EFFECT::of).count();
  }

  long large() {
    return impacts.stream()
        .filter(row -> Verdict.EFFECT.of(row) && !row.is(Impacts.CLASS, ImpactClass.LOW))
        .count();
  }

  double medianImpact() {
    return Descriptive.median(
        impacts.stream().mapToDouble(row -> row.number(Impacts.IMPACT)).toArray());
  }

  Extent extent() {
    int workloads = impacts.size();
    if (large() > 0) {
      return workloads >= SharedGrid.FEWEST_WORKLOADS && large() >= NEARLY_ALL * workloads
          ? Extent.EVERYWHERE
          : Extent.SOME;
    }
    long tested = effects() + impacts.stream().filter(Verdict.NOISE::of).count();
    return tested >= Math.max(SharedGrid.FEWEST_WORKLOADS, NEARLY_ALL * workloads)
        ? Extent.NOWHERE
        : Extent.UNTESTED;
  }
}
