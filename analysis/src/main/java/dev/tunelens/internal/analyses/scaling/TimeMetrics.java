package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.TraceException;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.List;
import java.util.Optional;

/** Finds the metrics that a scaling model can take as a job's time. */
final class TimeMetrics {
  private TimeMetrics() {}

  /** The metrics that the user named, or else the one that is the runs' time. */
  static List<MetricColumn> chosen(Runs runs, List<String> names, List<RunNumbers> axes) {
    if (names.isEmpty()) {
      List<MetricColumn> others =
          runs.metrics().stream()
              .filter(
                  metric -> axes.stream().noneMatch(axis -> axis.sources().contains(metric.name())))
              .toList();
      Optional<MetricColumn> timeByName = others.stream().filter(TimeMetrics::isTime).findFirst();
      return List.of(
          runs.time()
              .filter(others::contains)
              .or(() -> timeByName)
              .orElseThrow(
                  () ->
                      TraceException.usage(
                          "No metric is known to be a time. Name the one to model with -m.")));
    }
    List<MetricColumn> named = names.stream().distinct().map(runs::metric).toList();
    for (MetricColumn metric : named) {
      if (metric.field().better() == Better.HIGH || metric.field().quality()) {
        throw TraceException.usage(
            "scaling models a time, and "
                + metric.name()
                + " is a score or a rate. Name a time with -m; a score by iteration goes to --objective.");
      }
    }
    return named;
  }

  static boolean isTime(MetricColumn metric) {
    return metric.field().unit() == Unit.SECONDS
        || (metric.field().unit() == Unit.NONE
            && RunNumbers.bare(metric.name()).matches(".*(time|duration|elapsed|seconds).*"));
  }
}
