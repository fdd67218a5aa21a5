package dev.tunelens.internal.analyses.summary;

import dev.tunelens.internal.analyses.summary.SummarySpec.Spread;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Sketch;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The distribution of each metric in each group: over runs, and over samples or tasks. */
public final class Summary {
  private static final double[] QUARTILES = {0, 0.25, 0.5, 0.75, 1};

  private Summary() {}

  /** Sums up the named metrics, or all. */
  public static Findings of(Question question, List<String> names) {
    List<MetricColumn> metrics =
        names.isEmpty() ? question.runs().metrics() : question.metrics(names);
    FindingsBuilder answer = new FindingsBuilder(question, metrics);
    answer.accountForUndirected(metrics);
    TableBuilder overRuns = answer.table(Spread.RUNS);
    TableBuilder overSamples = answer.table(Spread.SAMPLES);
    for (Group group : answer.groups()) {
      for (MetricColumn metric : metrics) {
        int[] rows = group.measured(metric);
        double[] values = metric.values(rows);
        add(
            overRuns,
            group,
            metric,
            values.length,
            Descriptive.mean(values),
            Descriptive.quantiles(values, QUARTILES));
        Sketch samples =
            Sketch.pooled(
                IntStream.of(rows).mapToObj(metric::sketch).filter(Objects::nonNull).toList());
        add(
            overSamples,
            group,
            metric,
            samples.count(),
            samples.mean(),
            samples.quantiles(QUARTILES));
      }
    }
    return answer.findings(
        SummarySpec.ANALYSIS, List.of(overRuns.build(), overSamples.build()), List.of());
  }

  private static void add(
      TableBuilder table, Group group, MetricColumn metric, long n, double mean, double[] q) {
    if (n > 0) {
      table
          .row(group.key())
          .set(Spread.METRIC, metric.name())
          .set(Spread.N, n)
          .set(Spread.MEAN, mean)
          .set(Spread.MIN, q[0])
          .set(Spread.P25, q[1])
          .set(Spread.MEDIAN, q[2])
          .set(Spread.P75, q[3])
          .set(Spread.MAX, q[4])
          .set(Spread.UNIT, metric.field().unit());
    }
  }
}
