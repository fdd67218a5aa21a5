package dev.tunelens.internal.analyses.replay;

import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.model.jobs.Job;
import java.util.List;
import java.util.stream.DoubleStream;

/** What became of each job under one policy. */
final class Schedule {
  final Scheduler scheduler;
  private final List<Job> jobs;
  private final Pool pool;
  private final double[] rhos;
  private final double origin;

  /** Replays jobs that are in order of submission, and all fit. */
  Schedule(Scheduler scheduler, List<Job> jobs, int gpus, JobOptions options, long seed) {
    this.scheduler = scheduler;
    this.jobs = jobs;
    // From zero, times keep more digits, and leases do not depend on the log's epoch.
    double first = jobs.get(0).submit();
    origin = first;
    pool =
        new Pool(
            gpus,
            jobs.stream().mapToDouble(job -> job.submit() - first).toArray(),
            jobs.stream().mapToDouble(Job::duration).toArray(),
            jobs.stream().mapToInt(Job::gpus).toArray(),
            (time, job, held) -> {});
    pool.run(scheduler.on(pool, options, seed));
    rhos = options.rho.of(jobs, DoubleStream.of(pool.end).map(end -> first + end).toArray(), gpus);
  }

  Job job(int index) {
    return jobs.get(index);
  }

  int poolSize() {
    return pool.size;
  }

  double start(int job) {
    return origin + pool.firstStart[job];
  }

  double end(int job) {
    return origin + pool.end[job];
  }

  /** Job completion time: end − submit. */
  double jct(int job) {
    return pool.end[job] - pool.submit[job];
  }

  /** First start − submit. */
  double waited(int job) {
    return pool.firstStart[job] - pool.submit[job];
  }

  /** All time lost to waiting, pre-emption and running on too few GPUs. */
  double delay(int job) {
    return Math.max(0, pool.end[job] - (pool.submit[job] + pool.duration[job]));
  }

  double rho(int job) {
    return rhos[job];
  }

  /** From the first submission to the last end. */
  double makespan() {
    return DoubleStream.of(pool.end).max().orElseThrow();
  }

  /** The share of the pool's GPU time, over the makespan, that jobs held. */
  double utilization() {
    return jobs.stream().mapToDouble(job -> job.duration() * job.gpus()).sum()
        / (pool.size * makespan());
  }

  long preemptions() {
    return pool.preemptions();
  }
}
