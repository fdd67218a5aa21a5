package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.ExecutorPeaks;

/** The memory of an executor, or of the driver. */
record ExecutorMemory(ApplicationRun run, ExecutorPeaks peaks) {
  double configuredHeap() {
    return new SettingsInForce(run).heap(peaks.isDriver());
  }
}
