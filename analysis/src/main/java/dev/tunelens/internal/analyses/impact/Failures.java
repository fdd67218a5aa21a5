package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.FailureRates;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.PValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ranks the parameters by how well they predict that a run fails or gives no finite value. */
final class Failures {
  private static final int RUNS_LISTED = 20;

  private static final int NAMED = 3;

  private Failures() {}

  /** Each factor's best rule: those that hold beyond chance first, and then by share. */
  static List<TestedFailureRule> rules(Group group, Design design, MetricColumn metric) {
    Runs runs = group.runs();
    // A run that was pruned, or is still going, has neither failed nor succeeded.
    int[] ended =
        design.configurations().stream()
            .flatMapToInt(configuration -> IntStream.of(configuration.rows()))
            .filter(row -> runs.isFinished(row) || runs.isFailed(row))
            .toArray();
    BitSet failed = new BitSet();
    IntStream.of(ended).filter(row -> runs.isFailed(row, metric)).forEach(failed::set);
    if (failed.isEmpty() || failed.cardinality() == ended.length) {
      return List.of();
    }
    List<FailureRule> rules =
        Parallel.map(design.factors(), factor -> FailureRule.find(factor, ended, failed::get))
            .stream()
            .flatMap(Optional::stream)
            .toList();
    // Repeats of a scattered configuration fail together, and cannot say which setting did it.
    double repeats =
        design.isScattered()
            ? Math.max(1, (double) ended.length / design.configurations().size())
            : 1;
    double[] ps = new double[design.factors().size()];
    Arrays.setAll(ps, i -> i < rules.size() ? rules.get(i).p(repeats) : 1);
    double[] adjusted = PValues.benjaminiHochberg(ps);
    String failedRuns = Words.list(ids(group, metric.name()), RUNS_LISTED);
    return IntStream.range(0, rules.size())
        .mapToObj(i -> new TestedFailureRule(metric, rules.get(i), adjusted[i], failedRuns))
        .sorted(
            Comparator.comparing((TestedFailureRule one) -> one.verdict() == Verdict.NOISE)
                .thenComparingDouble(one -> -one.rule().share()))
        .toList();
  }

  /** One sentence for each way in which a group's runs fail. */
  static List<CitedTakeaway> takeaways(AnalysisInput input, Findings findings) {
    List<CitedTakeaway> all = new ArrayList<>();
    boolean several = findings.labels().size() > 1;
    List<Row> rows = findings.rows(FailureRates.TABLE);
    Map<Map<String, String>, Group> groups = new HashMap<>();
    input.groups().forEach(group -> groups.put(group.key(), group));
    for (List<Row> group : Row.group(rows, Row::context).values()) {
      // Metrics that the same runs lack have the same rows, and share a sentence.
      List<Row> leaders =
          Row.group(group, Row::metric).values().stream().map(own -> own.get(0)).toList();
      for (List<Row> alike : Row.group(leaders, Failures::pattern).values()) {
        CitedTakeaway takeaway =
            takeaway(
                alike, group, named(groups.get(alike.get(0).context()), alike.get(0).metric()));
        all.add(several ? takeaway.about(alike.get(0).context()) : takeaway);
      }
    }
    return all;
  }

  /** " (trial 6)", if few runs failed. */
  private static String named(@Nullable Group group, String metric) {
    if (group == null) {
      return "";
    }
    List<String> ids = ids(group, metric);
    return ids.isEmpty() || ids.size() > NAMED ? "" : " (" + Words.list(ids, NAMED) + ")";
  }

  private static List<String> ids(Group group, String metric) {
    Runs runs = group.runs();
    MetricColumn column = runs.metric(metric);
    return IntStream.of(group.rows())
        .filter(row -> runs.isFailed(row, column))
        .mapToObj(runs::id)
        .map(id -> Level.isCount(id) ? "trial " + id : id)
        .toList();
  }

  private static List<String> pattern(Row row) {
    return Stream.of(FailureRates.CONDITION, FailureRates.FAILED, FailureRates.OTHER_FAILED)
        .map(row::text)
        .toList();
  }

  private static CitedTakeaway takeaway(List<Row> alike, List<Row> group, String named) {
    Row top = alike.get(0);
    String lacking = " no finite " + Words.either(alike.stream().map(Row::metric).toList(), NAMED);
    if (!Verdict.EFFECT.of(top)) {
      long failed =
          (long) (top.number(FailureRates.FAILED) + top.number(FailureRates.OTHER_FAILED));
      long runs = (long) (top.number(FailureRates.RUNS) + top.number(FailureRates.OTHER_RUNS));
      String counts = Words.number(failed) + " of " + Words.count(runs, "run");
      // One failure fits any condition.
      String suspect =
          top.number(FailureRates.FAILED) < 2
              ? "No parameter is shown to predict which."
              : "When %s, %s did, but that may be chance."
                  .formatted(
                      top.text(FailureRates.CONDITION),
                      outOf(top, FailureRates.FAILED, FailureRates.RUNS));
      String text = "%s failed or gave%s%s.\n%s".formatted(counts, lacking, named, suspect);
      return CitedTakeaway.citing(ImpactSpec.FAILURES_UNEXPLAINED, text, alike);
    }
    List<Row> real =
        group.stream()
            .filter(row -> row.is(Column.METRIC, top.metric()) && Verdict.EFFECT.of(row))
            .toList();
    List<String> further =
        real.stream().skip(1).map(row -> row.text(FailureRates.CONDITION)).toList();
    return CitedTakeaway.citing(
        ImpactSpec.FAILURES,
        "Runs fail or give"
            + lacking
            + " when "
            + top.text(FailureRates.CONDITION)
            + ".\nThere "
            + outOf(top, FailureRates.FAILED, FailureRates.RUNS)
            + " did, against "
            + outOf(top, FailureRates.OTHER_FAILED, FailureRates.OTHER_RUNS)
            + " others."
            + (further.isEmpty() || top.number(FailureRates.OTHER_FAILED) == 0
                ? ""
                : " They also do so more often when " + Words.either(further, NAMED) + "."),
        real);
  }

  private static String outOf(Row row, Column<Long> part, Column<Long> whole) {
    return Words.number((long) row.number(part)) + " of " + Words.number((long) row.number(whole));
  }
}
