package dev.tunelens.internal.analyses.replay;

import dev.tunelens.internal.analyses.cluster.Rho;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.stats.Descriptive;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What a policy did with some of the jobs, which are given by their indexes in its schedule. */
final class PolicyOutcome {
  private static final int QUANTILES = 100;

  /** One quantile of each measure. */
  record PolicyQuantile(Scheduler scheduler, double quantile, double jct, double rho) {}

  final Schedule schedule;
  final List<Integer> jobs;
  final double medianJct;
  final double p95Jct;
  final double medianRho;
  final double p95Rho;
  final double maxRho;
  private final double[] jcts;
  private final double[] waits;
  private final double[] rhos;

  PolicyOutcome(Schedule schedule, List<Integer> jobs) {
    this.schedule = schedule;
    this.jobs = jobs;
    jcts = known(schedule::jct);
    waits = known(schedule::waited);
    rhos = known(schedule::rho);
    double[] jct = Descriptive.quantiles(jcts, 0.5, 0.95);
    medianJct = jct[0];
    p95Jct = jct[1];
    double[] rho = Descriptive.quantiles(rhos, 0.5, 0.95, 1);
    medianRho = rho[0];
    p95Rho = rho[1];
    maxRho = rho[2];
  }

  /** A job from which to read what all have in common. */
  Job first() {
    return schedule.job(jobs.get(0));
  }

  double meanJct() {
    return Descriptive.mean(jcts);
  }

  double meanWait() {
    return Descriptive.mean(waits);
  }

  double meanDelay() {
    return Descriptive.mean(known(schedule::delay));
  }

  double unfairShare() {
    return Rho.unfairShare(rhos);
  }

  long jobsThatWaited() {
    return DoubleStream.of(waits).filter(wait -> wait > 0).count();
  }

  List<PolicyQuantile> quantiles() {
    double[] ps =
        IntStream.rangeClosed(0, QUANTILES).mapToDouble(i -> (double) i / QUANTILES).toArray();
    double[] jct = Descriptive.quantiles(jcts, ps);
    double[] rho = Descriptive.quantiles(rhos, ps);
    return IntStream.range(0, ps.length)
        .mapToObj(i -> new PolicyQuantile(schedule.scheduler, ps[i], jct[i], rho[i]))
        .toList();
  }

  private double[] known(IntToDoubleFunction value) {
    return jobs.stream().mapToDouble(value::applyAsDouble).filter(Double::isFinite).toArray();
  }
}
