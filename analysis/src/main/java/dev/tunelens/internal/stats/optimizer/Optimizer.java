package dev.tunelens.internal.stats.optimizer;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.optimizer.GaussianProcess.Belief;
import dev.tunelens.internal.stats.optimizer.Proposal.Purpose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Proposes the next trials of a search, by Bayesian optimisation. It serves one batch. */
public final class Optimizer {
  /** With fewer measured points, trials are spread over the space and nothing is predicted. */
  public static final int FEWEST = Acquisition.FEWEST;

  private static final int RANDOM_POINTS = 300;
  private static final int STEPS = 200;
  private static final int SIMULATIONS = 200;
  private static final int MOST_SIMULATED = 10_000;
  private static final int CLIMBS = 3;
  private static final int CLIMB_STEPS = 100;

  /** Steps start from so many of the best points. */
  private static final int BEST_FEW = 5;

  /**
   * Only so many of the best points are rated, and so many lost ones assumed, to bound the time.
   */
  private static final int MOST_RATED = 150;

  private final SearchSpace space;
  private final SplittableRandom random;
  private final Acquisition acquisition;
  private final Set<List<Long>> taken = new HashSet<>();

  /**
   * The best feasible points, by the model's estimate, which discounts luck; or those on the front.
   */
  private final List<Rated> leaders;

  private record Rated(Observation tried, double mean, double estimate) {}

  @SuppressWarnings("ArrayRecordComponent")
  private record Pick(double[] point, double worth) {}

  /** Fits the models. Each point is in the list once. */
  public Optimizer(SearchSpace space, List<Observation> observations, long seed) {
    List<Observation> tried = Observation.losingDiverged(observations);
    this.space = space;
    this.random = new SplittableRandom(seed);
    this.acquisition = new Acquisition(space, tried, random);
    tried.forEach(one -> taken.add(space.key(one.point)));
    OutcomeModel model = acquisition.objective();
    FrontGain front = acquisition.front();
    leaders =
        tried.stream()
            .filter(one -> one.feasible() && (front == null || front.holds(one.means())))
            .sorted(Comparator.comparingDouble(one -> Descriptive.mean(one.losses)))
            .limit(MOST_RATED)
            .map(
                one ->
                    model == null
                        ? new Rated(one, 0, 0)
                        : new Rated(
                            one,
                            Descriptive.mean(
                                DoubleStream.of(one.losses).map(model::score).toArray()),
                            model.at(space.features(one.point)).mean()))
            .sorted(Comparator.comparingDouble(Rated::estimate))
            .toList();
    leaders.forEach(leader -> acquisition.beat(leader.estimate()));
    int[] lost =
        IntStream.range(0, tried.size())
            .filter(i -> !tried.get(i).measured() && !tried.get(i).pending())
            .toArray();
    Vectors.shuffle(lost, random);
    IntStream.of(lost)
        .limit(MOST_RATED)
        .forEach(i -> acquisition.assumeLost(space.features(tried.get(i).point)));
    tried.stream()
        .filter(Observation::pending)
        .limit(MOST_RATED)
        .forEach(one -> acquisition.assumeTried(space.features(one.point)));
  }

  /** Whether the trials show how the loss depends on the point, beyond chance. */
  public boolean informed() {
    OutcomeModel model = acquisition.objective();
    return model != null
        && (model.informed() || acquisition.further().stream().anyMatch(OutcomeModel::informed));
  }

  /** The next trials, the most useful first. There are fewer only if nothing is left to learn. */
  public List<Proposal> batch(int count, double confidence) {
    List<Rated> tied = tied();
    int repeats = Math.min(tied.size(), (count + 2) / 5);
    List<Proposal> batch = new ArrayList<>();
    while (batch.size() < count - repeats) {
      Optional<double[]> next = next();
      if (next.isEmpty()) {
        break;
      }
      batch.add(describe(next.get(), null, confidence));
      take(next.get());
    }
    tied.stream()
        .limit(count - batch.size())
        .forEach(one -> batch.add(describe(one.tried.point, one, confidence)));
    return batch;
  }

  /** The untried point that is worth most; empty if none can be found. */
  private Optional<double[]> next() {
    List<Pick> picks = new ArrayList<>();
    for (int i = 0; i < RANDOM_POINTS || (picks.isEmpty() && i < 100 * RANDOM_POINTS); i++) {
      rate(space.draw(random)).ifPresent(picks::add);
    }
    for (int i = 0; i < STEPS && !leaders.isEmpty(); i++) {
      Rated from =
          leaders.get(
              i
                  % (acquisition.front() == null
                      ? Math.min(BEST_FEW, leaders.size())
                      : leaders.size()));
      rate(step(from.tried.point)).ifPresent(picks::add);
    }
    picks.sort(Comparator.comparingDouble(pick -> -pick.worth));
    return picks.stream()
        .limit(CLIMBS)
        .map(this::climb)
        .max(Comparator.comparingDouble(Pick::worth))
        .map(Pick::point);
  }

