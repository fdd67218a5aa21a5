package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.analyses.question.ConfigurationMeans;
import dev.tunelens.internal.analyses.question.Question;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Pareto;
import dev.tunelens.internal.stats.Tails;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One group's configurations, ranked: the Pareto front, and those tied with the winner. */
final class Shortlist {
  /** How many are shown when none meets the constraints. */
  private static final int NEAREST = 5;

  private final Goal goal;
  private final ConfigurationMeans means;
  private final Constraints constraints;
  private final double confidence;
  private final Reliability reliability;
  private final WinnersCurse curse;
  private final List<Candidate> ranked = new ArrayList<>();

  /**
   * One measured configuration.
   *
   * @param cell its index among the means
   * @param rank its place among the eligible, from 1; 0 if it is not eligible
   * @param tied null when there is nothing to estimate noise from
   * @param interval of its mean of the first objective
   */
  record Candidate(
      Configuration configuration,
      int cell,
      int rank,
      @Nullable Boolean tied,
      boolean pareto,
      Interval interval) {}

  /** Ranks the means, which are those of the first objective. */
  Shortlist(
      Goal goal,
      ConfigurationMeans means,
      Reliability reliability,
      Constraints constraints,
      Optional<Configuration> baseline,
      double confidence) {
    this.goal = goal;
    this.means = means;
    this.reliability = reliability;
    this.constraints = constraints;
    this.confidence = confidence;
    List<Configuration> all = means.configurations();
    List<double[]> merits = IntStream.range(0, all.size()).mapToObj(this::merits).toList();
    // An exact tie goes to the baseline: changing a setting needs a reason.
    Comparator<Integer> bestFirst =
        Comparator.comparing(reliability::unreliable)
            .thenComparing(merits::get, (a, b) -> Arrays.compare(b, a))
            .thenComparing(index -> !baseline.equals(Optional.of(all.get(index))));
    List<Integer> order = IntStream.range(0, all.size()).boxed().sorted(bestFirst).toList();
    List<Integer> eligible = order.stream().filter(c -> constraints.admit(all.get(c))).toList();
    Set<Integer> contenders = contenders(eligible);
    this.curse = new WinnersCurse(means, contenders, confidence);
    if (eligible.isEmpty()) {
      double[] shortfall = all.stream().mapToDouble(constraints::shortfall).toArray();
      order.stream()
          .sorted(Comparator.comparingDouble(cell -> shortfall[cell]))
          .limit(NEAREST)
          .forEach(
              cell ->
                  ranked.add(
                      new Candidate(all.get(cell), cell, 0, null, false, curse.interval(cell))));
      return;
    }
    boolean[] front = Pareto.front(rivals(eligible).stream().map(merits::get).toList());
    for (int i = 0; i < eligible.size(); i++) {
      int cell = eligible.get(i);
      boolean tied = contenders.size() > 1 && contenders.contains(cell);
      Boolean known = (tied || means.noise().known()) ? Boolean.valueOf(tied) : null;
      ranked.add(
          new Candidate(
              all.get(cell),
              cell,
              i + 1,
              known,
              i < front.length && front[i],
              curse.interval(cell)));
    }
  }

  /** The first of the eligible, which are as reliable as the winner. */
  private List<Integer> rivals(List<Integer> eligible) {
    return eligible.stream()
        .filter(cell -> reliability.unreliable(cell) == reliability.unreliable(eligible.get(0)))
        .toList();
  }

  /** The winner, and those that noise cannot tell from it. */
  private Set<Integer> contenders(List<Integer> eligible) {
    // The winner is the luckiest of many, so its lead must be larger to count (Bonferroni).
    double lead = critical(Tails.bonferroni(confidence, eligible.size()));
    return rivals(eligible).stream()
        .filter(cell -> close(cell, eligible.get(0), lead))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** More is better. Rounded, so that the order of a sum cannot break a tie. */
  private double[] merits(int cell) {
    return goal.objectives().stream()
        .mapToDouble(metric -> metric.field().better().merit(mean(cell, metric)))
        .map(
            merit ->
                Double.isNaN(merit)
                    ? -Double.MAX_VALUE
                    : Double.longBitsToDouble(
                        (Double.doubleToLongBits(merit + 0.0) + 2048) & ~4095L))
        .toArray();
  }

  /** A configuration's mean. That of the first objective is adjusted, and has no outliers. */
  double mean(int cell, MetricColumn metric) {
    return metric.name().equals(means.metric().name())
        ? means.mean(cell)
        : means.configurations().get(cell).mean(metric);
  }

  private double critical(double level) {
    return means.noise().known() ? Tails.criticalT(level, means.noise().df()) : Double.NaN;
  }

  private boolean close(int index, int winner, double t) {
    Noise noise = means.noise();
    double gap = Math.abs(noise.scaled(means.mean(index)) - noise.scaled(means.mean(winner)));
    return Descriptive.relativeRange(new double[] {means.mean(index), means.mean(winner)})
            < Noise.ROUNDING
        || gap <= t * Math.sqrt(means.varianceOfDifference(index, winner));
  }

  /** Every eligible configuration, best first; or the nearest ones, if none is eligible. */
  List<Candidate> ranked() {
    return ranked;
  }

  /** Those worth choosing among. */
  List<Candidate> listed() {
    return ranked.stream()
        .filter(entry -> entry.rank() <= 1 || entry.pareto() || Objects.equals(entry.tied(), true))
        .toList();
  }

  /** The others that cannot be told from the winner. */
  List<Configuration> tied() {
    return ranked.stream()
        .skip(1)
        .filter(entry -> Objects.equals(entry.tied(), true))
        .map(Candidate::configuration)
        .toList();
  }

  Optional<Candidate> winner() {
    return ranked.stream().findFirst().filter(entry -> entry.rank() == 1);
  }

  ConfigurationMeans means() {
    return means;
  }

  Reliability reliability() {
    return reliability;
  }

  WinnersCurse curse() {
    return curse;
  }

  /** The unreliable configurations whose finished runs beat the winner's. */
  List<Candidate> passedOver() {
    Better better = means.metric().field().better();
    return ranked.stream()
        .filter(entry -> entry.rank() > 1 && reliability.unreliable(entry.cell()))
        .filter(
            entry -> better.merit(means.mean(entry.cell()) - means.mean(ranked.get(0).cell())) > 0)
        .toList();
  }

  Constraints constraints() {
    return constraints;
  }

  /** The constraints that the winner meets by less than noise. */
  List<Constraints.Bound> narrowlyMet(Question question) {
    Configuration chosen = ranked.get(0).configuration();
    List<Constraints.Bound> narrow = new ArrayList<>();
    for (Constraints.Bound bound : constraints.bounds()) {
      ConfigurationMeans own = question.means(means.configurations(), bound.metric());
      if (own.noise().known()) {
        Interval interval =
            new WinnersCurse(own, Set.of(), confidence)
                .interval(own.configurations().indexOf(chosen));
        if (!bound.holds(interval.low()) || !bound.holds(interval.high())) {
          narrow.add(bound);
        }
      }
    }
    return narrow;
  }
}
