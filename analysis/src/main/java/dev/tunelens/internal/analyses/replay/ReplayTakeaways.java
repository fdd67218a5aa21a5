package dev.tunelens.internal.analyses.replay;

import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.analyses.replay.ReplaySpec.PolicyResult;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Says which policy did best. A replay is too rough to trust a lead of under 5%. */
final class ReplayTakeaways {
  private static final double MARGIN = 1.05;

  private ReplayTakeaways() {}

  static List<CitedTakeaway> of(ResultTable policies, JobOptions options) {
    List<CitedTakeaway> all = new ArrayList<>();
    for (List<Row> rows : Row.group(policies.rows(), Row::context).values()) {
      ofGroup(rows, options).forEach(takeaway -> all.add(takeaway.about(rows.get(0).context())));
    }
    return all;
  }

  private static List<CitedTakeaway> ofGroup(List<Row> rows, JobOptions options) {
    String setting =
        "Replaying %s on %s, "
            .formatted(
                Words.count((long) rows.get(0).number(PolicyResult.JOBS), "job"),
                Words.count((long) rows.get(0).number(PolicyResult.POOL), "GPU"));
    if (rows.stream().allMatch(row -> row.number(PolicyResult.MEAN_DELAY) < 1e-6)) {
      return List.of(
          CitedTakeaway.citing(
              ReplaySpec.UNCONTENDED,
              setting + "no job waits, so the policy makes no difference.\nTry a smaller pool.",
              rows));
    }
    List<CitedTakeaway> found = new ArrayList<>();
    String fastest =
        headline(rows)
            + setting
            + "the mean completion time"
            + compare(rows, PolicyResult.MEAN_JCT);
    found.add(CitedTakeaway.citing(ReplaySpec.FASTEST, fastest, rows));
    if (rows.stream().noneMatch(row -> Double.isNaN(row.number(PolicyResult.RHO_MAX)))) {
      String fairest =
          "The fairest policy is %s.\nA job's rho is its completion time over that in an equal share of the pool (--rho %s), so 1 is fair. The worst rho%s"
              .formatted(
                  Collections.min(
                          rows, Comparator.comparingDouble(row -> row.number(PolicyResult.RHO_MAX)))
                      .text(PolicyResult.POLICY),
                  options.rho.label(),
                  compare(rows, PolicyResult.RHO_MAX));
      found.add(CitedTakeaway.citing(ReplaySpec.FAIREST, fairest, rows));
    }
    return found;
  }

  private static String headline(List<Row> rows) {
    Comparator<Row> order = Comparator.comparingDouble(row -> row.number(PolicyResult.MEAN_JCT));
    Row best = Collections.min(rows, order);
    if (rows.size() == 1) {
      return "";
    }
    return Collections.max(rows, order).number(PolicyResult.MEAN_JCT)
            <= MARGIN * best.number(PolicyResult.MEAN_JCT)
        ? "The policy makes little difference.\n"
        : "Jobs would finish soonest with " + inWords(best) + ".\n";
  }

  /** The end of a sentence about a measure: under which policy it is lowest. */
  private static String compare(List<Row> rows, Column<Double> column) {
    Comparator<Row> order = Comparator.comparingDouble(row -> row.number(column));
    Row best = Collections.min(rows, order);
    List<Row> leaders =
        rows.stream()
            .filter(row -> row.number(column) <= MARGIN * best.number(column))
            .sorted(order)
            .toList();
    String value = best.shown(column);
    if (rows.size() == 1) {
      return " is " + value + " under " + policy(best) + ".";
    }
    if (leaders.size() == rows.size()) {
      return " is about " + value + " under every policy: they are within 5% of each other.";
    }
    Row rival =
        rows.stream()
            .filter(row -> row.is(PolicyResult.POLICY, Scheduler.FIFO) && !leaders.contains(row))
            .findFirst()
            .orElse(Collections.max(rows, order));
    List<String> close = leaders.stream().skip(1).map(ReplayTakeaways::policy).toList();
    List<String> both =
        NumberText.inOneUnit(column.unit(), best.number(column), rival.number(column));
    return " is lowest under %s: %s, against %s under %s."
            .formatted(policy(best), both.get(0), both.get(1), policy(rival))
        + (close.isEmpty() ? "" : " Within 5% of that: " + Words.list(close, 5) + ".");
  }

  private static String inWords(Row row) {
    Scheduler scheduler =
        Stream.of(Scheduler.values())
            .filter(one -> row.is(PolicyResult.POLICY, one))
            .findFirst()
            .orElseThrow();
    return switch (scheduler) {
      case FIFO -> "first come, first served";
      case SJF -> "the shortest job first";
      case BACKFILL -> "backfilling";
      case LAS -> "the least-served job first";
      case THEMIS -> "Themis's auctions";
    };
  }

  private static String policy(Row row) {
    return row.text(PolicyResult.POLICY);
  }
}
