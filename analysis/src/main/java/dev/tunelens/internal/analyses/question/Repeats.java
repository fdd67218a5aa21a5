package dev.tunelens.internal.analyses.question;

import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Huber;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Outliers;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A metric's draws in each configuration, less outliers, and adjusted for what else changed. */
final class Repeats {
  private static final int TURNS = 2;

  private final Runs runs;
  private final MetricColumn metric;
  private final boolean logarithmic;
  private final List<int[]> draws = new ArrayList<>();
  private final double[] raw;
  private final Observations all;
  private BitSet outliers = new BitSet();
  private Adjustment adjustment;

  /** Takes every run as it was measured. The configurations must each have a value. */
  Repeats(Runs runs, List<Configuration> configurations, MetricColumn metric) {
    this.runs = runs;
    this.metric = metric;
    List<LevelColumn> fixing = Draws.fixing(runs, metric);
    List<int[]> cells = new ArrayList<>();
    for (Configuration configuration : configurations) {
      int first = draws.size();
      int[] rows = Vectors.filter(configuration.rows(), row -> Double.isFinite(metric.value(row)));
      draws.addAll(Draws.of(rows, fixing));
      cells.add(IntStream.range(first, draws.size()).toArray());
    }
    int[] cell = new int[draws.size()];
    for (int c = 0; c < cells.size(); c++) {
      for (int draw : cells.get(c)) {
        cell[draw] = c;
      }
    }
    this.raw = draws.stream().mapToDouble(rows -> Descriptive.mean(metric.values(rows))).toArray();
    this.logarithmic =
        metric.field().unit().multiplicative() && DoubleStream.of(raw).allMatch(v -> v > 0);
    this.all =
        new Observations(
            draws.stream().mapToInt(rows -> rows[0]).toArray(),
            cell,
            cells,
            logarithmic ? Vectors.map(raw, Math::log) : raw,
            IntStream.range(0, raw.length).toArray());
    this.adjustment = new Adjustment(all);
  }

  /** Sets outliers aside and adjusts the rest. Each can hide the other, so they take turns. */
  void clean(IntToDoubleFunction step) {
    // A few runs on another host look like outliers, and a mix of hosts hides real ones.
    List<Covariate> covariates = Covariate.besideTime(runs, metric, all);
    List<double[]> columns =
        all.withinDf() == 0
            ? List.of()
            : covariates.stream()
                .flatMap(covariate -> covariate.shapes().get(0).columns().stream())
                .toList();
    List<int[]> alike = runs.findLevels(Field.BATCH.name()).map(this::batches).orElse(all.cells());
    outliers = outliers(Huber.withinCells(all.values(), all.cells(), columns), alike, step);
    adjust(covariates);
    for (int turn = 0; turn < TURNS; turn++) {
      BitSet again = outliers(adjustment.adjusted(), alike, step);
      if (again.equals(outliers)) {
        break;
      }
      outliers = again;
      adjust(covariates);
    }
  }

  private void adjust(List<Covariate> besideTime) {
    Observations kept = all.without(outliers);
    if (all.cells().size() < 2 || Descriptive.relativeRange(raw) < Noise.ROUNDING) {
      return;
    }
    double[] typical = all.values().clone();
    double[] means = kept.cellMeans(typical);
    outliers.stream().forEach(i -> typical[i] = means[all.cell()[i]]);
    List<Covariate> covariates = new ArrayList<>(besideTime);
    Covariate.time(runs, all.rows(), typical).ifPresent(covariates::add);
    // Repeats that agree exactly were not touched by whatever differed among them.
    boolean exact =
        kept.withinDf() > 0
            && IntStream.of(kept.kept())
                .allMatch(
                    i ->
                        Math.abs(typical[i] - means[all.cell()[i]])
                            <= Noise.ROUNDING * Math.abs(typical[i]));
    adjustment =
        new Adjustment(
            runs,
            metric.field(),
            kept,
            covariates.stream().filter(c -> !exact || c.kind() == Covariate.Kind.LABEL).toList());
  }

