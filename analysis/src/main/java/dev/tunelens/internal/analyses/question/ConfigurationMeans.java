package dev.tunelens.internal.analyses.question;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.findings.NumberText;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PairedFolds;
import dev.tunelens.internal.stats.Tails;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One metric over a group's configurations: each one's mean, and how uncertain that is. Outlying
 * repeats are left out, and seeds, labels and time are allowed for where the design permits.
 */
public final class ConfigurationMeans {
  /** Owed whenever a difference is believed because its repeats agree exactly. */
  public static final NoteEntry IDENTICAL =
      NoteEntry.info(
          "repeats-identical",
          "Repeats give identical values, so any difference counts as an effect. They share a seed, and say nothing about other seeds.");

  /** The level at which repeats must contradict the pooled noise before it is overruled. */
  private static final double OVERRULE = 0.01;

  private final Runs runs;
  private final MetricColumn metric;
  private final List<Configuration> configurations;
  private final Repeats repeats;
  private final Adjustment adjustment;
  private final Map<Integer, Double> changed;
  private final List<double[]> values;
  private final boolean paired;
  private final boolean reproposed;
  private final double[] means;
  private final Noise noise;
  private final double batchVariance;
  private final double[] variances;

  /** Keeps the configurations that have a value of the metric. */
  public ConfigurationMeans(Runs runs, List<Configuration> all, MetricColumn metric) {
    this(runs, all, metric, true);
  }

  /** With no outlier left out and nothing adjusted, as published figures were computed. */
  public static ConfigurationMeans asMeasured(
      Runs runs, List<Configuration> all, MetricColumn metric) {
    return new ConfigurationMeans(runs, all, metric, false);
  }

  private ConfigurationMeans(
      Runs runs, List<Configuration> all, MetricColumn metric, boolean cleaned) {
    this.runs = runs;
    this.metric = metric;
    this.configurations = all.stream().filter(c -> c.values(metric).length > 0).toList();
    double leastStep =
        metric
            .field()
            .unit()
            .evidentStep(
                configurations.stream().flatMapToDouble(c -> DoubleStream.of(c.values(metric))));
    double[] steps =
        configurations.stream()
            .mapToDouble(
                c ->
                    IntStream.of(c.rows())
                        .mapToDouble(metric::resolution)
                        .reduce(leastStep, Math::max))
            .toArray();
    this.repeats = new Repeats(runs, configurations, metric);
    boolean folded = runs.findLevels(Field.FOLD.name()).filter(this::sharesFolds).isPresent();
    if (cleaned) {
      repeats.clean(cell -> steps[cell]);
    }
    this.adjustment = repeats.adjustment();
    this.changed = repeats.changed();
    this.values = IntStream.range(0, steps.length).mapToObj(repeats::values).toList();
    this.means = IntStream.range(0, steps.length).mapToDouble(repeats::mean).toArray();
    this.paired = folded && repeats.outliers().length == 0 && !repeats.sharesSeeds();
    Noise pooled = Noise.pooled(values, repeats.logarithmic()).less(adjustment.spentWithin());
    this.reproposed = pooled.identical() && isUnplanned();
    if (paired) {
      this.noise = PairedFolds.noise(values);
    } else if (reproposed) {
      this.noise = new Noise(pooled.logarithmic(), Double.NaN, 0, false);
    } else {
      this.noise = folded ? PairedFolds.widened(pooled, runs(0)) : pooled;
    }
    this.batchVariance = runs.findLevels(Field.BATCH.name()).map(this::batchVariance).orElse(0.0);
    this.variances =
        IntStream.range(0, means.length).mapToDouble(cell -> variance(cell, steps[cell])).toArray();
  }

  /** Whether a sampler came upon some configurations again, where a plan would repeat all alike. */
  private boolean isUnplanned() {
    return runs.levels(Role.REPEAT).stream().noneMatch(repeat -> repeat.levels().size() > 1)
        && values.stream().anyMatch(own -> own.length != values.get(0).length)
        && (2 * values.stream().filter(own -> own.length == 1).count() >= values.size()
            || runs.details(configurations.get(0).rows()[0]).number() >= 0);
  }

