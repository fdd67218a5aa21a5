package dev.tunelens.internal.overview;

import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Question;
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
    Answer answer = new Answer(question, metrics);
    answer.accountFor(metrics);
    SheetBuilder overRuns = sheet(answer, "summary");
    SheetBuilder overSamples = sheet(answer, "samples");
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
        Sketch samples = new Sketch();
        IntStream.of(rows)
            .mapToObj(metric::sketch)
            .filter(Objects::nonNull)
            .forEach(samples::merge);
        add(
            overSamples,
            group,
            metric,
            samples.count(),
            samples.mean(),
            samples.quantiles(QUARTILES));
      }
    }
    return answer.findings(List.of(overRuns.build(), overSamples.build()), List.of());
  }

  private static SheetBuilder sheet(Answer answer, String name) {
    return answer.sheet(
        name,
        Heading.text("metric"),
        Heading.count("n"),
        Heading.measure("mean").ranked(Heading.USEFUL),
        Heading.measure("min"),
        Heading.measure("p25").ranked(Heading.DETAIL),
        Heading.measure("median"),
        Heading.measure("p75").ranked(Heading.DETAIL),
        Heading.measure("max"),
        Heading.UNIT);
  }

  private static void add(
      SheetBuilder sheet, Group group, MetricColumn metric, long n, double mean, double[] q) {
    if (n > 0) {
      sheet.add(
          group.key(),
          metric.name(),
          n,
          mean,
          q[0],
          q[1],
          q[2],
          q[3],
          q[4],
          metric.field().unit().label());
    }
  }
}
