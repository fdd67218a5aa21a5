package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.analyses.cluster.Rho;
import dev.tunelens.internal.analyses.cluster.StepFunction;
import dev.tunelens.internal.analyses.jobs.JobsSpec.Breakdown;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Tails;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The jobs with GPUs in one group, and the measures that every breakdown of them gives. */
final class GroupUsage {
  /** Fewer jobs than this get no interval, and so support no comparison. */
  private static final int LEAST_JOBS = 10;

  private static final double Z_95 = 1.96;

  final Map<String, String> key;
  final List<Job> jobs;

  /** The last time that these jobs mention. */
  final double horizon;

  private final IdentityHashMap<Job, Double> rhos = new IdentityHashMap<>();
  private final Set<Job> starved = Collections.newSetFromMap(new IdentityHashMap<>());
  private final double gpuSeconds;
  private final double logEnd;

  /**
   * Takes the pool for finish-time fairness, 0 if that cannot be known, and the whole log's end.
   */
  GroupUsage(Map<String, String> key, List<Job> jobs, Rho rho, int pool, double logEnd) {
    this.key = key;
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

  /** Adds a row with the measures of some of the jobs. The caller sets what they have in common. */
  RowBuilder addRow(TableBuilder<?> table, List<Job> some) {
    double[] duration = Descriptive.quantiles(known(some, Job::duration), 0.5, 0.95);
    double[] waits = known(some, this::waited);
    // The ranks that bound a median, by the normal approximation to the binomial.
    double reach = Math.min(0.5, Z_95 / 2 / Math.sqrt(waits.length));
    double[] wait = Descriptive.quantiles(waits, 0.5, 0.95, 0.5 - reach, 0.5 + reach);
    boolean enough = waits.length >= LEAST_JOBS;
    double[] fairness = known(some, this::rho);
    double[] rho = Descriptive.quantiles(fairness, 0.5, 1);
    double own = gpuSeconds(some);
    long failed = count(some, JobStatus.FAILED);
    long ended = failed + count(some, JobStatus.PASSED) + count(some, JobStatus.KILLED);
    double[] retries = known(some, job -> job.usage().retries());
    double utilization =
        sum(some, job -> job.usage().busy()) / sum(some, job -> (double) job.usage().samples());
    boolean lossKnown = ended > 0 || retries.length > 0;
    return table
        .row(key)
        .set(Breakdown.JOBS, some.size())
        .set(Breakdown.GPU_HOURS, own / 3600)
        .set(Breakdown.MEDIAN_DURATION, duration[0])
        .set(Breakdown.MEDIAN_WAIT, wait[0])
        .set(Breakdown.JOB_SHARE, (double) some.size() / jobs.size())
        .set(Breakdown.GPU_TIME_SHARE, own / gpuSeconds)
        .set(Breakdown.UTILIZATION, utilization)
        .set(Breakdown.P95_DURATION, duration[1])
        .set(Breakdown.P95_WAIT, wait[1])
        .set(Breakdown.WAIT_LOW, enough ? wait[2] : Double.NaN)
        .set(Breakdown.WAIT_HIGH, enough ? wait[3] : Double.NaN)
        .set(Breakdown.UTILIZATION_ERROR, utilizationError(some, utilization))
        .set(Breakdown.FAILURE_RATE, (double) failed / (double) ended)
        .set(
            Breakdown.RETRIES,
            retries.length == 0 ? null : Long.valueOf(Math.round(DoubleStream.of(retries).sum())))
        .set(
            Breakdown.LOST_GPU_HOURS,
            lossKnown ? sum(some, Job::lostGpuSeconds) / 3600 : Double.NaN)
        .set(Breakdown.RHO_MEDIAN, rho[0])
        .set(Breakdown.RHO_MAX, rho[1])
        .set(
            Breakdown.UNFAIR_SHARE,
            Rho.unfairShare(
                known(some, job -> starved.contains(job) ? Double.MAX_VALUE : rho(job))))
        .set(Breakdown.PENDING, some.stream().filter(Job::isPending).count());
  }

  private static long count(List<Job> some, JobStatus status) {
    return some.stream().filter(job -> job.outcome() == status).count();
  }

  /** Half a 95% interval for a ratio estimate. The unit is the job, since its minutes are alike. */
  private static double utilizationError(List<Job> some, double mean) {
    int n = known(some, Job::utilization).length;
    double squares =
        sum(some, job -> Math.pow(job.usage().busy() - mean * (double) job.usage().samples(), 2));
    return n < LEAST_JOBS
        ? Double.NaN
        : Tails.criticalT(0.95, n - 1)
            * Math.sqrt(squares * n / (n - 1))
            / sum(some, job -> (double) job.usage().samples());
  }

  static double gpuSeconds(List<Job> some) {
    return sum(some, job -> job.usage().gpuSeconds());
  }

  static double[] known(List<Job> some, ToDoubleFunction<Job> value) {
    return some.stream().mapToDouble(value).filter(Double::isFinite).toArray();
  }

  private static double sum(List<Job> some, ToDoubleFunction<Job> value) {
    return some.stream().mapToDouble(value).sum();
  }
}
