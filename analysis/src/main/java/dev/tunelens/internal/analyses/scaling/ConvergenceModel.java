package dev.tunelens.internal.analyses.scaling;

import static dev.tunelens.internal.stats.Vectors.dot;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.convergence.ConvergenceCurve;
import dev.tunelens.internal.stats.convergence.IterationModel;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.Point;
import dev.tunelens.internal.stats.forecast.ScaleAndSize;
import dev.tunelens.internal.stats.forecast.Series;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * One algorithm: Hemingway's h(t, m), from its progress and its pace. Levels are signed so that
 * lower is better.
 *
 * @param pace the time of one iteration; null when it is known at one scale only
 * @param forced the method that the user chose, to use at measured scales too
 */
record ConvergenceModel(
    String name,
    IterationModel progress,
    Series times,
    @Nullable Forecast pace,
    IterationModel.@Nullable Approach forced,
    double confidence) {
  private static final int BISECTIONS = 30;

  /** The least error of log time that is assumed, however lucky the few backtests were. */
  private static final double LEAST_MISS = 0.02;

  /** The same model, where there is no other to tell it from. */
  ConvergenceModel unnamed() {
    return new ConvergenceModel("", progress, times, pace, forced, confidence);
  }

  boolean hasCurve(double scale) {
    return progress.scales().contains(scale);
  }

  boolean canAnswer(double scale) {
    return (hasCurve(scale) || progress.canPredict()) && !Double.isNaN(pace(scale));
  }

  double pace(double scale) {
    ScaleAndSize site = new ScaleAndSize(scale, 1);
    Point measured = times.at(site);
    return measured != null ? measured.time() : pace == null ? Double.NaN : pace.time(site);
  }

  ScaleBasis basis(double scale) {
    List<Double> scales = progress.scales();
    ScaleAndSize site = new ScaleAndSize(scale, 1);
    double reach = Math.max(scales.get(0) / scale, scale / scales.get(scales.size() - 1));
    return Scales.basis(reads(scale) && times.at(site) != null, Math.max(reach, times.reach(site)));
  }

  IterationModel.Approach method(double level) {
    return forced == null ? progress.better(level) : forced;
  }

  /** Whether the answer is read from the scale's own curves. */
  boolean reads(double scale) {
    return hasCurve(scale) && (forced == null || !progress.canPredict());
  }

  double iterations(IterationModel.Approach method, double level, double scale) {
    return reads(scale) ? progress.measured(level, scale) : progress.predict(method, level, scale);
  }

  /** The best level within the time; NaN if the first recorded one is not reached by then. */
  double best(IterationModel.Approach method, double time, double scale) {
    double reached =
        progress.curves().stream().mapToDouble(curve -> curve.value(0)).max().orElseThrow();
    double beyond =
        progress.curves().stream().mapToDouble(ConvergenceCurve::best).min().orElseThrow();
    double budget = time / pace(scale) * (1 + Noise.ROUNDING);
    if (iterations(method, beyond, scale) <= budget) {
      return beyond;
    }
    if (iterations(method, reached, scale) > budget) {
      return Double.NaN;
    }
    for (int i = 0; i < (reads(scale) ? 2 * BISECTIONS : BISECTIONS); i++) {
      double middle = (reached + beyond) / 2;
      if (iterations(method, middle, scale) <= budget) {
        reached = middle;
      } else {
        beyond = middle;
      }
    }
    return reached;
  }

  /** The factor by which the time to a level may be off; NaN if no scale could be left out. */
  double doubt(IterationModel.Approach method, double level, double scale) {
    double[] misses =
        DoubleStream.of(progress.misses(method, level)).filter(Double::isFinite).toArray();
    if (misses.length < 2) {
      return Double.NaN;
    }
    double square = Math.max(LEAST_MISS * LEAST_MISS, dot(misses, misses) / misses.length);
    // A held-out miss holds the noise of the run and of its neighbours; a measured curve, its own.
    double share =
        reads(scale)
            ? 0.5
            : Math.max(1, Math.pow(Math.log(scale / progress.nearest(scale)) / Math.log(2), 2));
    double iterations = PValues.criticalT(confidence, misses.length) * Math.sqrt(share * square);
    ScaleAndSize site = new ScaleAndSize(scale, 1);
    double timing =
        pace == null || times.at(site) != null
            ? 0
            : Math.log(pace.interval(site).high() / pace.time(site));
    return Math.exp(Math.hypot(iterations, timing));
  }
}
