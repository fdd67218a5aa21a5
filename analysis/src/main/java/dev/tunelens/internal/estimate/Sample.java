package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** A metric's independent draws in each of some configurations, and what else is known of each. */
final class Sample {
  /** With fewer, a t test of a search has so few degrees of freedom that all its trials tie. */
  private static final int FEWEST_REPEATS = 4;

  final Runs runs;
  final MetricColumn metric;

  /** Those that have a value. */
  final List<Configuration> configurations;

  /** The rows of each draw. */
  final List<int[]> draws = new ArrayList<>();

  /** The draws of each configuration. */
  final List<int[]> cells = new ArrayList<>();

  /**
   * Whether a sampler only came upon some configurations again, too seldom or with the same score.
   */
  final boolean reproposed;

  final double[] raw;
  final boolean logarithmic;

  /** On the model's scale. */
  final double[] values;

  /** For each configuration, the step to which its values are known. */
  final double[] steps;

  /** The first row of each draw. */
  final int[] rows;

  Sample(Runs runs, List<Configuration> all, MetricColumn metric, boolean multiplicative) {
    this.runs = runs;
    this.metric = metric;
    List<Configuration> measured = all.stream().filter(c -> c.values(metric).length > 0).toList();
    this.reproposed = isReproposed(measured);
    this.configurations = reproposed ? measured.stream().flatMap(this::byValue).toList() : measured;
    List<LevelColumn> fixing = Draws.fixing(runs, metric);
    for (Configuration configuration : configurations) {
      int first = draws.size();
      draws.addAll(
          Draws.of(
              Vectors.filter(configuration.rows(), row -> Double.isFinite(metric.value(row))),
              fixing));
      cells.add(IntStream.range(first, draws.size()).toArray());
    }
    this.rows = draws.stream().mapToInt(own -> own[0]).toArray();
    this.raw = draws.stream().mapToDouble(own -> Descriptive.mean(metric.values(own))).toArray();
    this.logarithmic = multiplicative && DoubleStream.of(raw).allMatch(value -> value > 0);
    this.values = logarithmic ? Vectors.map(raw, Math::log) : raw;
    double least = metric.field().unit().evidentStep(DoubleStream.of(raw));
    this.steps =
        configurations.stream()
            .mapToDouble(
                c ->
                    IntStream.of(c.rows()).mapToDouble(metric::resolution).reduce(least, Math::max))
            .toArray();
  }

  int withinDf() {
    return draws.size() - cells.size();
  }

  /** The first row of each configuration. */
  int[] cellRows() {
    return cells.stream().mapToInt(own -> rows[own[0]]).toArray();
  }

  /** The configuration of each draw. */
  int[] cellOfDraw() {
    int[] cell = new int[draws.size()];
    for (int c = 0; c < cells.size(); c++) {
      Arrays.fill(cell, cells.get(c)[0], cells.get(c)[0] + cells.get(c).length, c);
    }
    return cell;
  }

  /** The coarsest step, on the model's scale. */
  double step() {
    return IntStream.range(0, steps.length)
        .mapToDouble(c -> steps[c] / (logarithmic ? raw[cells.get(c)[0]] : 1))
        .max()
        .orElse(0);
  }

  /**
   * For a cost, each draw's place among the start times, from 0 to 1. A score's rise during a
   * search is the tuner's doing, and the order of lines says nothing, as files get sorted.
   */
  Optional<double[]> order() {
    double[] starts = Vectors.gather(rows, row -> runs.details(row).start());
    return Draws.isCost(metric.field())
            && DoubleStream.of(starts).allMatch(Double::isFinite)
            && DoubleStream.of(starts).anyMatch(start -> start != starts[0])
        ? Optional.of(
            Vectors.map(new NaturalRanking().rank(starts), rank -> (rank - 0.5) / starts.length))
        : Optional.empty();
  }

  /** A column that is 1 for the runs that count as their last report, if there are any. */
  Optional<double[]> stopped() {
    double[] column =
        Vectors.gather(rows, row -> Censoring.isLastReport(runs, metric, row) ? 1 : 0);
    return Optional.of(column).filter(own -> DoubleStream.of(own).anyMatch(one -> one > 0));
  }

  /** A plan would repeat all configurations alike. */
  private boolean isReproposed(List<Configuration> all) {
    int[] counts = all.stream().mapToInt(c -> c.values(metric).length).toArray();
    if (runs.levels(Role.REPEAT).stream().anyMatch(repeat -> repeat.levels().size() > 1)
        || IntStream.of(counts).allMatch(count -> count == counts[0])) {
      return false;
    }
    int repeats = IntStream.of(counts).sum() - counts.length;
    long fresh = all.stream().flatMap(this::byValue).count() - counts.length;
    int[] firsts = all.stream().mapToInt(c -> c.rows()[0]).toArray();
    // A search varies several parameters, and gives nearly every trial a value of its own.
    List<LevelColumn> varied =
        runs.levels(Role.PARAMETER).stream().filter(p -> p.varies(firsts)).toList();
    boolean seldom =
        repeats < FEWEST_REPEATS
            && 10 * repeats < counts.length
            && IntStream.of(counts).allMatch(count -> count <= 2)
            && varied.size() > 1
            && varied.stream().anyMatch(p -> 4 * p.distinct(firsts) > 3 * firsts.length);
    return (2 * IntStream.of(counts).filter(count -> count == 1).count() >= counts.length
            || runs.details(all.get(0).rows()[0]).number() >= 0)
        && (seldom || fresh == 0 || (Draws.isScore(metric.field()) && 2 * fresh < repeats));
  }

  /**
   * Where a score does not vary by chance, another value means that something unrecorded changed.
   */
  private Stream<Configuration> byValue(Configuration whole) {
    double[] distinct = DoubleStream.of(whole.values(metric)).distinct().toArray();
    return Descriptive.relativeRange(distinct) < Noise.ROUNDING
        ? Stream.of(whole)
        : DoubleStream.of(distinct)
            .mapToObj(value -> whole.repeats(i -> metric.value(whole.rows()[i]) == value));
  }

  /**
   * The factor that widens the noise of cross-validation, whose training sets overlap: a mean score
   * over n folds has the variance s²(1/n + 1/(n − 1)), and not s²/n (Nadeau and Bengio, 2003).
   */
  double overlap() {
    int folds = runs.findLevels(Field.FOLD.name()).map(fold -> fold.distinct(rows)).orElse(1);
    return folds > 1 && Draws.isScore(metric.field()) ? 1 + folds / (folds - 1.0) : 1;
  }

  /** For each draw, whether it was its configuration's first, second or a later one. */
  int[] turns() {
    int[] turns = new int[rows.length];
    for (int[] own : cells) {
      int[] order = Vectors.order(Vectors.gather(own, draw -> runs.details(rows[draw]).start()));
      IntStream.range(0, own.length).forEach(turn -> turns[own[order[turn]]] = Math.min(2, turn));
    }
    return turns;
  }
}
