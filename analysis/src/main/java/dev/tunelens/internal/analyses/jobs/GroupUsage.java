package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.analyses.cluster.Rho;
import dev.tunelens.internal.analyses.cluster.StepFunction;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
import dev.tunelens.internal.stats.Descriptive;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The jobs with GPUs in one group, with the wait and the fairness of each. */
final class GroupUsage {
  final List<Job> jobs;
  final double gpuSeconds;

  /** The last time that these jobs mention. */
  final double horizon;

  private final IdentityHashMap<Job, Double> rhos = new IdentityHashMap<>();
  private final Set<Job> starved = Collections.newSetFromMap(new IdentityHashMap<>());

  private final double logEnd;

  /**
   * Takes the pool for finish-time fairness, 0 if that cannot be known, and the whole log's end.
   */
  GroupUsage(List<Job> jobs, Rho rho, int pool, double logEnd) {

    this.jobs = jobs;
    this.gpuSeconds = gpuSeconds(jobs);
    this.horizon = lastSeen(jobs);
    this.logEnd = logEnd;
    if (pool > 0) {
      // Pending jobs are not sharers: a queue that never moves would flatter the jobs that ran.
      double[] ends =
          jobs.stream().mapToDouble(job -> job.isPending() ? Double.NaN : left(job)).toArray();
      double[] values = rho.of(jobs, ends, pool);
      IntStream.range(0, values.length).forEach(i -> rhos.put(jobs.get(i), values[i]));
      findStarved(rho, pool, ends);
    }
  }

  /** A pending job is treated unfairly if it would be so even as a long job that started now. */
  private void findStarved(Rho rho, int pool, double[] ends) {
    if (jobs.stream().noneMatch(Job::isPending)) {
      return;
    }
    double length = Descriptive.quantiles(known(jobs, Job::duration), 0.95)[0];
    StepFunction present = Rho.present(jobs, ends);
    for (Job job : jobs) {
      if (job.isPending() && waited(job) > 0) {
        double sharers = 1 + present.mean(job.submit(), logEnd);
        double ideal = rho.idealSeconds(length, job.gpus(), sharers, pool);
        if (waited(job) + length > Rho.UNFAIR * ideal) {
          starved.add(job);
        }
      }
    }
  }

  /** First start − submit. A pending job has waited at least until the log's end. */
  double waited(Job job) {
    return job.isPending() ? logEnd - job.submit() : job.waited();
  }

  static double lastSeen(List<Job> jobs) {
    return DoubleStream.of(known(jobs, GroupUsage::lastSeen)).max().orElse(Double.NaN);
  }

  private static double lastSeen(Job job) {
    DoubleStream.Builder times = DoubleStream.builder();
    times.add(job.submit()).add(job.life().start()).add(job.life().end());
    for (Job.Period period : job.life().periods()) {
      times.add((Double.isNaN(period.start()) ? job.submit() : period.start()) + period.seconds());
    }
    return times.build().filter(Double::isFinite).max().orElse(Double.NaN);
  }

  /** When a job left the cluster. One that is running or pending is there to the end of the log. */
  double left(Job job) {
    boolean stays = job.outcome() == JobStatus.RUNNING || job.outcome() == JobStatus.PENDING;
    return stays && Double.isNaN(job.duration()) ? horizon : job.life().end();
  }

  double rho(Job job) {
    return rhos.getOrDefault(job, Double.NaN);
  }

  boolean isStarved(Job job) {
    return starved.contains(job);
  }

  static double gpuSeconds(List<Job> some) {
    return some.stream().mapToDouble(job -> job.usage().gpuSeconds()).sum();
  }

  static double[] known(List<Job> some, ToDoubleFunction<Job> value) {
    return some.stream().mapToDouble(value).filter(Double::isFinite).toArray();
  }
}
