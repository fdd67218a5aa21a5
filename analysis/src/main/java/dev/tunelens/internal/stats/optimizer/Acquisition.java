package dev.tunelens.internal.stats.optimizer;

import dev.tunelens.internal.stats.optimizer.GaussianProcess.Belief;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Erf;
import org.jspecify.annotations.Nullable;

/**
 * What a trial at a point is worth: its expected improvement on the best feasible point, times its
 * chance of finishing and meeting the constraints (Gardner et al., 2014).
 */
final class Acquisition {
  /** A model needs so many runs to tell their noise, and so many points to guide a search. */
  static final int FEWEST = 5;

  /** The best often lies on a limit, and half the trials there would miss it. In deviations. */
  private static final double MARGIN = 1.5;

  private final @Nullable OutcomeModel objective;
  private final List<OutcomeModel> further = new ArrayList<>();
  private final @Nullable FrontGain front;
  private final List<Barrier> barriers = new ArrayList<>();
  private final List<double[]> taken = new ArrayList<>();
  private final int positions;
  private double incumbent = Double.POSITIVE_INFINITY;

  /** An outcome whose score must stay below a limit. */
  private record Barrier(OutcomeModel model, double limit) {
    /** The standard deviations by which a point is expected to stay below. */
    double room(Belief belief) {
      return (limit - belief.mean()) / Math.sqrt(belief.variance() + model.scatter());
    }
  }

  Acquisition(SearchSpace space, List<Observation> tried, SplittableRandom random) {
    positions = space.positions();
    objective = model(space, tried, one -> one.losses, random);
    int others = tried.isEmpty() ? 0 : tried.get(0).further.size();
    IntStream.range(0, others)
        .forEach(
            d ->
                Optional.ofNullable(model(space, tried, one -> one.further.get(d), random))
                    .ifPresent(further::add));
    List<double[]> feasible =
        tried.stream()
            .filter(Observation::feasible)
            .map(Observation::means)
            .filter(means -> DoubleStream.of(means).allMatch(Double::isFinite))
            .toList();
    front =
        objective == null
                || objective.sparse()
                || others == 0
                || further.size() < others
                || feasible.isEmpty()
            ? null
            : new FrontGain(
                Stream.concat(Stream.of(objective), further.stream()).toList(), feasible);
    int constraints = tried.stream().mapToInt(one -> one.excesses.length).max().orElse(0);
    for (int c = 0; c < constraints; c++) {
      int which = c;
      addBarrier(
          model(
              space,
              tried,
              one ->
                  DoubleStream.of(one.excesses)
                      .skip(which)
                      .limit(1)
                      .filter(Double::isFinite)
                      .toArray(),
              random));
    }
    addBarrier(
        model(
            space,
            tried,
            one ->
                one.pending()
                    ? new double[0]
                    : new double[] {(double) one.lost / (one.lost + one.losses.length) - 0.5},
            random));
    tried.forEach(one -> taken.add(space.features(one.point)));
  }

  private static @Nullable OutcomeModel model(
      SearchSpace space,
      List<Observation> tried,
      Function<Observation, double[]> outcome,
      SplittableRandom random) {
    List<Observation> known = tried.stream().filter(one -> outcome.apply(one).length > 0).toList();
    List<double[]> values = known.stream().map(outcome).toList();
    if (known.size() < 2
        || values.stream().mapToInt(own -> own.length).sum() < FEWEST
        || values.stream().flatMapToDouble(DoubleStream::of).allMatch(v -> v == values.get(0)[0])) {
      return null;
    }
    List<double[]> x = known.stream().map(one -> space.features(one.point)).toList();
    return new OutcomeModel(space.positions(), x, values, random);
  }

  private void addBarrier(@Nullable OutcomeModel model) {
    if (model != null) {
      barriers.add(new Barrier(model, model.score(0)));
    }
  }

  /** The model of the loss; null while there are too few trials, or all gave the same. */
  @Nullable OutcomeModel objective() {
    return objective;
  }