  /** Whether every configuration was scored once on each of the same folds, in one order. */
  private boolean sharesFolds(LevelColumn fold) {
    List<List<Integer>> orders =
        configurations.stream()
            .map(
                c ->
                    IntStream.of(c.rows())
                        .filter(row -> Double.isFinite(metric.value(row)))
                        .mapToObj(fold::code)
                        .toList())
            .distinct()
            .limit(2)
            .toList();
    return metric.field().quality()
        && !metric.field().unit().multiplicative()
        && configurations.size() > 1
        && orders.size() == 1
        && orders.get(0).size() > 1
        && Set.copyOf(orders.get(0)).size() == orders.get(0).size();
  }

  private double variance(int cell, double step) {
    int n = values.get(cell).length;
    double variance = noise.ofMean(means[cell], n, step);
    if (n > 1 && !paired && noise.variance() > 0) {
      // One wild run moves its own mean far more than it moves the pooled noise.
      double own = Descriptive.squares(scaled(values.get(cell))) / (n - 1);
      int otherDf = noise.df() - (n - 1);
      double others = Math.max(0, noise.variance() * noise.df() - own * (n - 1)) / otherDf;
      if (otherDf > 0 && Tails.ofF(own / others, n - 1, otherDf) < OVERRULE) {
        variance = Math.max(variance, own / n);
      }
    }
    return variance + Math.max(batchVariance, adjustment.misfit());
  }

  /**
   * Repeats made back to back can agree better than batches of one configuration do. This is the
   * variance between batches, by one-way ANOVA, where the data show that there is any.
   */
  private double batchVariance(LevelColumn batch) {
    double between = 0;
    int betweenDf = 0;
    double runs = 0;
    double batches = 0;
    for (Configuration configuration : configurations) {
      int[] rows = Vectors.filter(configuration.rows(), row -> Double.isFinite(value(row)));
      List<int[]> parts = Partition.of(rows, List.of(batch));
      if (parts.size() > 1) {
        between += squares(rows) - parts.stream().mapToDouble(this::squares).sum();
        betweenDf += parts.size() - 1;
        runs += rows.length;
        batches += parts.size();
      }
    }
    int withinDf = noise.df() - betweenDf;
    if (betweenDf == 0 || withinDf <= 0 || noise.identical()) {
      return 0;
    }
    double within = Math.max(0, noise.variance() * noise.df() - between) / withinDf;
    boolean real = Tails.ofF(between / betweenDf / within, betweenDf, withinDf) < OVERRULE;
    return real ? (between / betweenDf - within) * batches / runs : 0;
  }

  private double squares(int[] rows) {
    return Descriptive.squares(scaled(Vectors.gather(rows, this::value)));
  }

  private double[] scaled(double[] raw) {
    return Vectors.map(raw, noise::scaled);
  }

  public MetricColumn metric() {
    return metric;
  }

  public List<Configuration> configurations() {
    return configurations;
  }

  public int size() {
    return means.length;
  }

  public int runs(int cell) {
    return configurations.get(cell).values(metric).length;
  }

  public int runs() {
    return IntStream.range(0, size()).map(this::runs).sum();
  }

  public double mean(int cell) {
    return means[cell];
  }

  /** The mean of some of a configuration's runs; NaN if all are outliers. */
  public double mean(Configuration some) {
    int[] kept = Vectors.filter(some.rows(), row -> Double.isFinite(value(row)));
    double mean = Descriptive.mean(metric.values(kept));
    if (changed.isEmpty()) {
      return mean;
    }
    double shift =
        IntStream.of(kept)
            .mapToDouble(row -> noise.scaled(metric.value(row)) - noise.scaled(value(row)))
            .sum();
    return repeats.moved(mean, shift / kept.length);
  }

  /** The mean as it was measured, with any outliers. */
  public double rawMean(int cell) {
    return configurations.get(cell).mean(metric);
  }

  /** A run's value, adjusted; NaN for an outlier. */
  public double value(int row) {
    Double adjusted = changed.get(row);
    return adjusted == null ? metric.value(row) : adjusted;
  }

  /** The rows that were left out as outliers. */
  public int[] outliers() {
    return repeats.outliers();
  }

  /** The labels, seeds or order in time that the means are adjusted for. */
  public List<String> adjustedFor() {
    return adjustment.names();
  }

  /** The degrees of freedom that adjusting took from the differences between configurations. */
  public int adjustedDf() {
    return adjustment.spentBetween();
  }

