package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.CoreTimeline;
import java.util.List;

/** One step of an application's {@link CoreTimeline}, with the mean numbers of cores in it. */
record CoreStep(ApplicationRun run, int index) {
  double start() {
    return index * timeline().step();
  }

  double end() {
    return Math.min(start() + timeline().step(), run.application().duration());
  }

  double allocated() {
    return timeline().allocated().isEmpty() ? Double.NaN : mean(timeline().allocated());
  }

  double busy() {
    return mean(timeline().busy());
  }

  private double mean(List<Double> coreSeconds) {
    return coreSeconds.get(index) / (end() - start());
  }

  private CoreTimeline timeline() {
    return run.application().timeline();
  }
}
