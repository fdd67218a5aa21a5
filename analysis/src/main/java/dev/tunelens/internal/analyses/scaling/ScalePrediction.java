package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.Point;
import dev.tunelens.internal.stats.forecast.ScalingModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job's time at one scale, as predicted and as measured. */
record ScalePrediction(
    ScalingJob job,
    Baselines baselines,
    double scale,
    double time,
    Interval interval,
    @Nullable Point measured) {
  /** What all of a job's predictions are held against: the backtest, and the reference scale. */
  record Baselines(double error, double naiveError, double scale, double time) {}

  static List<ScalePrediction> of(ScalingJob job, List<Double> scales) {
    Forecast forecast = job.forecast();
    double reference = job.reference();
    Baselines baselines =
        new Baselines(
            forecast.error(forecast.model()),
            forecast.error(ScalingModel.NAIVE),
            reference,
            job.time(reference));
    return scales.stream()
        .map(
            scale ->
                new ScalePrediction(
                    job,
                    baselines,
                    scale,
                    job.time(scale),
                    forecast.interval(job.site(scale)),
                    job.series().at(job.site(scale))))
        .toList();
  }

  double speedup() {
    return baselines.time() / time;
  }

  double efficiency() {
    return baselines.time() * baselines.scale() / cost();
  }

  double cost() {
    return time * scale;
  }

  double measuredTime() {
    return measured == null ? Double.NaN : measured.time();
  }

  int runs() {
    return measured == null ? 0 : measured.runs();
  }

  double size() {
    return job.sized() ? job.size() : Double.NaN;
  }
}