  /** Whether runs that share a seed were counted as one. */
  public boolean sharesSeeds() {
    return repeats.sharesSeeds();
  }

  /** The mean on the noise's scale: of the logarithms, for times, energies and rates. */
  public double scaledMean(int cell) {
    return Descriptive.mean(scaled(values.get(cell)));
  }

  /** The variance of a mean on the noise's scale; NaN when nothing was repeated. */
  public double variance(int cell) {
    return variances[cell];
  }

  /** For each independent error of the adjustment, how far one deviation of it moves each mean. */
  public List<double[]> sharedErrors() {
    return adjustment.loadings();
  }

  /** The shared errors, and a drift that could not be taken out, if there is a sign of one. */
  public List<double[]> possibleErrors() {
    return Stream.concat(sharedErrors().stream(), adjustment.suspectedDrift().stream()).toList();
  }

  /** The variance of one mean less another, with the error of the adjustment. */
  public double varianceOfDifference(int a, int b) {
    return variances[a]
        + variances[b]
        + sharedErrors().stream().mapToDouble(error -> Math.pow(error[a] - error[b], 2)).sum();
  }

  /** The variance of a mean by itself, which also hangs on the luck of the shared seeds. */
  public double varianceAlone(int cell) {
    return variances[cell]
        + adjustment.blockVariance()
        + sharedErrors().stream().mapToDouble(error -> error[cell] * error[cell]).sum();
  }

  /** Satterthwaite's degrees of freedom for that variance. A few seeds say little of their luck. */
  public int dfAlone(int cell) {
    double seeds = adjustment.blockVariance() / varianceAlone(cell);
    return seeds > 0
        ? (int)
            Math.round(
                1 / (seeds * seeds / adjustment.blockDf() + Math.pow(1 - seeds, 2) / noise.df()))
        : noise.df();
  }

  /** What else changed with a parameter and explains as much, as a clause; empty if nothing. */
  public String confounder(LevelColumn parameter) {
    return adjustment.rival(parameter).map(ParameterModel.Rival::reason).orElse("");
  }

  /** The same for two configurations: what explains at least half of their difference. */
  public String confounder(int a, int b) {
    double gap = scaledMean(a) - scaledMean(b);
    return runs.levels(Role.PARAMETER).stream()
        .filter(p -> configurations.get(a).code(p) != configurations.get(b).code(p))
        .flatMap(p -> adjustment.rival(p).stream())
        .filter(rival -> (rival.shifts()[a] - rival.shifts()[b]) / gap >= 0.5)
        .map(ParameterModel.Rival::reason)
        .findFirst()
        .orElse("");
  }

  public Noise noise() {
    return noise;
  }

  /** The standard deviation of one run, relative to its value. */
  public double relativeNoise() {
    return noise.relative(Descriptive.mean(means));
  }

  /** The standard deviation among batches of one configuration, relative; 0 if they agree. */
  public double relativeBatchNoise() {
    return Math.sqrt(batchVariance) / (noise.logarithmic() ? 1 : Math.abs(Descriptive.mean(means)));
  }

  /** The share of the metric's variance that lies between configurations, less noise's (ω²). */
  public double explained() {
    double total = Descriptive.squares(values.stream().flatMapToDouble(DoubleStream::of).toArray());
    double within = values.stream().mapToDouble(Descriptive::squares).sum();
    double error = within / noise.df();
    return Math.max(0, (total - within - (size() - 1) * error) / (total + error));
  }

  /** The notes that a reader needs in order to trust tests against this noise. */
  public List<NoteEntry> notes() {
    List<NoteEntry> notes = new ArrayList<>();
    if (noise.identical()
        && DoubleStream.of(variances).allMatch(v -> v == 0)
        && Descriptive.relativeRange(means) >= Noise.ROUNDING) {
      notes.add(IDENTICAL.at(metric.name()));
    }
    notes.addAll(RepeatNotes.of(runs, this, reproposed));
    if (batchVariance > 0) {
      notes.add(
          NoteEntry.info(
                  "batches-disagree",
                  "Identical configurations, run under different ids, disagree by more than their repeats do. That spread is counted as noise.")
              .at(metric.name() + " by ±" + NumberText.percent(relativeBatchNoise())));
    }
    return notes;
  }
}
