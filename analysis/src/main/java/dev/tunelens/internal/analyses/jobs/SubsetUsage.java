package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.analyses.cluster.Rho;
import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.PValues;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The measures of some of a group's jobs with GPUs, such as those of one tenant. */
final class SubsetUsage {
  /** Fewer jobs than this get no interval, and so support no comparison. */
  private static final int LEAST_JOBS = 10;

  private static final double Z_95 = 1.96;

  /** The jobs of one size, which may be none. */
  record OfSize(GpuBucket size, SubsetUsage usage) {}

  /** The jobs in one final state. The usage is that of those with GPUs. */
  record OfState(List<Job> jobs, SubsetUsage usage) {
    Job first() {
      return jobs.get(0);
    }

    int withoutGpus() {
      return jobs.size() - usage.jobs.size();
    }
  }

  final List<Job> jobs;
  final double medianDuration;
  final double p95Duration;
  final double medianWait;
  final double p95Wait;
  final double medianWaitLow;
  final double medianWaitHigh;
  final double medianRho;
  final double maxRho;
  final double utilization;
  private final GroupUsage group;
  private final double gpuSeconds;
  private final long ended;
  private final double[] retries;

  SubsetUsage(GroupUsage group, List<Job> jobs) {
    this.group = group;
    this.jobs = jobs;
    double[] duration = Descriptive.quantiles(GroupUsage.known(jobs, Job::duration), 0.5, 0.95);
    medianDuration = duration[0];
    p95Duration = duration[1];

    double[] waits = GroupUsage.known(jobs, group::waited);
    // The ranks that bound a median, by the normal approximation to the binomial.
    double reach = Math.min(0.5, Z_95 / 2 / Math.sqrt(waits.length));
    double[] wait = Descriptive.quantiles(waits, 0.5, 0.95, 0.5 - reach, 0.5 + reach);
    medianWait = wait[0];
    p95Wait = wait[1];
    medianWaitLow = waits.length < LEAST_JOBS ? Double.NaN : wait[2];
    medianWaitHigh = waits.length < LEAST_JOBS ? Double.NaN : wait[3];

    double[] rho = Descriptive.quantiles(GroupUsage.known(jobs, group::rho), 0.5, 1);
    medianRho = rho[0];
    maxRho = rho[1];

    utilization = sum(job -> job.usage().busy()) / samples();
    gpuSeconds = GroupUsage.gpuSeconds(jobs);
    ended = count(JobStatus.FAILED) + count(JobStatus.PASSED) + count(JobStatus.KILLED);
    retries = GroupUsage.known(jobs, job -> job.usage().retries());
  }

  /** A job from which to read what all have in common. */
  Job first() {
    return jobs.get(0);
  }

  double gpuHours() {
    return gpuSeconds / 3600;
  }

  double jobShare() {
    return (double) jobs.size() / group.jobs.size();
  }

  double gpuTimeShare() {
    return gpuSeconds / group.gpuSeconds;
  }

  /** Half a 95% interval for a ratio estimate. The unit is the job, since its minutes are alike. */
  double utilizationError() {
    int n = GroupUsage.known(jobs, Job::utilization).length;
    double squares =
        sum(job -> Math.pow(job.usage().busy() - utilization * (double) job.usage().samples(), 2));
    return n < LEAST_JOBS
        ? Double.NaN
        : PValues.criticalT(0.95, n - 1) * Math.sqrt(squares * n / (n - 1)) / samples();
  }

  double failureRate() {
    return (double) count(JobStatus.FAILED) / (double) ended;
  }

  @Nullable Long retries() {
    return retries.length == 0 ? null : Math.round(DoubleStream.of(retries).sum());
  }

  double lostGpuHours() {
    return ended > 0 || retries.length > 0 ? sum(Job::lostGpuSeconds) / 3600 : Double.NaN;
  }

  double unfairShare() {
    return Rho.unfairShare(
        GroupUsage.known(jobs, job -> group.isStarved(job) ? Double.MAX_VALUE : group.rho(job)));
  }

  long pending() {
    return jobs.stream().filter(Job::isPending).count();
  }

  private long count(JobStatus status) {
    return jobs.stream().filter(job -> job.outcome() == status).count();
  }

  private double samples() {
    return sum(job -> (double) job.usage().samples());
  }

  private double sum(ToDoubleFunction<Job> value) {
    return jobs.stream().mapToDouble(value).sum();
  }
}