  private BitSet outliers(double[] values, List<int[]> alike, IntToDoubleFunction step) {
    BitSet found =
        Outliers.among(
            values,
            alike,
            c -> expected(values, all.cell()[alike.get(c)[0]]),
            c ->
                step.applyAsDouble(all.cell()[alike.get(c)[0]])
                    / (logarithmic ? raw[alike.get(c)[0]] : 1));
    for (int[] own : found.isEmpty() ? List.<int[]>of() : alike) {
      double others = Descriptive.mean(Vectors.pick(raw, Vectors.filter(own, i -> !found.get(i))));
      IntStream.of(own)
          .filter(i -> Math.abs(raw[i] - others) < Outliers.LEAST_GAP * Math.abs(others))
          .forEach(found::clear);
    }
    return found;
  }

  /** A whole batch that disagrees with its configuration's others is noise, and no outlier. */
  private List<int[]> batches(LevelColumn batch) {
    List<int[]> batches = new ArrayList<>();
    for (int[] cell : all.cells()) {
      for (int[] left = cell; left.length > 0; ) {
        int first = batch.code(all.rows()[left[0]]);
        IntPredicate same = i -> batch.code(all.rows()[i]) == first;
        batches.add(Vectors.filter(left, same));
        left = Vectors.filter(left, same.negate());
      }
    }
    return batches;
  }

  /** The median of the draws whose settings differ least from a cell's. */
  private double expected(double[] values, int cell) {
    int own = all.rows()[all.cells().get(cell)[0]];
    List<LevelColumn> parameters = runs.levels(Role.PARAMETER);
    int[] distances = new int[all.rows().length];
    for (LevelColumn parameter : parameters) {
      for (int i = 0; i < distances.length; i++) {
        distances[i] += parameter.code(all.rows()[i]) == parameter.code(own) ? 0 : 1;
      }
    }
    int least = Arrays.stream(distances).filter(d -> d > 0).min().orElse(0);
    return Descriptive.median(
        IntStream.range(0, values.length)
            .filter(i -> distances[i] == least)
            .mapToDouble(i -> values[i])
            .toArray());
  }

  /** A cell's draws, adjusted and without outliers. */
  double[] values(int cell) {
    return Vectors.gather(kept(cell), i -> shifted(raw[i], adjustment.shift(i)));
  }

  /** Adjusted as a whole, so that blocks which every cell has alike leave it as it was measured. */
  double mean(int cell) {
    int[] kept = kept(cell);
    double shift = IntStream.of(kept).mapToDouble(adjustment::shift).sum() / kept.length;
    return moved(Descriptive.mean(Vectors.pick(raw, kept)), shift);
  }

  /** A mean less a shift on the noise's scale, unless that is rounding error. */
  double moved(double mean, double shift) {
    double adjusted = shifted(mean, shift);
    return Math.abs(adjusted - mean) < Noise.ROUNDING * Math.abs(mean) ? mean : adjusted;
  }

  private int[] kept(int cell) {
    int[] own = all.cells().get(cell);
    return outliers.isEmpty() ? own : Vectors.filter(own, i -> !outliers.get(i));
  }

  private double shifted(double value, double shift) {
    return logarithmic ? value * Math.exp(-shift) : value - shift;
  }

  /** The adjusted value of each run that has been changed; NaN for an outlier. */
  Map<Integer, Double> changed() {
    Map<Integer, Double> changed = new HashMap<>();
    for (int i = 0; i < raw.length; i++) {
      if (outliers.get(i) || adjustment.shift(i) != 0) {
        for (int row : draws.get(i)) {
          changed.put(
              row, outliers.get(i) ? Double.NaN : shifted(metric.value(row), adjustment.shift(i)));
        }
      }
    }
    return changed;
  }

  int[] outliers() {
    return outliers.stream().flatMap(i -> IntStream.of(draws.get(i))).toArray();
  }

  /** Whether some runs were counted as one, because they share a seed. */
  boolean sharesSeeds() {
    return draws.stream().anyMatch(rows -> rows.length > 1);
  }

  boolean logarithmic() {
    return logarithmic;
  }

  Adjustment adjustment() {
    return adjustment;
  }
}
