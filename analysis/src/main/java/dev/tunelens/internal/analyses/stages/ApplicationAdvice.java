package dev.tunelens.internal.analyses.stages;

/** A piece of advice, with its application and its row in the table {@code advice}. */
record ApplicationAdvice(ApplicationRun run, Advice advice, int row) {
  /** In seconds where that is known, or else in core-seconds. */
  double gain() {
    return Double.isFinite(advice.gain())
        ? advice.gain()
        : Double.isFinite(advice.coreGain()) ? advice.coreGain() : 0;
  }
}
