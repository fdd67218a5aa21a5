package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import dev.tunelens.internal.analyses.search.SearchSpec.Ending;
import dev.tunelens.internal.analyses.search.SearchSpec.Outlook;
import dev.tunelens.internal.analyses.suggest.NextRuns;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What doubling a search's trials may gain, by the model that {@code suggest} fits.
 *
 * @param gain the mean over simulated continuations; NaN if it is not known
 * @param noisy whether the tolerance is the noise between repeats, and not a negligible amount
 * @param obstacle why nothing can be told; empty if it can
 */
record StopRule(
    Outlook outlook,
    double gain,
    Interval interval,
    double tolerance,
    boolean noisy,
    String obstacle) {
  private static final int FEWEST_FEASIBLE = 8;
  private static final int FEWEST_DF = 3;
  private static final int FEWEST_VALUES = 5;

  /** A tuner's first trials are about random, so they show what is typical of the space. */
  private static final int EARLY = 20;

  /** The share of the continuations that lie beyond each end of the interval. */
  private static final double TAIL = 0.05;

  /**
   * The model misses narrow optima, so the interval must lie within this share of the tolerance.
   */
  private static final double MARGIN = 0.5;

  /** Takes the search's own trials as a source of suggestions. */
  static StopRule of(SearchHistory search, Supplier<NextRuns> model) {
    String obstacle = obstacle(search);
    double[] losses =
        obstacle.isEmpty()
            ? DoubleStream.of(search.losses()).filter(Double::isFinite).toArray()
            : new double[0];
    double[] reached =
        obstacle.isEmpty()
            ? model.get().reachable(search.losses().length, search.isAdaptive())
            : new double[0];
    if (reached.length == 0) {
      return unknown(obstacle.isEmpty() ? "the trials are too few for a model" : obstacle);
    }
    double best = search.loss(search.bestValue());
    double[] gains =
        DoubleStream.of(reached).map(value -> Math.max(0, best - search.loss(value))).toArray();
    double[] ends = Descriptive.quantiles(gains, TAIL, 1 - TAIL);
    double negligible = Math.max(negligible(losses, best), step(losses));
    double noise = noise(search);
    double tolerance = Math.max(negligible, noise);
    return new StopRule(
        ends[1] <= MARGIN * tolerance ? Outlook.STOP : Outlook.CONTINUE,
        Descriptive.mean(gains),
        new Interval(ends[0], ends[1]),
        tolerance,
        noise > negligible,
        "");
  }

  /**
   * A front is never said to be complete. It is still growing if the later half of the trials added
   * to it.
   */
  static StopRule of(SearchHistory search, Front front) {
    String obstacle = obstacle(search);
    boolean growing = front.volume() > front.volumes[(front.volumes.length - 1) / 2];
    return obstacle.isEmpty() && growing
        ? new StopRule(Outlook.CONTINUE, Double.NaN, Interval.NONE, Double.NaN, false, "")
        : unknown(
            obstacle.isEmpty()
                ? "the later half of the trials added nothing to the front, but that does not show it to be complete"
                : obstacle);
  }

  private static StopRule unknown(String obstacle) {
    return new StopRule(Outlook.UNKNOWN, Double.NaN, Interval.NONE, Double.NaN, false, obstacle);
  }

  /**
   * A gain too small to matter: 1% of the best. As a metric may have any offset, that is kept
   * within 1% to 5% of the best's lead over the median early trial.
   */
  private static double negligible(double[] losses, double best) {
    double lead = Descriptive.median(DoubleStream.of(losses).limit(EARLY).toArray()) - best;
    return Math.max(0.01 * lead, Math.min(0.05 * lead, 0.01 * Math.abs(best)));
  }

  /** The least gap between two values: for an accuracy, one test example. */
  private static double step(double[] losses) {
    double[] sorted = DoubleStream.of(losses).sorted().distinct().toArray();
    if (sorted.length < FEWEST_VALUES) {
      return 0;
    }
    return IntStream.range(1, sorted.length)
        .mapToDouble(i -> sorted[i] - sorted[i - 1])
        .filter(gap -> gap > Noise.ROUNDING * Math.abs(sorted[0]))
        .min()
        .orElse(0);
  }

  private static String obstacle(SearchHistory search) {
    long feasible = DoubleStream.of(search.losses()).filter(Double::isFinite).count();
    if (search.varied().isEmpty()) {
      return "no parameter varies";
    }
    if (!search.isOrdered()) {
      return "the order of the trials is not known. Add a column of trial numbers or start times, or if the numbers start again, name what tells the searches apart with --by";
    }
    if (search.losses().length < SearchHistory.FEWEST || feasible < FEWEST_FEASIBLE) {
      return "that takes %s trials, %s of them with a feasible result, and there are %s and %s"
          .formatted(SearchHistory.FEWEST, FEWEST_FEASIBLE, search.losses().length, feasible);
    }
    if (search.isExhaustive()) {
      return "every combination of the values has been tried, so more trials would only repeat them. See the winner with recommend";
    }
    if (search.isSweep()) {
      return "the trials go through a grid in turn, so the early ones say little about the rest";
    }
    return DoubleStream.of(search.losses()).filter(Double::isFinite).distinct().count() == 1
        ? "every trial gave the same value. Check that the parameters reach the program"
        : "";
  }

  /** The deviation between repeats of the better half of the configurations; 0 if unknown. */
  private static double noise(SearchHistory search) {
    MetricColumn metric = search.metric();
    int[] finished =
        search.trials().stream()
            .filter(trial -> trial.ending() == Ending.FINISHED)
            .mapToInt(Attempt::row)
            .filter(row -> search.runs().isFinished(row) && Double.isFinite(metric.value(row)))
            .toArray();
    List<Configuration> all = Configuration.of(finished, search.varied());
    Noise noise =
        Noise.pooled(
            all.stream()
                .sorted(Comparator.comparingDouble(c -> search.loss(c.mean(metric))))
                .limit((all.size() + 1) / 2)
                .map(c -> c.values(metric))
                .toList(),
            false);
    return noise.df() < FEWEST_DF ? 0 : Math.sqrt(noise.variance());
  }
}
