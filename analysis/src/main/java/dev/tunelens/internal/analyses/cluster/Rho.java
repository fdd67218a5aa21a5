package dev.tunelens.internal.analyses.cluster;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.jobs.Job;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Finish-time fairness (Mahajan et al., NSDI 2020): a job's time in the shared cluster over its
 * time in a private 1/N of it, where N is the mean number of jobs present during its life.
 */
public enum Rho implements Labelled {
  /** Ideal time d × max(1, gN/C): a job that fits in its share runs at full speed. */
  SHARE("run time × max(1, GPUs × N / pool)"),
  /** Ideal time d × N. It flatters small jobs on a large cluster. */
  THEMIS("run time × N");

  /** Above this, a job counts as treated unfairly. */
  public static final double UNFAIR = 1.1;

  private final String formula;

  Rho(String formula) {
    this.formula = formula;
  }

  public static Rho named(String name) {
    return Stream.of(values())
        .filter(rho -> rho.label().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                TraceException.usage(
                    "--rho takes share or themis, not " + Words.quote(name) + "."));
  }

  public double idealSeconds(double duration, int gpus, double present, int pool) {
    return duration * (this == THEMIS ? present : Math.max(1, gpus * present / pool));
  }

  /** Rho for each job, given when each left. It is NaN for a job of zero or unknown length. */
  public double[] of(List<Job> jobs, double[] ends, int pool) {
    StepFunction present = present(jobs, ends);
    double[] rhos = new double[ends.length];
    for (int i = 0; i < ends.length; i++) {
      Job job = jobs.get(i);
      double stay = ends[i] - job.submit();
      double sharers = Math.max(1, present.mean(job.submit(), ends[i]));
      double ideal = idealSeconds(job.duration(), job.gpus(), sharers, pool);
      rhos[i] = job.duration() > 0 && stay > 0 ? stay / ideal : Double.NaN;
    }
    return rhos;
  }

  /** How many of the jobs are present over time, given when each left. */
  public static StepFunction present(List<Job> jobs, double[] ends) {
    StepFunction.Builder stays = new StepFunction.Builder();
    for (int i = 0; i < ends.length; i++) {
      stays.add(jobs.get(i).submit(), ends[i], 1);
    }
    return stays.build();
  }

  /** The share of the known values that are unfair. */
  public static double unfairShare(double[] known) {
    return (double) DoubleStream.of(known).filter(rho -> rho > UNFAIR).count() / known.length;
  }

  /** Names the definition, since the two differ widely. */
  public NoteEntry note() {
    return NoteCode.RHO_DEFINITION.note(
        "Fairness uses --rho %s: rho = (end - submit) / (%s), where N is the mean number of jobs present. Above 1, a job would have ended sooner in its own 1/N of the pool. Jobs of zero length have no rho."
            .formatted(label(), formula));
  }
}