  /** Takes the candidate that is worth most as the batch's next trial, and returns its index. */
  public int choose(List<double[]> candidates) {
    double[] costs =
        candidates.stream()
            .mapToDouble(one -> -acquisition.logWorth(space.features(one)))
            .toArray();
    int best = OutcomeModel.ascending(costs).get(0);
    take(candidates.get(best));
    return best;
  }

  private Optional<Pick> rate(double[] point) {
    return taken.contains(space.key(point))
        ? Optional.empty()
        : Optional.of(new Pick(point, acquisition.logWorth(space.features(point))));
  }

  /** Steps are of all sizes, from a third of a range to a thousandth. */
  private double[] step(double[] from) {
    return space.near(from, 0.3 * Math.pow(0.003, Math.pow(random.nextDouble(), 1.5)), random);
  }

  private Pick climb(Pick start) {
    Pick best = start;
    for (int i = 0; i < CLIMB_STEPS; i++) {
      Pick next = rate(step(best.point)).orElse(best);
      best = next.worth > best.worth ? next : best;
    }
    return best;
  }

  private void take(double[] point) {
    taken.add(space.key(point));
    acquisition.assumeTried(space.features(point));
  }

  /**
   * The point with the best mean and those that noise cannot tell from it, the least repeated
   * first; none if the lead is clear.
   */
  private List<Rated> tied() {
    OutcomeModel model = acquisition.objective();
    // Without repeats, a little scatter is more likely the model's error than noise.
    if (model == null
        || acquisition.front() != null
        || leaders.isEmpty()
        || model.noise() < (model.repeated() ? 1e-12 : 0.01)) {
      return List.of();
    }
    Rated lead = leaders.stream().min(Comparator.comparingDouble(Rated::mean)).orElseThrow();
    List<Rated> tied = new ArrayList<>(List.of(lead));
    for (Rated rival : leaders) {
      double variance =
          model.noise() / lead.tried.losses.length + model.noise() / rival.tried.losses.length;
      if (!rival.equals(lead)
          && tied.size() < BEST_FEW
          && rival.mean - lead.mean < 2 * Math.sqrt(variance)) {
        tied.add(rival);
      }
    }
    tied.sort(Comparator.comparingInt(one -> one.tried.losses.length));
    return tied.size() > 1 ? tied : List.of();
  }

  private Proposal describe(double[] point, @Nullable Rated repeated, double confidence) {
    double[] x = space.features(point);
    OutcomeModel model = acquisition.objective();
    if (model == null || (model.sparse() && repeated == null)) {
      return new Proposal(
          point, Purpose.EXPLORE, Double.NaN, Interval.NONE, acquisition.chance(x), List.of());
    }
    Belief belief =
        repeated == null
            ? model.forecast(x)
            : model.forecast(x, repeated.mean, repeated.tried.losses.length);
    FrontGain front = acquisition.front();
    boolean promising =
        !leaders.isEmpty()
            && informed()
            && (front == null
                ? belief.mean() <= leaders.get(Math.min(2, leaders.size() - 1)).estimate()
                : front.promises(x));
    return new Proposal(
        point,
        repeated != null ? Purpose.REPEAT : promising ? Purpose.REFINE : Purpose.EXPLORE,
        model.value(belief.mean()),
        model.interval(belief, confidence),
        acquisition.chance(x),
        acquisition.further().stream()
            .map(
                other ->
                    new Proposal.Forecast(
                        other.value(other.forecast(x).mean()),
                        other.interval(other.forecast(x), confidence)))
            .toList());
  }

  /**
   * Simulates the best losses that so many more trials would reach, in rising order; none without a
   * model. Trials are drawn at random, and for an adaptive tuner mostly near the best so far.
   */
  public double[] reachable(int trials, boolean adaptive) {
    OutcomeModel model = acquisition.objective();
    if (model == null || model.sparse() || leaders.isEmpty()) {
      return new double[0];
    }
    List<double[]> pool = new ArrayList<>();
    for (int i = 0; i < RANDOM_POINTS; i++) {
      double[] x =
          space.features(
              adaptive && i % 3 > 0
                  ? space.near(
                      leaders.get(i % Math.min(BEST_FEW, leaders.size())).tried.point,
                      0.3 * Math.pow(0.1, random.nextDouble()),
                      random)
                  : space.draw(random));
      Belief belief = model.forecast(x);
      pool.add(new double[] {belief.mean(), Math.sqrt(belief.variance()), acquisition.chance(x)});
    }
    double[] bests = new double[SIMULATIONS];
    for (int s = 0; s < bests.length; s++) {
      double best = Double.POSITIVE_INFINITY;
      for (int i = 0; i < Math.min(trials, MOST_SIMULATED); i++) {
        double[] trial = pool.get(random.nextInt(pool.size()));
        best =
            random.nextDouble() > trial[2]
                ? best
                : Math.min(best, trial[0] + trial[1] * random.nextGaussian());
      }
      bests[s] = Double.isFinite(best) ? model.value(best) : best;
    }
    Arrays.sort(bests);
    return bests;
  }
}
