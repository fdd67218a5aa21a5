package dev.tunelens.internal.analyses.latency;

/** One percentile of a whole log's times, with its 95% interval. */
record LatencyPercentile(LabelTimes whole, String measure, double percent) {
  double value() {
    return whole.times().percentile(percent / 100);
  }

  double low() {
    return whole.low(percent / 100);
  }

  double high() {
    return whole.times().high(percent / 100);
  }

  /** In a histogram, the row before the value's own. */
  double above() {
    return whole.log().binned() ? whole.times().previous(value()) : Double.NaN;
  }
}
