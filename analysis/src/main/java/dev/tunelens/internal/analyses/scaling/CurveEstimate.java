package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.stats.convergence.IterationModel;

/** One algorithm's result at one scale. Lower is better, and NaN is none. */
record CurveEstimate(
    ConvergenceModel model,
    double scale,
    IterationModel.Approach method,
    double level,
    double value,
    double low,
    double high,
    double iterations) {
  static CurveEstimate toTarget(
      ConvergenceModel model, IterationModel.Approach method, double level, double scale) {
    double iterations = model.iterations(method, level, scale);
    double time = Double.isFinite(iterations) ? iterations * model.pace(scale) : Double.NaN;
    double doubt = model.doubt(method, level, scale);
    return new CurveEstimate(
        model, scale, method, level, time, time / doubt, time * doubt, iterations);
  }

  static CurveEstimate byDeadline(
      ConvergenceModel model, double fallback, double deadline, double scale) {
    // A method is judged at about the level that the deadline allows, since its error varies.
    double rough = model.best(IterationModel.Approach.INTERPOLATED, deadline, scale);
    boolean testable =
        !Double.isNaN(rough)
            && model.progress().misses(IterationModel.Approach.NAIVE, rough).length > 1;
    double level = testable ? rough : fallback;
    IterationModel.Approach method = model.method(level);
    double doubt = model.doubt(method, level, scale);
    boolean bounded = !Double.isNaN(doubt);
    return new CurveEstimate(
        model,
        scale,
        method,
        level,
        model.best(method, deadline, scale),
        bounded ? model.best(method, deadline * doubt, scale) : Double.NaN,
        bounded ? model.best(method, deadline / doubt, scale) : Double.NaN,
        Math.floor(deadline / model.pace(scale)));
  }

  boolean isAnswered() {
    return !Double.isNaN(value);
  }

  ScaleBasis basis() {
    return model.basis(scale);
  }

  String methodName() {
    return model.reads(scale) ? "measured" : method.label();
  }

  double error() {
    return model.progress().error(method, level);
  }

  double naiveError() {
    return model.progress().error(IterationModel.Approach.NAIVE, level);
  }

  double pace() {
    return model.pace(scale);
  }
}
