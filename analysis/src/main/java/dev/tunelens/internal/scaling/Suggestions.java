package dev.tunelens.internal.scaling;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.forecast.ExperimentDesign;
import dev.tunelens.internal.forecast.Forecast;
import dev.tunelens.internal.forecast.Model;
import dev.tunelens.internal.forecast.Point;
import dev.tunelens.internal.forecast.Series;
import dev.tunelens.internal.forecast.Site;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Choices;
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

  private final SheetBuilder rows;

  Suggestions(Answer answer) {
    rows =
        answer.sheet(
            "suggestions",
            Heading.METRIC,
            Heading.count("rank"),
            Heading.number("scale", Unit.NONE),
            Heading.number("size", Unit.NONE),
            Heading.measure("predicted"),
            Heading.number("cost", Unit.NONE),
            Heading.fraction("variance_removed"),
            Heading.UNIT);
  }

  /** Adds a group's suggestions. One point is enough, since that is when they help most. */
  void add(Group group, MetricColumn metric, Series series, double size, Request request) {
    boolean modelled = series.scales().length > 1;
    // With one scale to go by, the job is taken to scale perfectly.
    ToDoubleFunction<Site> time = site -> site.size() / site.scale();
    if (modelled) {
      time = new Forecast(series, Model.AUTO, Choices.DEFAULT.confidence())::time;
    }
    Map<Site, Double> costs = new LinkedHashMap<>();
    for (Site site : candidates(series, size, request)) {
      costs.put(site, site.scale() * time.applyAsDouble(site));
    }
    int rank = 0;
    for (ExperimentDesign.Pick pick :
        ExperimentDesign.choose(
            series.points().stream().map(Point::site).toList(),
            List.copyOf(costs.keySet()),
            site -> requireNonNull(costs.get(site)),
            request.suggest())) {
      Site site = pick.site();
      double predicted = modelled ? time.applyAsDouble(site) : Double.NaN;
      rows.add(
          group.key(),
          metric.name(),
          ++rank,
          site.scale(),
          request.size().isEmpty() ? null : site.size(),
          predicted,
          predicted * site.scale(),
          pick.gain(),
          metric.field().unit().label());
    }
  }

  private static List<Site> candidates(Series series, double size, Request request) {
    double most = Math.max(Scales.FAR * series.largest(), 4 * series.smallest());
    Set<Double> scales =
        Scales.between(series.smallest(), request.predict().stream().reduce(most, Math::max));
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
        .flatMap(amount -> scales.stream().map(scale -> new Site(scale, amount)))
        .filter(
            site ->
                series.at(site) == null && !series.isOverloaded(site) && !series.isOnCliff(site))
        .toList();
  }

  Sheet build() {
    return rows.build();
  }
}
