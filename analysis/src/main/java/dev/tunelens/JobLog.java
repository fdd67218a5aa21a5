package dev.tunelens;

import dev.tunelens.internal.analyses.cluster.JobAnalysisInput;
import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.analyses.cluster.Rho;
import dev.tunelens.internal.analyses.jobs.ClusterUsage;
import dev.tunelens.internal.analyses.replay.Replay;
import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.joblogs.JobLoader;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.Jobs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The jobs of a shared GPU cluster, and the choices under which to analyse them. It is immutable:
 * each choice returns a new log that shares the jobs.
 *
 * <pre>{@code
 * var log = JobLog.read("sample-traces/generated-cluster");
 * log.jobs().print();
 * log.gpus(48).replay("fifo", "themis").print();
 * }</pre>
 *
 * <p>Any method may throw {@link TraceException}.
 */
public final class JobLog {
  private final Jobs log;
  private final List<Job> selected;
  private final JobOptions chosen;

  private JobLog(Jobs log, List<Job> selected, JobOptions chosen) {
    this.log = log;
    this.selected = selected;
    this.chosen = chosen;
  }

  JobAnalysisInput input() {
    return new JobAnalysisInput(log, selected, chosen);
  }

  /**
   * Reads Philly's files, sacct dumps or job tables, recognising each by its content.
   *
   * @param inputs files, folders, or {@code -} for standard input
   * @return the jobs of all inputs
   */
  public static JobLog read(String... inputs) {
    return read(Map.of(), inputs);
  }

  /**
   * Reads jobs from local paths.
   *
   * @param input a file or a folder
   * @param more further ones
   * @return the jobs of all inputs
   */
  public static JobLog read(Path input, Path... more) {
    return read(
        Stream.concat(Stream.of(input), Stream.of(more))
            .map(Object::toString)
            .toArray(String[]::new));
  }

  /**
   * Reads jobs from files that need explaining.
   *
   * @param options any of {@code from}, {@code columns} and {@code time-zone}, each with a value
   *     that the flag of its name takes, as in {@code Map.of("columns",
   *     "submit=created,gpus=cards")}
   * @param inputs files, folders, or {@code -} for standard input
   * @return the jobs of all inputs
   */
  public static JobLog read(Map<String, String> options, String... inputs) {
    return read(options, Inputs.of(inputs));
  }

  /**
   * Reads jobs from inputs that were listed already.
   *
   * @param options as for {@link #read(Map, String...)}
   * @param inputs the inputs
   * @return the jobs of all inputs
   */
  public static JobLog read(Map<String, String> options, Inputs inputs) {
    Jobs log = new JobLoader(options).load(inputs.all(), inputs.format());
    return new JobLog(log, log.all(), JobOptions.DEFAULT);
  }

  /**
   * Selects jobs. Values are compared as text.
   *
   * @param column {@code tenant}, {@code user}, {@code status}, {@code gpu_bucket} and the like, or
   *     one of the log's own, such as {@code vc} or {@code Partition}
   * @param value a value to keep
   * @param more other values to keep
   * @return the jobs that have any of the values
   */
  public JobLog where(String column, Object value, Object... more) {
    List<String> values = new ArrayList<>(List.of(String.valueOf(value)));
    Stream.of(more).map(String::valueOf).forEach(values::add);
    return new JobLog(
        log,
        JobColumns.where(selected, column, values),
        chosen.with(copy -> copy.where = Options.plus(copy.where, Map.entry(column, values))));
  }

  /**
   * Analyses groups of jobs apart, each with a pool of its own.
   *
   * @param columns any that {@link #where} takes; none pools all jobs, which is the default
   * @return the log under that grouping
   */
  public JobLog by(String... columns) {
    Stream.of(columns).forEach(column -> JobColumns.named(column, selected));
    return with(copy -> copy.by = Stream.of(columns).distinct().toList());
  }

  /**
   * Sets the size of the pool, for fairness and for a replay.
   *
   * @param gpus at least 1; the default is the most that the jobs held at once
   * @return the log with that pool
   */
  public JobLog gpus(int gpus) {
    // The auction's tables grow with the pool, and no cluster comes near this.
    Options.require(
        gpus >= 1 && gpus <= 10_000_000,
        "--gpus takes a number from 1 to 10,000,000, not " + gpus + ".");
    return with(copy -> copy.gpus = gpus);
  }

  /**
   * Chooses the ideal time against which finish-time fairness is measured.
   *
   * @param definition {@code share}, the default, or {@code themis}
   * @return the log with that definition
   */
  public JobLog rho(String definition) {
    return with(copy -> copy.rho = Rho.named(definition));
  }

  /**
   * Sets the fairness knob of the {@code themis} policy: only the worst-off 1 − f of the jobs bid.
   *
   * @param f from 0 to 1; the default is 0.8
   * @return the log with that setting
   */
  public JobLog fairness(double f) {
    Options.require(f >= 0 && f <= 1, "--fairness takes a number from 0 to 1, not " + f + ".");
    return with(copy -> copy.fairness = f);
  }

  /**
   * Sets how often {@code las} and {@code themis} share out all GPUs anew.
   *
   * @param lease at least a second; the default is 10 minutes
   * @return the log with that lease
   */
  public JobLog lease(Duration lease) {
    Options.require(lease.toSeconds() >= 1, "--lease must be at least one second.");
    return with(copy -> copy.lease = (double) lease.toSeconds() + lease.toNanosPart() / 1e9);
  }

  /**
   * Sets the seed of the draws that {@code themis} makes. The default is fixed.
   *
   * @param seed any number
   * @return the log with that seed
   */
  public JobLog seed(long seed) {
    return with(copy -> copy.seed = seed);
  }

  /**
   * Replaces user and job names in every result by {@code user-1}, {@code job-1} and so on. {@link
   * #where} still takes the real names.
   *
   * @return the log under those names
   */
  public JobLog anonymize() {
    return with(copy -> copy.anonymous = true);
  }

  /**
   * Adds the table {@code per_job} to every result. It has a row for each job, so it can be large.
   *
   * @return the log with that choice
   */
  public JobLog perJob() {
    return with(copy -> copy.perJob = true);
  }

  /**
   * Tells what was wrong or unusual in the input.
   *
   * @return the loaders' notes and the counts of unfinished jobs, warnings first
   */
  public List<Note> notes() {
    return Note.of(input().notes());
  }

  /**
   * Tells where the GPU time goes and who waits.
   *
   * @return the table {@code jobs}, by size, and others such as {@code status}, {@code tenants},
   *     {@code servers} and {@code load}
   */
  public Result jobs() {
    return new Result(ClusterUsage.of(input()));
  }

  /**
   * Replays the jobs on one pool. The notes say what that assumes.
   *
   * @param policies any of {@code fifo}, {@code sjf}, {@code backfill}, {@code las} and {@code
   *     themis}; none for all
   * @return the tables {@code replay}, {@code tenants}, {@code sizes} and {@code quantiles}
   */
  public Result replay(String... policies) {
    return new Result(Replay.of(input(), List.of(policies)));
  }

  /** Returns the number of jobs. */
  @Override
  public String toString() {
    return "A log of " + Words.count(selected.size(), "job") + ". Call jobs() or replay().";
  }

  private JobLog with(Consumer<JobOptions> change) {
    return new JobLog(log, selected, chosen.with(change));
  }
}
