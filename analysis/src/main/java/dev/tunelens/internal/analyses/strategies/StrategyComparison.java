package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.question.ConfigurationMeans;
import dev.tunelens.internal.analyses.question.Confounder;
import dev.tunelens.internal.analyses.question.Question;
import dev.tunelens.internal.analyses.question.Requirement;
import dev.tunelens.internal.analyses.question.Verdict;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Tails;
import dev.tunelens.internal.stats.Vectors;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The strategies of one group, compared on one metric. */
final class StrategyComparison {
  private final Runs runs;
  private final LayerSpace space;
  private final ConfigurationMeans means;
  private final List<Requirement> requirements;
  private final boolean guardsQuality;
  private final double confidence;
  private final double[] merit;
  private final Confounder confounder;

  /** An improvement, as a fraction, with its interval and whether it can be believed. */
  record Gain(double value, Interval interval, @Nullable Verdict verdict) {
    static final Gain NONE = new Gain(Double.NaN, Interval.NONE, null);
  }

  /** The means must be of the space's configurations, in order. */
  StrategyComparison(Question question, LayerSpace space, ConfigurationMeans means) {
    this.runs = question.runs();
    this.space = space;
    this.means = means;
    this.requirements = question.choices().requirements();
    this.guardsQuality = requirements.isEmpty() && !means.metric().field().quality();
    this.confidence = question.confidence();
    this.confounder = new Confounder(runs, means.metric(), means.configurations());
    this.merit = merit(space::get);
  }

  LayerSpace space() {
    return space;
  }

  ConfigurationMeans means() {
    return means;
  }

  Better better() {
    return means.metric().field().better();
  }

  Confounder confounder() {
    return confounder;
  }

  LayerSpace.Search search(Strategy strategy) {
    return space.search(strategy, merit);
  }

  /** The configuration's mean, signed so that more is better; NaN if it is not eligible. */
  double merit(int index) {
    return merit[index];
  }

  /** The merit of each configuration, judged on the runs that {@code view} shows of it. */
  double[] merit(IntFunction<Configuration> view) {
    List<Configuration> seen = IntStream.range(0, space.size()).mapToObj(view).toList();
    double[] merits =
        seen.stream()
            .mapToDouble(
                c ->
                    IntStream.of(c.rows()).allMatch(runs::isFeasible)
                        ? better().merit(means.mean(c))
                        : Double.NaN)
            .toArray();
    for (Requirement requirement : rules(seen)) {
      MetricColumn constrained = runs.metric(requirement.metric());
      double atBaseline = seen.get(space.baseline()).mean(constrained);
      for (int i = 0; i < merits.length; i++) {
        // Keeping the baseline gives up no quality, even where its score went unrecorded.
        boolean exempt = guardsQuality && i == space.baseline();
        merits[i] =
            exempt || requirement.holds(seen.get(i).mean(constrained), atBaseline)
                ? merits[i]
                : Double.NaN;
      }
    }
    return merits;
  }

  /** The constraints in force. */
  List<Requirement> rules() {
    return rules(means.configurations());
  }

  /** The constraints for whoever has seen only these runs of each configuration. */
  List<Requirement> rules(List<Configuration> seen) {
    Optional<MetricColumn> found = runs.quality();
    if (!guardsQuality || found.isEmpty()) {
      return requirements;
    }
    MetricColumn quality = found.get();
    double reference = seen.get(space.baseline()).mean(quality);
    if (Double.isNaN(reference)) {
      Comparator<Double> byMerit = Comparator.comparingDouble(quality.field().better()::merit);
      reference =
          seen.stream()
              .map(c -> c.mean(quality))
              .filter(Double::isFinite)
              .max(byMerit)
              .orElse(Double.NaN);
    }
    return Double.isNaN(reference)
        ? List.of()
        : List.of(Requirement.withinOnePercent(quality, reference));
  }

  /** By how much a configuration misses a constraint; 0 or less if it meets it. */
  double excess(Requirement rule, Configuration configuration, Configuration baseline) {
    MetricColumn constrained = runs.metric(rule.metric());
    return rule.excess(configuration.mean(constrained), baseline.mean(constrained));
  }

