package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.ModeratedVariance;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One metric's estimate for each configuration of a group, from the linear mixed model
 *
 * <pre>value = configuration + blocks + trend in time + noise</pre>
 *
 * <p>With few repeats, the blocks and the trend are known too roughly to correct one configuration
 * by, so only {@link #forEffects} applies them. A cell is a configuration's index.
 */
public final class Estimates {
  private final Sample sample;
  private final Covariates covariates;
  private final Repeats repeats;
  private final Supplier<CovariateEffects> fitted;
  private final CovariateEffects applied;

  /** The sample's cell behind each of these. */
  private final int[] cells;

  private final List<Configuration> configurations;
  private final double[] measured;

  /** What the covariates add to the mean of all finished runs, for whose mix the estimates hold. */
  private final double overall;

  private final double[] means;
  private final double[] scaled;
  private final List<double[]> errors;
  private final Noise noise;
  private final double batchVariance;

  /** Keeps the configurations that have a value of the metric. */
  public static Estimates of(Runs runs, List<Configuration> configurations, MetricColumn metric) {
    return of(
        new Sample(runs, configurations, metric, Draws.isCost(metric.field())),
        Covariates.Scope.ALL);
  }

  /** With no outlier left out and nothing adjusted, as published figures were computed. */
  public static Estimates asMeasured(
      Runs runs, List<Configuration> configurations, MetricColumn metric) {
    return of(
        new Sample(runs, configurations, metric, Draws.isCost(metric.field())),
        Covariates.Scope.NONE);
  }

  /**
   * For the ratio of two sets of runs, so on the log scale where that is possible. A label that
   * each set keeps is the change under test, and no covariate.
   *
   * @param timed whether to carry a trend within the sets across the gap between them
   */
  public static Estimates ofSides(
      Runs runs, List<Configuration> sides, MetricColumn metric, boolean timed) {
    return of(
        new Sample(runs, sides, metric, true),
        timed ? Covariates.Scope.WITHIN : Covariates.Scope.BLOCKS);
  }

  private static Estimates of(Sample sample, Covariates.Scope scope) {
    Covariates covariates = new Covariates(sample, scope);
    Repeats repeats = new Repeats(sample, covariates, scope != Covariates.Scope.NONE);
    return new Estimates(
        sample,
        covariates,
        repeats,
        Memo.once(() -> CovariateEffects.fit(sample, covariates, repeats)),
        covariates.repeated,
        IntStream.range(0, sample.cells.size()).toArray());
  }

  private Estimates(
      Sample sample,
      Covariates covariates,
      Repeats repeats,
      Supplier<CovariateEffects> fitted,
      boolean adjusted,
      int[] cells) {
    this.sample = sample;
    this.covariates = covariates;
    this.repeats = repeats;
    this.fitted = fitted;
    this.cells = cells;
    this.applied = adjusted ? fitted.get() : CovariateEffects.none(sample, repeats);
    this.configurations = IntStream.of(cells).mapToObj(sample.configurations::get).toList();
    this.measured = Vectors.pick(repeats.means(sample.raw), cells);
    this.overall =
        added(
            IntStream.range(0, sample.rows.length)
                .filter(draw -> sample.runs.isFinished(sample.rows[draw]))
                .toArray());
    this.means =
        applied.names().isEmpty()
            ? measured
            : Vectors.gather(cells, cell -> estimate(repeats.kept.get(cell)));
    double[] values = sample.values.clone();
    Vectors.add(values, -1, applied.shifts());
    double[] byCell = repeats.means(values);
    this.scaled = Vectors.pick(byCell, cells);
    this.errors = applied.errors().stream().map(error -> Vectors.pick(error, cells)).toList();
    Noise own = applied.noise();
    int df = own.df();
    if (covariates.nested && own.variance() > 0) {
      // Where each configuration has its own host, the error is theirs (Kalibera and Jones, 2013).
      Projection units = covariates.mainEffects().orElseThrow();
      df = Math.max(1, units.df() - applied.spentBetween());
      this.batchVariance =
          Math.max(0, units.squares(byCell) / df - own.variance() * byCell.length / values.length);
    } else {
      this.batchVariance = repeats.amongBatches(values);
    }
    this.noise =
        new Noise(own.logarithmic(), own.variance() * sample.overlap(), df, own.identical());
  }

  /** The same model, with no run left out. */
  public Estimates withOutliers() {
    if (outliers().length == 0) {
      return this;
    }
    Repeats all = new Repeats(sample, covariates, false);
    return new Estimates(
        sample,
        covariates,
        all,
        Memo.once(() -> CovariateEffects.fit(sample, covariates, all)),
        covariates.repeated,
        IntStream.range(0, sample.cells.size()).toArray());
  }

  /** On the log scale the covariates' factors are averaged, as the measured values are. */
  private double added(int[] draws) {
    double[] shifts = Vectors.pick(applied.shifts(), draws);
    return sample.logarithmic
        ? Math.log(Descriptive.mean(Vectors.map(shifts, Math::exp)))
        : Descriptive.mean(shifts);
  }

  private double estimate(int[] draws) {
    return repeats.noise.moved(
        Descriptive.mean(Vectors.pick(sample.raw, draws)), overall - added(draws));
  }

  /**
   * The estimates to compare parameters' levels by: always adjusted, and without the configurations
   * that are outliers with no repeat to say otherwise.
   */
  public Estimates forEffects(Design design) {
    int[] usual =
        Vectors.filter(
            cells,
            cell ->
                sample.cells.get(cell).length > 1
                    || !design.isStray(configurations, cell, repeats::oddCells));
    return usual.length == cells.length && (covariates.repeated || covariates.terms.isEmpty())
        ? this
        : new Estimates(sample, covariates, repeats, fitted, true, usual);
  }

  public MetricColumn metric() {
    return sample.metric;
  }

  public List<Configuration> configurations() {
    return configurations;
  }

  /** −1 if it has no value. */
  public int cellOf(Configuration configuration) {
    return IntStream.range(0, size())
        .filter(
            cell ->
                Arrays.binarySearch(configuration.rows(), configurations.get(cell).rows()[0]) >= 0)
        .findFirst()
        .orElse(-1);
  }

  public int size() {
    return cells.length;
  }

  /** The runs that have a value, outliers included. */
  public int runs(int cell) {
    return IntStream.of(sample.cells.get(cells[cell]))
        .map(draw -> sample.draws.get(draw).length)
        .sum();
  }

  /** Those that are no outliers. */
  public int kept(int cell) {
    return IntStream.of(repeats.kept.get(cells[cell]))
        .map(draw -> sample.draws.get(draw).length)
        .sum();
  }

  public int runs() {
    return IntStream.range(0, size()).map(this::runs).sum();
  }

  /** The mean of the recorded values that are no outliers. */
  public double measured(int cell) {
    return measured[cell];
  }

  /** The estimate: the measured mean, less what the covariates added. */
  public double mean(int cell) {
    return means[cell];
  }

  /** The estimate from some of a cell's runs; NaN if all are outliers. */
  public double mean(int cell, Configuration some) {
    return estimate(
        Vectors.filter(
            repeats.kept.get(cells[cell]),
            draw -> Arrays.binarySearch(some.rows(), sample.rows[draw]) >= 0));
  }

  /** The estimate on the noise's scale: the mean of the logarithms, for a cost. */
  public double scaledMean(int cell) {
    return scaled[cell];
  }

  /** The rows that were left out as outliers. */
  public int[] outliers() {
    BitSet kept = new BitSet();
    IntStream.of(cells).flatMap(cell -> IntStream.of(repeats.kept.get(cell))).forEach(kept::set);
    return IntStream.range(0, sample.draws.size())
        .filter(draw -> !kept.get(draw))
        .flatMap(draw -> IntStream.of(sample.draws.get(draw)))
        .toArray();
  }

  /** The covariates that the estimates are adjusted for. */
  public List<String> adjustedFor() {
    return applied.names();
  }

  /** The degrees of freedom that adjusting took from the differences between configurations. */
  public int adjustedDf() {
    return applied.spentBetween();
  }

  /** Whether runs that share a seed were counted as one. */
  public boolean sharesSeeds() {
    return sample.draws.stream().anyMatch(draw -> draw.length > 1);
  }

  /** Whether a sampler only came upon some configurations again. */
  public boolean isReproposed() {
    return sample.reproposed;
  }

  public Noise noise() {
    return noise;
  }

  /** The variance of a mean on the noise's scale; NaN when nothing was repeated. */
  public double variance(int cell) {
    return variance(cell, noise.variance());
  }

  /**
   * A value known only to a step r has a variance of at least r²/12, which repeats do not average
   * away.
   */
  private double variance(int cell, double ofRun) {
    double step = sample.steps[cells[cell]] / (noise.logarithmic() ? measured[cell] : 1);
    return Math.max(ofRun / repeats.kept.get(cells[cell]).length, step * step / 12)
        + batchVariance
        + repeats.doubts[cells[cell]];
  }

  /** For each independent error of the adjustment, how far one deviation of it moves each mean. */
  public List<double[]> sharedErrors() {
    return errors;
  }

  /** The variance of one mean less another, with the error of the adjustment. */
  public double varianceOfDifference(int a, int b) {
    return varianceOfDifference(a, b, noise.variance());
  }

  /** The same, if one run has this variance. */
  public double varianceOfDifference(int a, int b, double ofRun) {
    return variance(a, ofRun)
        + variance(b, ofRun)
        + errors.stream().mapToDouble(error -> Math.pow(error[a] - error[b], 2)).sum();
  }

  /**
   * Half the width of a mean's own interval, on the noise's scale. It also hangs on the luck of the
   * shared seeds, of which a few say little (Satterthwaite's degrees of freedom).
   */
  public double margin(int cell, double confidence) {
    ModeratedVariance seeds = applied.seeds();
    double all =
        variance(cell)
            + seeds.variance()
            + errors.stream().mapToDouble(error -> error[cell] * error[cell]).sum();
    double share = seeds.variance() / all;
    double df =
        share > 0
            ? Math.round(1 / (share * share / seeds.df() + Math.pow(1 - share, 2) / noise.df()))
            : noise.df();
    return PValues.criticalT(confidence, df) * Math.sqrt(all);
  }

  /** What changed with a parameter and cannot be told from it, as a clause; empty if nothing. */
  public String confounder(LevelColumn parameter) {
    return covariates.aliasOf(parameter).map(label -> label.name() + " changed too").orElse("");
  }

  /** The same for two configurations, or what seems to explain half of their difference. */
  public String confounder(int a, int b) {
    return covariates.aliased.stream()
        .filter(label -> configurations.get(a).code(label) != configurations.get(b).code(label))
        .map(label -> label.name() + " changed too")
        .findFirst()
        .or(
            () ->
                Optional.of(fitted.get())
                    .filter(
                        fit ->
                            !fit.equals(applied)
                                && (added(fit, a) - added(fit, b)) / (scaled[a] - scaled[b]) >= 0.5)
                    .map(fit -> couldExplain(fit.names())))
        .orElse("");
  }

  private double added(CovariateEffects fit, int cell) {
    return Descriptive.mean(Vectors.pick(fit.shifts(), repeats.kept.get(cells[cell])));
  }

  /** "host or start time could explain it". */
  public static String couldExplain(List<String> covariates) {
    return Words.either(covariates, 3) + " could explain it";
  }

  /** The standard deviation of one run, relative to its value. */
  public double relativeNoise() {
    return noise.relative(Descriptive.mean(measured));
  }

  /** That among the batches or hosts of one configuration, beyond their runs'; 0 if they agree. */
  public double relativeBatchNoise() {
    return Math.sqrt(batchVariance)
        / (noise.logarithmic() ? 1 : Math.abs(Descriptive.mean(measured)));
  }

  /** The share of the metric's variance that lies between configurations, less noise's (ω²). */
  public double explained() {
    List<double[]> values =
        IntStream.of(cells)
            .mapToObj(
                cell ->
                    Vectors.gather(
                        repeats.kept.get(cell),
                        draw -> noise.moved(sample.raw[draw], -applied.shifts()[draw])))
            .toList();
    double total = Descriptive.squares(values.stream().flatMapToDouble(DoubleStream::of).toArray());
    double within = values.stream().mapToDouble(Descriptive::squares).sum();
    double error = within / repeats.noise.df();
    return Math.max(0, (total - within - (size() - 1) * error) / (total + error));
  }

  /** The notes that a reader needs in order to trust tests against this noise. */
  public List<NoteEntry> notes() {
    return Stream.concat(RepeatNotes.identical(this).stream(), notesOnMeans().stream()).toList();
  }

  /** The notes for an analysis whose tests do not rest on repeats. */
  public List<NoteEntry> notesOnMeans() {
    return RepeatNotes.of(sample.runs, this);
  }
}
