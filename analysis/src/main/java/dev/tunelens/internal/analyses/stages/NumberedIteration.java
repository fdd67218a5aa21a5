package dev.tunelens.internal.analyses.stages;

/** One iteration of one of an application's fits. Both are counted from 0. */
record NumberedIteration(ApplicationRun run, FitIterations loop, int fit, int index) {
  FitIterations.Iteration times() {
    return loop.iterations().get(index);
  }
}
