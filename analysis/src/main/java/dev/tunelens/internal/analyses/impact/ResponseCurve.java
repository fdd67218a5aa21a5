package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.stats.Blocks;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.LevelMeans;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.surrogate.Domain;
import dev.tunelens.internal.stats.surrogate.Fit;
import dev.tunelens.internal.stats.surrogate.Scale;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A factor's levels in a scattered design, and the metric's estimated mean at each. */
final class ResponseCurve {
  /** A level's own residual variance is blended with the pooled one, worth this many points. */
  private static final int POOLED_WEIGHT = 4;

  private final Factor factor;
  private final Domain domain;
  private final List<int[]> levels;
  private final int[] runs;

  /**
   * What a surrogate may have wrong, at each point.
   *
   * @param residuals held out, on the surrogate's scale
   * @param shared the errors of adjusting the values, which points have in common
   * @param relative whether those are errors of logarithms
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Errors(double[] values, double[] residuals, List<double[]> shared, boolean relative) {}

  /** Takes the number of runs behind each of the domain's points. */
  ResponseCurve(Factor factor, Domain domain, List<int[]> levels, int[] runs) {
    this.factor = factor;
    this.domain = domain;
    this.levels = levels;
    this.runs = runs;
  }

  List<int[]> levels() {
    return levels;
  }

  /** The values of each level's points. */
  List<double[]> split(double[] values) {
    return levels.stream().map(l -> Vectors.gather(l, p -> values[p])).toList();
  }

  /** The plain mean of each level, with no test. */
  Effect untested(double[] values) {
    double[] means = split(values).stream().mapToDouble(Descriptive::mean).toArray();
    return effect(means, i -> Interval.NONE, Interval.NONE);
  }

  /** For a metric that has this one value throughout. */
  Effect flat(double value) {
    double[] means = new double[levels.size()];
    Arrays.fill(means, value);
    return effect(means, i -> Interval.NONE, new Interval(0, 0)).tested(Effect.Test.of(1), "");
  }

  /**
   * The partial dependence, with intervals. A model shrinks what it is unsure of, so an interval
   * around it alone would be too narrow. Each is centred on the partial dependence plus its level's
   * mean held-out residual, and stretched to hold the estimate.
   *
   * @param positive whether no measured value is below 0
   */
  Effect modelled(
      double[] dependence, Errors errors, Fit fit, boolean positive, double confidence) {
    Scale scale = fit.scale();
    int k = levels.size();
    double[] residuals = errors.residuals;
    List<double[]> own = levels.stream().map(level -> residuals(level, errors, scale)).toList();
    int points = own.stream().mapToInt(values -> values.length).sum();
    // Levels of one point each have no spread of their own to pool.
    int df = points > k ? points - k : residuals.length - 1;
    double pooled =
        (points > k
                ? own.stream().mapToDouble(Descriptive::squares).sum()
                : Descriptive.squares(residuals))
            / df;
    double[] corrected = new double[k];
    double[] variances = new double[k];
    for (int i = 0; i < k; i++) {
      int n = own.get(i).length;
      corrected[i] = scale.from(dependence[i] + Descriptive.mean(own.get(i)));
      variances[i] =
          (Descriptive.squares(own.get(i)) + POOLED_WEIGHT * pooled) / (n - 1 + POOLED_WEIGHT) / n;
    }
    // Positive means are compared as ratios, which keeps the bounds on their impact below 100%.
    boolean ratios =
        scale.logarithmic() || (positive && DoubleStream.of(corrected).allMatch(mean -> mean > 0));
    if (ratios && !scale.logarithmic()) {
      Arrays.setAll(variances, i -> variances[i] / (corrected[i] * corrected[i]));
    }
    List<double[]> shared = new ArrayList<>();
    for (double[] error : errors.shared) {
      double[] moves = split(error).stream().mapToDouble(Descriptive::mean).toArray();
      if (ratios != errors.relative) {
        Arrays.setAll(moves, i -> ratios ? moves[i] / corrected[i] : moves[i] * corrected[i]);
      }
      shared.add(moves);
    }
    int[] each = IntStream.range(0, k).toArray();
    LevelMeans estimates =
        new LevelMeans(
            Blocks.fit(each, List.of(each)).orElseThrow(),
            corrected,
            variances,
            shared,
            ratios,
            df);
    double[] means = Vectors.map(dependence, fit::possible);
    Interval impact = estimates.impact(confidence);
    return effect(
        means,
        i -> estimates.interval(i, confidence),
        positive ? new Interval(Math.min(1, impact.low()), Math.min(1, impact.high())) : impact);
  }

  /**
   * A level's residuals. Where a search crowds around its best, the fences of all values cut off a
   * whole poor level. So a clipped value is taken as far back as its own level's fences allow.
   */
  private static double[] residuals(int[] level, Errors errors, Scale scale) {
    if (!scale.isClipped()) {
      return Vectors.pick(errors.residuals, level);
    }
    double median =
        Descriptive.median(
            Vectors.gather(
                level, p -> scale.logarithmic() ? Math.log(errors.values[p]) : errors.values[p]));
    double reach = (scale.ceiling() - scale.floor()) / 2;
    Scale own =
        new Scale(
            scale.logarithmic(),
            Math.min(scale.floor(), median - reach),
            Math.max(scale.ceiling(), median + reach));
    return Vectors.gather(
        level, p -> errors.residuals[p] + own.to(errors.values[p]) - scale.to(errors.values[p]));
  }

  private Effect effect(double[] means, IntFunction<Interval> ofLevel, Interval ofImpact) {
    List<String> labels = labels();
    List<Effect.Response> curve = new ArrayList<>();
    for (int i = 0; i < means.length; i++) {
      Level middle = factor.column().level(middle(levels.get(i)));
      curve.add(
          new Effect.Response(
              labels.get(i),
              middle(levels.get(i)),
              middle == null ? Double.NaN : middle.number(),
              IntStream.of(levels.get(i)).map(point -> runs[point]).sum(),
              means[i],
              means[i],
              holding(ofLevel.apply(i), means[i])));
    }
    double range = Descriptive.relativeRange(means);
    double impact = range < Noise.ROUNDING ? 0 : range;
    return Effect.untested(factor, impact, holding(ofImpact, impact), curve);
  }

  private static Interval holding(Interval interval, double estimate) {
    return new Interval(Math.min(interval.low(), estimate), Math.max(interval.high(), estimate));
  }

  private int middle(int[] level) {
    return domain.row(level[level.length / 2]);
  }

  /** A range of numbers goes by its median, in as few digits as tell the ranges apart. */
  private List<String> labels() {
    for (int digits = 3; ; digits++) {
      int kept = digits;
      List<String> labels = levels.stream().map(level -> label(level, kept)).toList();
      if (digits >= 17 || new HashSet<>(labels).size() == labels.size()) {
        return labels;
      }
    }
  }

  private String label(int[] level, int digits) {
    LevelColumn column = factor.column();
    Level middle = column.level(middle(level));
    boolean single =
        column.code(domain.row(level[0])) == column.code(domain.row(level[level.length - 1]));
    if (single || middle == null) {
      return factor.format(middle(level));
    }
    if (Double.isNaN(middle.number())) {
      return "(others)";
    }
    boolean fraction =
        middle.text().contains(".") && Double.isFinite(Level.literal(middle.text()).number());
    return fraction && factor.parameters().size() == 1
        ? Level.format(BigDecimal.valueOf(middle.number()).round(new MathContext(digits)))
        : factor.format(middle(level));
  }
}
