package dev.tunelens.internal.stats.forecast;

import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One model's predictions for one job, with intervals for the time of a single run.
 *
 * <p>The variance of log time is the sum of the repeats' noise, the error of interpolating between
 * scales, a drift that grows with the distance from the nearest point, and the disagreement among
 * the models.
 */
public final class Forecast {
  /**
   * A prior for the drift, since a few backtests can all be lucky: two pseudo-observations with
   * this error for each unit of log distance, or 11% over a doubling.
   */
  private static final double PRIOR_DRIFT = 0.15;

  private static final int PRIOR_TRIALS = 2;
  private static final double PRIOR_DISTANCE = 0.3;

  /** The least relative noise that is assumed of a run that was never repeated. */
  private static final double PRIOR_NOISE = 0.02;

  private final Predictor predictor;
  private final ScalingModel model;
  private final Backtest backtest;
  private final double roughness;
  private final double drift;
  private final double critical;

  /** Takes a series of two points or more. */
  public Forecast(Series series, ScalingModel model, double confidence) {
    this.predictor = new Predictor(series);
    this.model = model;
    this.backtest = Backtest.outward(predictor);
    Backtest inward = Backtest.inward(predictor);
    this.roughness = inward.isEmpty() ? 0 : inward.meanSquare(ScalingModel.LOCAL);
    double span = PRIOR_TRIALS * PRIOR_DISTANCE * PRIOR_DISTANCE;
    double misses = span * PRIOR_DRIFT * PRIOR_DRIFT;
    for (Backtest.Holdout holdout : backtest.trials()) {
      misses += Math.max(0, Math.pow(holdout.miss(model), 2) - roughness);
      span += Math.pow(holdout.distance(), 2);
    }
    this.drift = misses / span;
    this.critical = PValues.criticalT(confidence, PRIOR_TRIALS + trials());
  }

  public Series series() {
    return predictor.series();
  }

  public ScalingModel model() {
    return model;
  }

  public double time(ScaleAndSize site) {
    return predictor.predict(model, site);
  }

  public Interval interval(ScaleAndSize site) {
    double time = time(site);
    double width = Math.exp(critical * Math.sqrt(variance(site, time)));
    if (series().isOnCliff(site)) {
      List<Point> ends = series().around(site);
      return new Interval(
          Math.min(time / width, ends.get(1).time()), Math.max(time * width, ends.get(0).time()));
    }
    return new Interval(time / width, time * width);
  }

  private double variance(ScaleAndSize site, double time) {
    List<Point> near = Series.nearest(series().sideOf(site), site, 3);
    Point nearest = near.get(0);
    double noise = Point.noise(near);
    if (Double.isNaN(noise)) {
      noise = Math.max(roughness / 2, PRIOR_NOISE * PRIOR_NOISE);
    }
    double distance = nearest.site().distance(site);
    double gap = nearest.site().distance(near.get(1).site());
    // Between two points a curve is held at both ends, and has less room to drift.
    double free = series().around(site).isEmpty() ? distance : distance / 2;
    double variance =
        noise * (1 + 1.0 / nearest.runs())
            + roughness * Math.min(1, 2 * distance / gap)
            + drift * free * free
            + Math.pow(Math.log(time(nearest.site()) / nearest.time()), 2);
    for (Map.Entry<ScalingModel, Double> member : predictor.weights().entrySet()) {
      variance +=
          member.getValue()
              * Math.pow(Math.log(predictor.predict(member.getKey(), site) / time), 2);
    }
    return variance;
  }

  /** The number of predictions that the backtest made. */
  public int trials() {
    return backtest.trials().size();
  }

  /** Any model's median relative error in the backtest; NaN if there was none. */
  public double error(ScalingModel any) {
    return backtest.error(any);
  }

  /** A model's share in {@link ScalingModel#AUTO}; NaN if it is no member. */
  public double weight(ScalingModel any) {
    return predictor.weights().getOrDefault(any, Double.NaN);
  }

  /** Whether any model did better in the backtest than reusing the nearest time. */
  public boolean beatsNaive() {
    double naive = error(ScalingModel.NAIVE);
    return Stream.of(ScalingModel.values()).anyMatch(any -> error(any) < naive - Noise.ROUNDING);
  }
}