  /** What a reader must know about the guard on quality. */
  List<NoteEntry> notes() {
    Optional<MetricColumn> quality = runs.quality();
    if (!guardsQuality || quality.isEmpty()) {
      return List.of();
    }
    if (rules().isEmpty()) {
      return List.of(
          NoteEntry.info(
              "quality-unchecked",
              "A group has no scores, so its winners may have given up quality."));
    }
    Configuration baseline = space.get(space.baseline());
    if (Double.isNaN(baseline.mean(quality.get()))) {
      return List.of(
          NoteEntry.info(
              "quality-from-best",
              "A baseline has no score, so a winner must be within 1% of its group's best quality."));
    }
    Confounder testSet = new Confounder(runs, quality.get(), means.configurations());
    return space.strategies().stream()
            .anyMatch(s -> testSet.varies(List.of(baseline, space.get(search(s).winner()))))
        ? List.of(
            NoteEntry.info(
                "quality-confounded",
                "Some winners were scored on another test set than the baseline, so it is not certain that they kept its quality."))
        : List.of();
  }

  /** The improvement of one mean on another, as a fraction of the other. */
  double improvement(double mean, double reference) {
    double change = better().merit(mean - reference) / Math.abs(reference);
    return mean == reference || Math.abs(change) < Noise.ROUNDING ? 0 : change;
  }

  /**
   * How much a search's winner gains on a reference. The interval allows for the winner being the
   * luckiest of all that were tried (Bonferroni).
   */
  Gain gain(LayerSpace.Search search, int reference) {
    int winner = search.winner();
    if (winner == LayerSpace.NONE || reference == LayerSpace.NONE) {
      return Gain.NONE;
    }
    double value = improvement(means.mean(winner), means.mean(reference));
    if (winner == reference) {
      return new Gain(0, Interval.NONE, search.tried().size() > 1 ? Verdict.NOISE : null);
    }
    if (!means.noise().known()) {
      return new Gain(value, Interval.NONE, Verdict.UNTESTED);
    }
    double each = Tails.bonferroni(confidence, search.tried().size());
    double margin =
        Tails.criticalT(each, means.noise().df())
            * Math.sqrt(means.varianceOfDifference(winner, reference));
    Interval mean = Interval.around(means.mean(winner), margin, means.noise().logarithmic());
    double below = improvement(mean.low(), means.mean(reference));
    double above = improvement(mean.high(), means.mean(reference));
    Interval interval = new Interval(Math.min(below, above), Math.max(below, above));
    boolean real = interval.excludesZero();
    boolean confounded =
        real
            && (confounder.varies(List.of(space.get(winner), space.get(reference)))
                || !means.confounder(winner, reference).isEmpty());
    return new Gain(
        value, interval, !real ? Verdict.NOISE : confounded ? Verdict.CONFOUNDED : Verdict.EFFECT);
  }

  /**
   * The gain on the baseline, less the winner's luck: its mean moves toward that of all that were
   * tried, by the part of their spread that noise explains (empirical Bayes).
   */
  double correctedGain(LayerSpace.Search search) {
    int winner = search.winner();
    if (winner == LayerSpace.NONE || !means.noise().known()) {
      return Double.NaN;
    }
    int[] tried =
        search.tried().stream().mapToInt(i -> i).filter(i -> i != space.baseline()).toArray();
    double mean = means.mean(winner);
    if (winner != space.baseline() && tried.length > 1 && means.variance(winner) > 0) {
      double[] scaled = Vectors.gather(tried, i -> means.noise().scaled(means.mean(i)));
      double noise = Descriptive.mean(Vectors.gather(tried, means::variance));
      double real = Math.max(0, Descriptive.squares(scaled) / (tried.length - 1) - noise);
      double luck =
          (means.noise().scaled(mean) - Descriptive.mean(scaled))
              * means.variance(winner)
              / (real + means.variance(winner));
      if (better().merit(luck) > 0) {
        mean = means.noise().logarithmic() ? mean * Math.exp(-luck) : mean - luck;
      }
    }
    return improvement(mean, means.mean(space.baseline()));
  }

  /** The seconds that all repeats of these configurations took; NaN if no time is recorded. */
  double seconds(List<Integer> tried) {
    Optional<MetricColumn> time = runs.time();
    double[] each =
        time.isEmpty()
            ? new double[0]
            : tried.stream()
                .flatMapToDouble(i -> DoubleStream.of(space.get(i).values(time.get())))
                .toArray();
    return each.length == 0 ? Double.NaN : DoubleStream.of(each).sum();
  }
}
