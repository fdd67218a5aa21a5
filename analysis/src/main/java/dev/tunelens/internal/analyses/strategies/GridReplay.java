package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.optimizer.Observation;
import dev.tunelens.internal.stats.optimizer.Optimizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * One replay of the tuners on a recorded grid. A trial shows one repeat of its configuration, and a
 * tuner's pick is scored on the other repeats. Every tuner starts with the baseline.
 */
final class GridReplay {
  /** The Bayesian tuner's model grows slow, so it stops after so many trials. */
  private static final int MOST_MODELLED = 48;

  /** It rates no more than so many untried configurations for each pick. */
  private static final int MOST_CANDIDATES = 400;

  private final RecordedGrid grid;
  private final StrategyComparison comparison;
  private final int baseline;
  private final Random random;
  private final List<Configuration> shown = new ArrayList<>();
  private final double[] merit;
  private final double[] scores;

  /**
   * The repeats take turns with {@code replay}, so that over the replays each is shown as often.
   */
  GridReplay(RecordedGrid grid, long seed, int replay) {
    this.grid = grid;
    this.comparison = grid.comparison;
    this.baseline = comparison.space().baseline();
    this.random = new Random(new SplittableRandom(seed * 1009 + replay).nextLong());
    MetricColumn metric = comparison.means().metric();
    List<Configuration> others = new ArrayList<>();
    Random offsets = new Random(seed * 1009 + replay / 6);
    for (Configuration all : comparison.means().configurations()) {
      Configuration measured = all.repeats(i -> Double.isFinite(metric.value(all.rows()[i])));
      int repeat = (offsets.nextInt(60) + replay) % measured.rows().length;
      shown.add(measured.repeats(i -> i == repeat));
      others.add(measured.repeats(i -> i != repeat));
    }
    merit = comparison.merit(shown::get);
    double[] confirmed = comparison.merit(others::get);
    scores = new double[grid.size()];
    // A pick that breaks a constraint on the other repeats leaves the baseline in place.
    Arrays.setAll(scores, i -> others.get(Double.isNaN(confirmed[i]) ? baseline : i).mean(metric));
    Arrays.setAll(merit, i -> others.get(i).rows().length == 0 ? Double.NaN : merit[i]);
  }

  /** The score of the best pick so far, after each of these trials. */
  double[] bestSoFar(List<Integer> trials) {
    double[] best = new double[trials.size()];
    int pick = baseline;
    for (int k = 0; k < best.length; k++) {
      pick = better(pick, trials.get(k));
      best[k] = scores[pick];
    }
    return best;
  }

  /** The time spent so far, after each of these trials; NaN where none is recorded. */
  double[] seconds(List<Integer> trials) {
    double[] spent =
        trials.stream()
            .mapToDouble(i -> comparison.seconds(List.of(i)) / comparison.means().runs(i))
            .toArray();
    Arrays.parallelPrefix(spent, Double::sum);
    return spent;
  }

  private int better(int pick, int other) {
    boolean wins =
        Double.isNaN(merit[pick])
            ? !Double.isNaN(merit[other])
            : merit[other] > merit[pick] + Noise.ROUNDING * Math.abs(merit[pick]);
    return wins ? other : pick;
  }

  /** The configurations that a tuner tries, in order, until it has no more to try. */
  List<Integer> trials(Tuner tuner) {
    Set<Integer> trials = new LinkedHashSet<>(List.of(baseline));
    switch (tuner) {
      case RANDOM -> trials.addAll(shuffled(IntStream.range(0, grid.size()).boxed().toList()));
      case ONE_AT_A_TIME -> oneAtATime(trials);
      case HYPER_THEN_PLATFORM -> inTurn(trials, Strategy.HYPER, Strategy.HYPER_THEN_PLATFORM);
      case PLATFORM_THEN_HYPER -> inTurn(trials, Strategy.PLATFORM, Strategy.PLATFORM_THEN_HYPER);
      case BAYESIAN -> bayesian(trials);
    }
    return List.copyOf(trials);
  }

  private List<Integer> shuffled(List<Integer> items) {
    List<Integer> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /**
   * Tries every value of each parameter in turn and keeps the best, until a round finds nothing.
   */
  private void oneAtATime(Set<Integer> trials) {
    List<Integer> order = shuffled(IntStream.range(0, grid.points[0].length).boxed().toList());
    int pick = baseline;
    int start;
    do {
      start = pick;
      for (int parameter : order) {
        for (int other : shuffled(grid.line(pick, parameter))) {
          trials.add(other);
          pick = better(pick, other);
        }
      }
    } while (pick != start);
  }

  private void inTurn(Set<Integer> trials, Strategy first, Strategy both) {
    trials.addAll(shuffled(comparison.space().search(first, merit).tried()));
    trials.addAll(shuffled(comparison.space().search(both, merit).tried()));
  }

  /** As {@code suggest} does, in batches that grow with the trials. */
  private void bayesian(Set<Integer> trials) {
    List<Integer> untried =
        shuffled(IntStream.range(0, grid.size()).filter(i -> i != baseline).boxed().toList());

    List<Observation> observations = new ArrayList<>(List.of(observation(baseline)));
    int most = Math.min(MOST_MODELLED, grid.size());
    while (trials.size() < most) {
      Optimizer optimizer = new Optimizer(grid.space, List.copyOf(observations), random.nextLong());
      for (int left = Math.min(Math.max(1, trials.size() / 3), most - trials.size());
          left > 0;
          left--) {
        if (untried.size() > MOST_CANDIDATES) {
          Collections.shuffle(untried, random);
        }
        int next =
            untried.remove(
                optimizer.choose(
                    untried.stream().limit(MOST_CANDIDATES).map(i -> grid.points[i]).toList()));
        trials.add(next);
        observations.add(observation(next));
      }
    }
  }

  private Observation observation(int index) {
    double value =
        comparison.means().noise().scaled(shown.get(index).mean(comparison.means().metric()));
    return new Observation(
        grid.points[index],
        new double[] {-comparison.better().merit(value)},
        comparison.candidates().constraints().bounds().stream()
            .mapToDouble(
                bound ->
                    bound
                        .requirement()
                        .excess(shown.get(index).mean(bound.metric()), bound.atBaseline()))
            .toArray(),
        0);
  }
}
