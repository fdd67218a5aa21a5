package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether joint tuning paid, from the rows of the table {@code joint}. */
final class JointTakeaways {

  /** Joint tuning did not pay only if a gain of this much is ruled out. */
  private static final double WORTHWHILE = 0.05;

  private JointTakeaways() {}

  static CitedTakeaway withinGroup(Row row) {
    String cost =
        Words.count((long) row.number(JointGain.CONFIGURATIONS), "configuration")
            + " against "
            + row.text(JointGain.LAYER_CONFIGURATIONS);
    if (row.get(JointGain.SEARCH_SECONDS) != null) {
      List<String> times =
          NumberText.inOneUnit(
              Unit.SECONDS,
              row.number(JointGain.SEARCH_SECONDS),
              row.number(JointGain.LAYER_SEARCH_SECONDS));
      cost = times.get(0) + " of search against " + times.get(1);
    }
    String metric = row.metric();
    String versus = row.text(JointGain.LAYER) + " tuning alone";
    String lead =
        "It beats %s by %s%s"
            .formatted(versus, row.shown(JointGain.GAIN), heldOut(row, JointGain.HELD_OUT_GAIN));
    String text;
    if (JointGain.paid(row)) {
      text = "Joint tuning paid for " + metric + ".\n" + lead;
    } else if (Verdict.CONFOUNDED.of(row)) {
      text =
          "Joint tuning cannot be judged on %s.\n%s, but under other conditions"
              .formatted(metric, lead);
    } else {
      text =
          "Joint tuning %s for %s.\n %s, %s"
              .formatted(
                  ruledOut(row) ? "did not pay" : "is not shown to pay",
                  metric,
                  row.number(JointGain.GAIN) < JointGain.NEGLIGIBLE
                      ? "It finds nothing better than " + versus
                      : lead,
                  row.get(JointGain.GAIN_HIGH) == null
                      ? "but without repeats that may be noise"
                      : row.number(JointGain.GAIN_HIGH) < JointGain.NEGLIGIBLE
                          ? "and the runs rule out any gain"
                          : "and the runs allow a gain from "
                              + row.shown(JointGain.GAIN_LOW)
                              + " to "
                              + row.shown(JointGain.GAIN_HIGH));
    }
    return CitedTakeaway.citing(
        JointGain.paid(row) ? StrategiesSpec.JOINT_PAID : StrategiesSpec.JOINT_UNPROVEN,
        text + ". It took " + cost + ".",
        List.of(row));
  }

  static CitedTakeaway acrossGroups(Findings findings, List<Row> rows) {
    List<Row> paid = rows.stream().filter(JointGain::paid).toList();
    long confounded = rows.stream().filter(Verdict.CONFOUNDED::of).count();
    String of =
        " of the " + Words.count(rows.size(), findings.groupNoun()) + " that cross both layers";
    String metric = rows.get(0).metric();
    String text;
    if (paid.isEmpty()) {
      text =
          "Joint tuning %s for %s.\nIt gained %s over the better single layer, %s in %s"
              .formatted(
                  rows.stream().allMatch(JointTakeaways::ruledOut)
                      ? "did not pay"
                      : "is not shown to pay",
                  metric,
                  span(rows),
                  rows.stream().allMatch(Verdict.NOISE::of)
                      ? "within noise"
                      : "which is not shown to be more than noise",
                  (rows.size() > 1 ? "each" : "one") + of);
    } else {
      Row top =
          Collections.max(paid, Comparator.comparingDouble(row -> row.number(JointGain.GAIN)));
      text =
          "Joint tuning %s for %s.\n It beat the better single layer by more than noise in %s%s, by %s%s (%s)"
              .formatted(
                  paid.size() == rows.size() ? "paid" : "sometimes paid",
                  metric,
                  paid.size(),
                  of,
                  paid.size() > 1 ? "up to " : "",
                  top.shown(JointGain.GAIN),
                  findings.label(top.context()));
    }
    text += confounded > 0 ? "; in " + confounded + " its lead is confounded." : ".";
    return CitedTakeaway.citing(
        paid.isEmpty() ? StrategiesSpec.JOINT_UNPROVEN : StrategiesSpec.JOINT_PAID, text, rows);
  }

  static CitedTakeaway furtherMetrics(List<Row> rows) {
    List<String> each = new ArrayList<>();
    Map<String, List<Row>> byMetric = Row.group(rows, Row::metric);
    byMetric.forEach(
        (metric, own) -> {
          long paid = own.stream().filter(JointGain::paid).count();
          each.add(metric + " in " + paid + " of " + own.size());
        });
    if (rows.stream().noneMatch(JointGain::paid)) {
      String names = Words.list(byMetric.keySet(), 6);
      return CitedTakeaway.citing(
          StrategiesSpec.JOINT_UNPROVEN,
          "Joint tuning is not shown to pay on " + names + ".",
          rows);
    }
    return CitedTakeaway.citing(
        StrategiesSpec.JOINT_PAID,
        "Joint tuning sometimes paid on other metrics.\nIt did so on " + Words.list(each, 6) + ".",
        rows);
  }

  static Optional<CitedTakeaway> cost(List<Row> rows) {
    double[] ratios =
        rows.stream()
            .mapToDouble(
                row ->
                    row.number(JointGain.SEARCH_SECONDS)
                        / row.number(JointGain.LAYER_SEARCH_SECONDS))
            .filter(Double::isFinite)
            .toArray();
    double total =
        rows.stream()
            .mapToDouble(row -> row.number(JointGain.SEARCH_SECONDS))
            .filter(Double::isFinite)
            .sum();
    return ratios.length == 0
        ? Optional.empty()
        : Optional.of(
            CitedTakeaway.citing(
                StrategiesSpec.SEARCH_COST,
                "The joint searches took %s of training in all, typically %s times as long as searching the better single layer."
                    .formatted(
                        NumberText.number(total, Unit.SECONDS),
                        NumberText.digits(Descriptive.median(ratios), 2)),
                rows));
  }

  private static boolean ruledOut(Row row) {
    return row.number(JointGain.GAIN_HIGH) < WORTHWHILE;
  }

  static String heldOut(Row row, Column<Double> gain) {
    return row.get(gain) == null ? "" : " (" + row.shown(gain) + " on held-out repeats)";
  }

  private static String span(List<Row> rows) {
    Comparator<Row> order = Comparator.comparingDouble(row -> row.number(JointGain.GAIN));
    return Stream.of(Collections.min(rows, order), Collections.max(rows, order))
        .map(row -> row.shown(JointGain.GAIN))
        .distinct()
        .collect(Collectors.joining(" to "));
  }
}
