package dev.tunelens.internal.analyses.replay;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.analyses.cluster.JobQuestion;
import dev.tunelens.internal.analyses.cluster.Rho;
import dev.tunelens.internal.analyses.cluster.StepFunction;
import dev.tunelens.internal.analyses.replay.ReplaySpec.PolicyQuantiles;
import dev.tunelens.internal.analyses.replay.ReplaySpec.PolicyResult;
import dev.tunelens.internal.analyses.replay.ReplaySpec.ReplayedJob;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Replays each group of jobs under some policies, and compares them. */
public final class Replay {
  private static final int QUANTILES = 100;

  private final JobQuestion question;
  private final List<NoteEntry> notes = new ArrayList<>();
  private final TableBuilder<?> policies;
  private final TableBuilder<?> tenants;
  private final TableBuilder<?> sizes;
  private final TableBuilder<?> quantiles;
  private final TableBuilder<?> perJob;

  private Replay(JobQuestion question) {
    this.question = question;
    policies = question.table(PolicyResult.TOTAL);
    tenants = question.table(PolicyResult.BY_TENANT);
    sizes = question.table(PolicyResult.BY_SIZE);
    quantiles = question.table(PolicyQuantiles.TABLE);
    perJob = question.table(ReplayedJob.TABLE);
  }

  /** Refuses an unknown policy. */
  public static void check(List<String> names) {
    names.forEach(Scheduler::named);
  }

  /** Replays under the named policies; under all if there are none. */
  public static Findings of(JobQuestion question, List<String> names) {
    List<Scheduler> schedulers =
        names.isEmpty()
            ? List.of(Scheduler.values())
            : names.stream().map(Scheduler::named).distinct().toList();
    return new Replay(question).findings(schedulers);
  }

  private Findings findings(List<Scheduler> schedulers) {
    JobOptions choices = question.options();
    question.groups().forEach((key, jobs) -> replay(key, jobs, schedulers));
    ResultTable main = policies.build();
    if (main.size() == 0) {
      throw TraceException.input(
          "There is nothing to replay. " + FoldedNote.fold(notes).get(0).text());
    }
    notes.add(
        assumes(
            "The replay has one pool"
                + (choices.by.isEmpty() ? "" : " for each group")
                + ", with no placement, quotas or priorities. Jobs arrive as recorded, whatever became of earlier ones, and need their recorded run time. Wait ends at the first start."));
    schedulers.forEach(scheduler -> notes.add(assumes(scheduler.assumption(choices))));
    notes.add(choices.rho.note());
    List<ResultTable> tables =
        new ArrayList<>(List.of(main, tenants.build(), sizes.build(), quantiles.build()));
    if (choices.perJob) {
      tables.add(perJob.build());
    }
    Map<String, Object> options = new LinkedHashMap<>();
    options.put("policies", schedulers.stream().map(Scheduler::label).toList());
    options.put("fairness", choices.fairness);
    options.put("lease", choices.lease);
    return question.findings(
        ReplaySpec.ANALYSIS, tables, notes, ReplayTakeaways.of(main, choices), options);
  }

  private static NoteEntry assumes(String text) {
    return NoteCode.REPLAY_ASSUMPTION.note(text);
  }

  private void replay(Map<String, String> key, List<Job> group, List<Scheduler> schedulers) {
    List<Job> timed =
        group.stream()
            .filter(job -> job.gpus() > 0 && !Double.isNaN(job.submit() + job.duration()))
            .sorted(Comparator.comparingDouble(Job::submit))
            .toList();
    if (timed.isEmpty()) {
      notes.add(
          NoteCode.NOT_REPLAYED
              .note("A replay needs jobs with GPUs, a submit time and a run time.")
              .at(JobQuestion.place(key, "none has all three")));
      return;
    }
    int pool = question.pool(key, group, notes);
    int largest = timed.stream().mapToInt(Job::gpus).max().orElseThrow();
    if (pool == 0) {
      Coverage starts = Coverage.ofStartTimes(group);
      throw TraceException.usage(
          (starts.isPartial()
                  ? "The log has start times for only " + starts.inWords() + ", too few"
                  : "The log has no start times")
              + " to show how large the pool is, so give --gpus. The largest job needs "
              + Words.count(largest, "GPU")
              + ", and with "
              + NumberText.digits(Math.max(largest, StepFunction.demanded(timed).peak()), 1)
              + " none would wait.");
    }
    List<Job> jobs = timed.stream().filter(job -> job.gpus() <= pool).toList();
    if (jobs.size() < timed.size()) {
      String excess = Words.count(timed.size() - jobs.size(), "job");
      notes.add(
          NoteCode.JOBS_EXCEED_POOL
              .note(
                  "Jobs need more GPUs than the pool has, and are not replayed. Raise --gpus to include them.")
              .at(JobQuestion.place(key, excess + " of up to " + Words.count(largest, "GPU"))));
    }
    if (jobs.isEmpty()) {
      return;
    }
    long seed = question.options().seed + key.hashCode();
    List<Schedule> schedules =
        Parallel.map(
            schedulers, scheduler -> new Schedule(scheduler, jobs, pool, question.options(), seed));
    List<Integer> all = IntStream.range(0, jobs.size()).boxed().toList();
    schedules.forEach(schedule -> addPolicy(key, schedule, jobs, all, pool));
    for (var size : JobQuestion.split(all, job -> jobs.get(job).size()).entrySet()) {
      for (Schedule schedule : schedules) {
        addRow(sizes, key, schedule, size.getValue()).set(JobColumns.SIZE, size.getKey());
      }
    }
    if (jobs.stream().anyMatch(job -> !job.owner().tenant().isEmpty())) {
      for (var tenant : JobQuestion.split(all, job -> jobs.get(job).owner().tenant()).entrySet()) {
        for (Schedule schedule : schedules) {
          addRow(tenants, key, schedule, tenant.getValue()).set(JobColumns.TENANT, tenant.getKey());
        }
      }
    }
  }