  /** Takes the score of a feasible point as one to improve on. */
  void beat(double score) {
    incumbent = Math.min(incumbent, score);
  }

  /** Pretends that a trial returned what was predicted, so that the next pick lies elsewhere. */
  void assumeTried(double[] x) {
    taken.add(x);
    boolean feasible = true;
    for (Barrier barrier : barriers) {
      double mean = barrier.model.at(x).mean();
      feasible &= mean <= barrier.limit;
      barrier.model.assume(x, mean);
    }
    if (front != null) {
      front.assumeTried(x, feasible);
    }
    if (objective != null) {
      double mean = objective.at(x).mean();
      objective.assume(x, mean);
      beat(feasible ? mean : incumbent);
    }
  }

  /** A trial that gave no value improved on nothing, however promising its place looks. */
  void assumeLost(double[] x) {
    if (objective != null) {
      double mean = objective.at(x).mean();
      objective.assume(x, Double.isFinite(incumbent) ? Math.max(mean, incumbent) : mean);
    }
  }

  /** The probability of finishing within the constraints; NaN if the trials show no obstacle. */
  double chance(double[] x) {
    return barriers.isEmpty()
        ? Double.NaN
        : Math.exp(
            barriers.stream()
                .mapToDouble(b -> logNormalBelow(b.room(b.model.measuredAt(x))))
                .sum());
  }

  private double logChance(double[] x) {
    double sum = 0;
    for (Barrier barrier : barriers) {
      sum +=
          logNormalBelow(barrier.room(barrier.model.at(x)) - (barrier.model.binary() ? 0 : MARGIN));
    }
    return sum;
  }

  /** The logarithm of a point's worth, which still ranks points where the worth underflows. */
  double logWorth(double[] x) {
    // Squared, since the objective's model knows least, and so hopes most, where trials are lost.
    double logChance = 2 * logChance(x);
    if (objective == null || objective.sparse() || incumbent == Double.POSITIVE_INFINITY) {
      return logChance + Math.log(1e-12 + clearance(x));
    }
    if (front != null) {
      return logChance + front.logWorth(x);
    }
    Belief belief = objective.at(x);
    double deviation = Math.sqrt(belief.variance());
    // A run tells little where the function is already known better than noise (Huang et al.,
    // 2006).
    double news = 1 - Math.sqrt(objective.scatter() / (objective.scatter() + belief.variance()));
    return logChance
        + Math.log(deviation)
        + Math.log(1e-12 + news)
        + logImprovement((incumbent - belief.mean()) / deviation);
  }

  /** The squared distance to the nearest point that was tried. */
  private double clearance(double[] x) {
    double least = x.length;
    for (double[] other : taken) {
      double sum = 0;
      for (int f = 0; f < x.length && sum < least; f++) {
        double gap = x[f] - other[f];
        sum += f < positions ? gap * gap : Math.abs(Math.signum(gap));
      }
      least = Math.min(least, sum);
    }
    return least;
  }

  /** ln(φ(z) + zΦ(z)), by its asymptote far below the incumbent (Ament et al., 2023). */
  static double logImprovement(double z) {
    return z < -6
        ? logDensity(z) - Math.log(z * z + 3)
        : Math.log(Math.exp(logDensity(z)) + z * Math.exp(logNormalBelow(z)));
  }

  private static double logNormalBelow(double z) {
    return z < -8 ? logDensity(z) - Math.log(-z) : Math.log(Erf.erfc(-z / Math.sqrt(2)) / 2);
  }

  private static double logDensity(double z) {
    return -(z * z + Math.log(2 * Math.PI)) / 2;
  }

  /** Null with one objective, and while some objective has no model. */
  @Nullable FrontGain front() {
    return front;
  }

  /** The models of the objectives after the first; none unless there is a {@link #front}. */
  List<OutcomeModel> further() {
    return front == null ? List.of() : further;
  }
}
