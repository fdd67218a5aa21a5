package dev.tunelens.internal.analyses.summary;

import dev.tunelens.internal.analyses.summary.SummarySpec.Spread;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Sketch;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The distribution of a metric in a group: over runs, or over samples or tasks. */
public record Summary(Field metric, long n, double mean, List<Double> quartiles) {
  private static final double[] QUARTILES = {0, 0.25, 0.5, 0.75, 1};

  double quartile(int which) {
    return quartiles.get(which);
  }

  /** Sums up the named metrics, or all. */
  public static Findings of(AnalysisInput input, List<String> names) {
    List<MetricColumn> metrics = names.isEmpty() ? input.runs().metrics() : input.metrics(names);
    FindingsBuilder answer = new FindingsBuilder(input, metrics);
    answer.accountForUndirected(metrics);
    TableBuilder<Summary> overRuns = answer.table(Spread.RUNS);
    TableBuilder<Summary> overSamples = answer.table(Spread.SAMPLES);
    for (Group group : answer.groups()) {
      for (MetricColumn metric : metrics) {
        int[] rows = group.measured(metric);
        if (rows.length > 0) {
          overRuns.add(group.key(), of(metric.field(), metric.values(rows)));
        }
        Sketch samples =
            Sketch.pooled(
                IntStream.of(rows).mapToObj(metric::sketch).filter(Objects::nonNull).toList());
        if (samples.count() > 0) {
          overSamples.add(group.key(), of(metric.field(), samples));
        }
      }
    }
    return answer.findings(
        SummarySpec.ANALYSIS, List.of(overRuns.build(), overSamples.build()), List.of());
  }

  private static Summary of(Field metric, double[] values) {
    return new Summary(
        metric,
        values.length,
        Descriptive.mean(values),
        boxed(Descriptive.quantiles(values, QUARTILES)));
  }

  private static Summary of(Field metric, Sketch samples) {
    return new Summary(
        metric, samples.count(), samples.mean(), boxed(samples.quantiles(QUARTILES)));
  }

  private static List<Double> boxed(double[] values) {
    return DoubleStream.of(values).boxed().toList();
  }
}
