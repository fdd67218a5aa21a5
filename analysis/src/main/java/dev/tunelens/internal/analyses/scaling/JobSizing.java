package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.Evidence;
import dev.tunelens.internal.stats.forecast.Cliff;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The scales that matter to a job. */
record JobSizing(ScalingJob job, double knee, Optional<Cliff> cliff) {
  static JobSizing of(ScalingJob job) {
    return new JobSizing(job, job.knee(), job.cliff());
  }

  /** At the knee, or else at the largest measured scale. */
  double doublingSaves() {
    return job.saving(Double.isNaN(knee) ? job.series().largest() : knee);
  }

  double cliffFrom() {
    return cliff.map(one -> one.before().scale()).orElse(Double.NaN);
  }

  double cliffTo() {
    return cliff.map(one -> one.after().scale()).orElse(Double.NaN);
  }

  double cliffSpeedup() {
    return cliff.map(Cliff::speedup).orElse(Double.NaN);
  }

  @Nullable Evidence deadlineBasis() {
    return Double.isNaN(job.deadline()) ? null : job.deadlineSupport();
  }

  @Nullable Boolean deadlineMeasured() {
    return Double.isNaN(job.deadline()) ? null : job.hasMetDeadline();
  }
}
