package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.stats.Descriptive;
import java.util.List;
import java.util.stream.IntStream;

/** One quantile of each measure, over the jobs of one size. */
record SizeQuantile(
    GpuBucket size,
    double quantile,
    double duration,
    double waited,
    double rho,
    double utilization) {
  private static final int QUANTILES = 50;

  static List<SizeQuantile> of(GroupUsage group, GpuBucket size, List<Job> jobs) {
    double[] ps =
        IntStream.rangeClosed(0, QUANTILES).mapToDouble(i -> (double) i / QUANTILES).toArray();
    double[] duration = Descriptive.quantiles(GroupUsage.known(jobs, Job::duration), ps);
    double[] wait = Descriptive.quantiles(GroupUsage.known(jobs, group::waited), ps);
    double[] rho = Descriptive.quantiles(GroupUsage.known(jobs, group::rho), ps);
    double[] utilization = Descriptive.quantiles(GroupUsage.known(jobs, Job::utilization), ps);
    return IntStream.range(0, ps.length)
        .mapToObj(i -> new SizeQuantile(size, ps[i], duration[i], wait[i], rho[i], utilization[i]))
        .toList();
  }
}
