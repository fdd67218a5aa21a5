package dev.tunelens.internal.analyses.scaling;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.NextRuns;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.forecast.ExperimentDesign;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.Point;
import dev.tunelens.internal.stats.forecast.ScaleAndSize;
import dev.tunelens.internal.stats.forecast.ScalingModel;
import dev.tunelens.internal.stats.forecast.Series;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;

/** The table of the runs to make next. */
final class Suggestions {
  /** At most this many sizes of data are tried, besides the one that predictions are for. */
  private static final int MOST_SIZES = 8;

  /** A run to make next. Its size and its time are NaN if they are not known. */
  record SuggestedRun(
      MetricColumn metric, int rank, ExperimentDesign.Pick pick, double size, double time) {
    double scale() {
      return pick.site().scale();
    }

    double cost() {
      return time * scale();
    }
  }

  private final TableBuilder<SuggestedRun> rows;

  Suggestions(FindingsBuilder builder) {
    rows = builder.table(NextRuns.TABLE);
  }

  /** Adds a group's suggestions. One point is enough, since that is when they help most. */
  void add(Group group, MetricColumn metric, Series series, double size, AnalysisOptions options) {
    boolean modelled = series.scales().length > 1;
    // With one scale to go by, the job is taken to scale perfectly.
    ToDoubleFunction<ScaleAndSize> time = site -> site.size() / site.scale();
    if (modelled) {
      time = new Forecast(series, ScalingModel.AUTO, AnalysisOptions.DEFAULT.confidence)::time;
    }
    Map<ScaleAndSize, Double> costs = new LinkedHashMap<>();
    for (ScaleAndSize site : candidates(series, size, options)) {
      costs.put(site, site.scale() * time.applyAsDouble(site));
    }
    int rank = 0;
    for (ExperimentDesign.Pick pick :
        ExperimentDesign.choose(
            series.points().stream().map(Point::site).toList(),
            List.copyOf(costs.keySet()),
            site -> requireNonNull(costs.get(site)),
            options.suggest)) {
      ScaleAndSize site = pick.site();
      double predicted = modelled ? time.applyAsDouble(site) : Double.NaN;
      double amount = options.size.isEmpty() ? Double.NaN : site.size();
      rows.add(group.key(), new SuggestedRun(metric, ++rank, pick, amount, predicted));
    }
  }

  private static List<ScaleAndSize> candidates(
      Series series, double size, AnalysisOptions options) {
    double most = Math.max(Scales.FAR * series.largest(), 4 * series.smallest());
    Set<Double> scales =
        Scales.between(series.smallest(), options.predict.stream().reduce(most, Math::max));
    double[] measured = series.sizes();
    Set<Double> sizes = new TreeSet<>(List.of(size));
    for (int i = 0; i < MOST_SIZES; i++) {
      sizes.add(measured[i * (measured.length - 1) / (MOST_SIZES - 1)]);
    }
    for (double larger = 2 * measured[measured.length - 1];
        larger < size && sizes.size() < 2 * MOST_SIZES;
        larger *= 2) {
      sizes.add(larger);
    }
    return sizes.stream()
        .flatMap(amount -> scales.stream().map(scale -> new ScaleAndSize(scale, amount)))
        .filter(
            site ->
                series.at(site) == null && !series.isOverloaded(site) && !series.isOnCliff(site))
        .toList();
  }

  ResultTable build() {
    return rows.build();
  }
}
