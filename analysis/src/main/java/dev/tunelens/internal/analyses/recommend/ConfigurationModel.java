package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Constraints;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Draws;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.ParameterDomain;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.surrogate.Domain;
import dev.tunelens.internal.stats.surrogate.Fit;
import dev.tunelens.internal.stats.surrogate.HeldOutTest;
import dev.tunelens.internal.stats.surrogate.Surrogate;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Surrogates over a group's configurations, for those that were not tried. The winner is point 0.
 */
final class ConfigurationModel {
  /** A surrogate with a lower R² is no ground for advice. */
  private static final double LEAST_EXPLAINED = 0.6;

  private static final double LEVEL = 0.05;

  private final List<List<LevelColumn>> factors;
  private final List<Configuration> configurations;
  private final Domain domain;
  private final double confidence;
  private final long seed;
  private final MetricModel objective;
  private double @Nullable [] adjustedPs;

  /** A metric's surrogate, with the quantiles and the deviation of its held-out errors. */
  record MetricModel(
      MetricColumn metric, Fit fit, Surrogate surrogate, Interval errors, double typical) {
    /** The prediction, on the surrogate's scale, with each feature taken from its donor. */
    double scaledAt(int[] donors) {
      return surrogate.at(repeated(donors, 1)).values()[0];
    }

    Interval around(double scaled) {
      return new Interval(
          fit.scale().from(scaled + errors.low()), fit.scale().from(scaled + errors.high()));
    }

    double merit(double value) {
      return metric.field().better().merit(value);
    }
  }

  private ConfigurationModel(
      AnalysisInput input, Group group, Design design, Estimates means, List<Integer> cells) {
    this.factors = design.movingTogether();
    this.configurations = cells.stream().map(means.configurations()::get).toList();
    this.domain =
        ParameterDomain.of(
            factors.stream().map(factor -> factor.get(0)).toList(),
            configurations.stream().mapToInt(c -> c.rows()[0]).toArray());
    this.confidence = input.confidence();
    this.seed = input.seed(group);
    this.objective = fit(means.metric(), cells.stream().mapToDouble(means::mean).toArray());
  }

  /** Empty if there is nothing to predict, or no surrogate that can be trusted. */
  static Optional<ConfigurationModel> of(AnalysisInput input, Candidates candidates, int winner) {
    Group group = candidates.group();
    Design design = new Design(group);
    if (winner == Candidates.NONE || !design.leavesUntried() || candidates.lender().isPresent()) {
      return Optional.empty();
    }
    Estimates means = candidates.estimates();
    List<Constraints.Bound> bounds = candidates.constraints().bounds();
    int[] others =
        IntStream.range(0, means.size())
            .filter(cell -> cell != winner)
            .filter(
                c ->
                    bounds.stream()
                        .allMatch(
                            b -> Double.isFinite(means.configurations().get(c).mean(b.metric()))))
            .toArray();
    List<Integer> cells =
        IntStream.concat(
                IntStream.of(winner),
                IntStream.of(Fit.sample(others.length, input.seed(group))).map(i -> others[i]))
            .boxed()
            .toList();
    return cells.size() < Fit.FEWEST
        ? Optional.empty()
        : Optional.of(new ConfigurationModel(input, group, design, means, cells))
            .filter(model -> model.objective.fit().explained() >= LEAST_EXPLAINED);
  }

  MetricModel fit(MetricColumn metric) {
    return fit(metric, configurations.stream().mapToDouble(c -> c.mean(metric)).toArray());
  }

  private MetricModel fit(MetricColumn metric, double[] values) {
    Fit fit =
        Fit.of(
            domain,
            values,
            Draws.isCost(metric.field()) && DoubleStream.of(values).allMatch(value -> value > 0),
            seed);
    double[] residuals = fit.residuals();
    double tail = (1 - confidence) / 2;
    double[] ends = Descriptive.quantiles(residuals, tail, 1 - tail);
    return new MetricModel(
        metric,
        fit,
        fit.refit(),
        new Interval(Math.min(0, ends[0]), Math.max(0, ends[1])),
        Math.sqrt(Descriptive.variance(residuals)));
  }

  MetricModel objective() {
    return objective;
  }

  Domain domain() {
    return domain;
  }

  /** The parameters of each feature. */
  List<List<LevelColumn>> factors() {
    return factors;
  }

  /** Whether a feature has an effect, by the held-out test that {@code impact} uses. */
  boolean matters(int feature) {
    if (adjustedPs == null) {
      HeldOutTest test = objective.fit().test();
      adjustedPs =
          PValues.benjaminiHochberg(
              IntStream.range(0, domain.width())
                  .mapToDouble(f -> test.ofFeature(f).significance().apply(List.of()).p())
                  .toArray());
    }
    return adjustedPs[feature] <= LEVEL;
  }

  /** The donor of each feature that makes up a configuration; empty if it was not modelled. */
  Optional<int[]> donors(Configuration configuration) {
    int point = configurations.indexOf(configuration);
    return point < 0
        ? Optional.empty()
        : Optional.of(
            Stream.of(domain.donors(new int[] {point}, new SplittableRandom(seed)))
                .mapToInt(d -> d[0])
                .toArray());
  }

  /** The same donors for so many points. */
  static int[][] repeated(int[] donors, int times) {
    return IntStream.of(donors)
        .mapToObj(donor -> IntStream.range(0, times).map(i -> donor).toArray())
        .toArray(int[][]::new);
  }
}
