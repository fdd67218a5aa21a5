package dev.tunelens.internal.analyses.cluster;

import dev.tunelens.internal.base.Options;
import java.util.List;
import java.util.Map;

/** What a user chose about the analysis of a job log. */
public final class JobOptions extends Options<JobOptions> {
  public static final JobOptions DEFAULT = new JobOptions();

  /** The selections already applied: each is a column and the values that were kept. */
  public List<Map.Entry<String, List<String>>> where = List.of();

  public List<String> by = List.of();

  /** The size of the pool; 0 to take it from the log. */
  public int gpus;

  public Rho rho = Rho.SHARE;

  /** Themis's f: the share of jobs that sit out an auction. */
  public double fairness = 0.8;

  /** In seconds. */
  public double lease = 600;

  public boolean anonymous;
  public boolean perJob;

  private JobOptions() {}
}
