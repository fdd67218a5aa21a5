package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.model.runs.Field;

/**
 * What a tuner can expect on a recorded grid after so many trials.
 *
 * @param margin half the width of the expected best's interval
 * @param gain that of the expected best over the baseline
 */
record TunerBudget(
    WholeGrid grid,
    Tuner tuner,
    int trials,
    double seconds,
    double expectedBest,
    double margin,
    double gain) {
  /**
   * The exhaustive search that tuners are compared with.
   *
   * @param gain its held-out gain; NaN unless that is beyond noise
   */
  record WholeGrid(Field metric, int runs, double seconds, double gain) {}

  /** By time, or by runs where no time is recorded. */
  double costShare() {
    double share = seconds / grid.seconds();
    return Double.isNaN(share) ? (double) trials / grid.runs() : share;
  }

  double gainShare() {
    return grid.gain() > 0 ? gain / grid.gain() : Double.NaN;
  }
}