  private void addPolicy(
      Map<String, String> key, Schedule schedule, List<Job> jobs, List<Integer> all, int pool) {
    addRow(policies, key, schedule, all)
        .set(PolicyResult.UTILIZATION, schedule.utilization())
        .set(PolicyResult.MAKESPAN, schedule.makespan())
        .set(PolicyResult.PREEMPTIONS, schedule.preemptions())
        .set(PolicyResult.POOL, pool);
    double[] ps =
        IntStream.rangeClosed(0, QUANTILES).mapToDouble(i -> (double) i / QUANTILES).toArray();
    double[] jct = Descriptive.quantiles(known(all, schedule::jct), ps);
    double[] rho = Descriptive.quantiles(known(all, schedule::rho), ps);
    for (int i = 0; i < ps.length; i++) {
      quantiles
          .row(key)
          .set(PolicyQuantiles.POLICY, schedule.scheduler)
          .set(PolicyQuantiles.QUANTILE, ps[i])
          .set(PolicyQuantiles.JCT, jct[i])
          .set(PolicyQuantiles.RHO, rho[i]);
    }
    for (int i = 0; question.options().perJob && i < jobs.size(); i++) {
      Job job = jobs.get(i);
      perJob
          .row(key)
          .set(ReplayedJob.POLICY, schedule.scheduler)
          .set(ReplayedJob.ID, job.id())
          .set(ReplayedJob.USER, job.owner().user())
          .set(ReplayedJob.TENANT, job.owner().tenant())
          .set(ReplayedJob.GPUS, job.gpus())
          .set(ReplayedJob.DURATION, job.duration())
          .set(ReplayedJob.WAIT, schedule.waited(i))
          .set(ReplayedJob.JCT, schedule.jct(i))
          .set(ReplayedJob.RHO, schedule.rho(i))
          .set(ReplayedJob.SUBMIT, job.submit())
          .set(ReplayedJob.START, schedule.start(i))
          .set(ReplayedJob.END, schedule.end(i));
    }
  }

  /** Adds a row with a policy's measures for some jobs, which are given by their indexes. */
  private static RowBuilder addRow(
      TableBuilder<?> table, Map<String, String> key, Schedule schedule, List<Integer> jobs) {
    double[] jcts = known(jobs, schedule::jct);
    double[] waits = known(jobs, schedule::waited);
    double[] rhos = known(jobs, schedule::rho);
    double[] jct = Descriptive.quantiles(jcts, 0.5, 0.95);
    double[] rho = Descriptive.quantiles(rhos, 0.5, 1, 0.95);
    return table
        .row(key)
        .set(PolicyResult.POLICY, schedule.scheduler)
        .set(PolicyResult.JOBS, jobs.size())
        .set(PolicyResult.MEAN_JCT, Descriptive.mean(jcts))
        .set(PolicyResult.MEAN_WAIT, Descriptive.mean(waits))
        .set(PolicyResult.RHO_MEDIAN, rho[0])
        .set(PolicyResult.RHO_MAX, rho[1])
        .set(PolicyResult.RHO_P95, rho[2])
        .set(PolicyResult.UNFAIR_SHARE, Rho.unfairShare(rhos))
        .set(PolicyResult.MEAN_DELAY, Descriptive.mean(known(jobs, schedule::delay)))
        .set(PolicyResult.MEDIAN_JCT, jct[0])
        .set(PolicyResult.P95_JCT, jct[1])
        .set(
            PolicyResult.JOBS_THAT_WAITED, DoubleStream.of(waits).filter(wait -> wait > 0).count());
  }

  private static double[] known(List<Integer> jobs, IntToDoubleFunction value) {
    return jobs.stream().mapToDouble(value::applyAsDouble).filter(Double::isFinite).toArray();
  }
}
