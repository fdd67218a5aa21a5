package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchSpec.TunerPairs;
import dev.tunelens.internal.analyses.search.TunerPair.Side;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.estimate.MetricRange;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.search.BestOfRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Compares tuners by the best that they had found after as many trials. */
final class TunerComparison {
  /** Of more tuners than this, only the first is compared with each of the others. */
  private static final int MOST_PAIRED = 6;

  /** Fewer searches of a tuner may agree by chance, where the metric has few values. */
  private static final int FEWEST_IDENTICAL = 4;

  private final TableBuilder<TunerPair> table = new TableBuilder<>(TunerPairs.TABLE, List.of());
  private final AnalysisOptions options;

  private TunerComparison(AnalysisOptions options) {
    this.options = options;
  }

  static ResultTable of(List<NamedSearch> all, AnalysisOptions options, FindingsBuilder builder) {
    TunerComparison comparison = new TunerComparison(options);
    Map<List<String>, Map<String, List<NamedSearch>>> tasks = new LinkedHashMap<>();
    for (NamedSearch search : all) {
      if (search.history().isOrdered() && search.history().best().isPresent()) {
        tasks
            .computeIfAbsent(search.task(), task -> new LinkedHashMap<>())
            .computeIfAbsent(search.tuner(), tuner -> new ArrayList<>())
            .add(search);
      }
    }
    tasks.values().forEach(tuners -> comparison.addAll(List.copyOf(tuners.values())));
    if (all.size() > 1 && comparison.table.size() == 0) {
      builder.note(
          NoteCode.TUNERS_UNCOMPARED.note(
              "No tuners are compared. That takes searches with an order, of one metric and context, with parameters in common, whose names differ in more than a number. --by names the column that tells tuners apart."));
    }
    return comparison.table.build();
  }

  private void addAll(List<List<NamedSearch>> tuners) {
    int n = tuners.size();
    int pairs = n > MOST_PAIRED ? n - 1 : n * (n - 1) / 2;
    double confidence = 1 - (1 - options.confidence) / Math.max(1, pairs);
    for (int i = 0; i < (n > MOST_PAIRED ? 1 : n); i++) {
      for (int j = i + 1; j < n; j++) {
        if (!Collections.disjoint(
            tuners.get(i).get(0).history().varied(), tuners.get(j).get(0).history().varied())) {
          add(tuners.get(i), tuners.get(j), confidence);
        }
      }
    }
  }

  private void add(List<NamedSearch> first, List<NamedSearch> second, double confidence) {
    int budget =
        Stream.concat(first.stream(), second.stream())
            .mapToInt(search -> search.history().ended().size())
            .min()
            .orElseThrow();
    Side one = new Side(first, budget);
    Side other = new Side(second, budget);
    Interval gap = Interval.NONE;
    if (Double.isFinite(Descriptive.mean(one.bests()) + Descriptive.mean(other.bests()))) {
      gap =
          TunerPair.haveSeeds(one, other)
              ? welch(one.bests(), other.bests(), confidence)
              : resampled(one, other, confidence);
    }
    table.add(Map.of(), new TunerPair(one, other, gap));
  }

  /** Bounds on the difference of the mean losses, where each side has its own variance. */
  private static Interval welch(double[] one, double[] other, double confidence) {
    double gap = Descriptive.mean(one) - Descriptive.mean(other);
    if (Descriptive.relativeRange(one) < Noise.ROUNDING
        && Descriptive.relativeRange(other) < Noise.ROUNDING) {
      if (Descriptive.relativeRange(new double[] {one[0], other[0]}) < Noise.ROUNDING) {
        return new Interval(0, 0);
      }
      return Math.min(one.length, other.length) < FEWEST_IDENTICAL
          ? Interval.NONE
          : new Interval(gap, gap);
    }
    double a = Descriptive.variance(one) / (one.length - 1);
    double b = Descriptive.variance(other) / (other.length - 1);
    double share = a / (a + b);
    double df =
        1 / (share * share / (one.length - 1) + Math.pow(1 - share, 2) / (other.length - 1));
    return Interval.around(gap, PValues.criticalT(confidence, df) * Math.sqrt(a + b), false);
  }

  /** Holds one side's best against the bests that a random side would give if it ran again. */
  private Interval resampled(Side one, Side other, double confidence) {
    if (!other.isRandom()) {
      Interval turned = one.isRandom() ? resampled(other, one, confidence) : Interval.NONE;
      return new Interval(-turned.high(), -turned.low());
    }
    double[] losses =
        other.searches().stream()
            .flatMapToDouble(search -> DoubleStream.of(search.history().losses()))
            .toArray();
    Interval again = BestOfRandom.interval(losses, other.budget(), confidence, options.seed);
    double ours = Descriptive.mean(one.bests());
    double theirs = Descriptive.mean(other.bests());
    // The tail has no end, but the metric may: no accuracy is above 1.
    SearchHistory scale = other.searches().get(0).history();
    double[] values =
        DoubleStream.concat(DoubleStream.of(losses), DoubleStream.of(ours))
            .filter(Double::isFinite)
            .map(scale::loss)
            .toArray();
    double least =
        scale.loss(MetricRange.of(scale.metric().field(), values).clamp(scale.loss(again.low())));
    return new Interval(ours - Math.max(theirs, again.high()), ours - Math.min(theirs, least));
  }
}
