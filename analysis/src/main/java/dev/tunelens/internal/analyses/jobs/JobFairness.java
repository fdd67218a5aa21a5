package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.model.jobs.Job;
import org.jspecify.annotations.Nullable;

/** A job as recorded, with its finish-time fairness. */
record JobFairness(Job job, double rho) {
  @Nullable Long servers() {
    return job.servers() == 0 ? null : Long.valueOf(job.servers());
  }

  double gpuHours() {
    return job.usage().gpuSeconds() / 3600;
  }

  @Nullable Long retries() {
    double retries = job.usage().retries();
    return Double.isNaN(retries) ? null : Math.round(retries);
  }
}
