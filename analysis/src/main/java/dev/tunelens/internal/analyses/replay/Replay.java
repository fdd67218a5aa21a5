package dev.tunelens.internal.analyses.replay;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.cluster.JobAnalysisInput;
import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.analyses.cluster.StepFunction;
import dev.tunelens.internal.analyses.replay.PolicyOutcome.PolicyQuantile;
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
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Replays each group of jobs under some policies, and compares them. */
public final class Replay {

  private final JobAnalysisInput input;
  private final List<NoteEntry> notes = new ArrayList<>();
  private final TableBuilder<PolicyOutcome> policies;
  private final TableBuilder<PolicyOutcome> tenants;
  private final TableBuilder<PolicyOutcome> sizes;
  private final TableBuilder<PolicyQuantile> quantiles;
  private final TableBuilder<ScheduledJob> perJob;

  private Replay(JobAnalysisInput input) {
    this.input = input;
    policies = input.table(PolicyResult.TOTAL);
    tenants = input.table(PolicyResult.BY_TENANT);
    sizes = input.table(PolicyResult.BY_SIZE);
    quantiles = input.table(PolicyQuantiles.TABLE);
    perJob = input.table(ReplayedJob.TABLE);
  }

  /** Refuses an unknown policy. */
  public static void check(List<String> names) {
    names.forEach(Scheduler::named);
  }

  /** Replays under the named policies; under all if there are none. */
  public static Findings of(JobAnalysisInput input, List<String> names) {
    List<Scheduler> schedulers =
        names.isEmpty()
            ? List.of(Scheduler.values())
            : names.stream().map(Scheduler::named).distinct().toList();
    return new Replay(input).findings(schedulers);
  }

  private Findings findings(List<Scheduler> schedulers) {
    JobOptions choices = input.options();
    input.groups().forEach((key, jobs) -> replay(key, jobs, schedulers));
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
    return input.findings(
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
              .at(JobAnalysisInput.place(key, "none has all three")));
      return;
    }
    int pool = input.pool(key, group, notes);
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
              .at(
                  JobAnalysisInput.place(
                      key, excess + " of up to " + Words.count(largest, "GPU"))));
    }
    if (jobs.isEmpty()) {
      return;
    }
    long seed = input.options().seed + key.hashCode();
    List<Schedule> schedules =
        Parallel.map(
            schedulers, scheduler -> new Schedule(scheduler, jobs, pool, input.options(), seed));
    List<Integer> all = IntStream.range(0, jobs.size()).boxed().toList();
    schedules.forEach(schedule -> addPolicy(key, new PolicyOutcome(schedule, all)));
    for (List<Integer> own : JobAnalysisInput.split(all, job -> jobs.get(job).size()).values()) {
      schedules.forEach(schedule -> sizes.add(key, new PolicyOutcome(schedule, own)));
    }
    if (jobs.stream().anyMatch(job -> !job.owner().tenant().isEmpty())) {
      for (List<Integer> own :
          JobAnalysisInput.split(all, job -> jobs.get(job).owner().tenant()).values()) {
        schedules.forEach(schedule -> tenants.add(key, new PolicyOutcome(schedule, own)));
      }
    }
  }

  private void addPolicy(Map<String, String> key, PolicyOutcome outcome) {
    policies.add(key, outcome);
    outcome.quantiles().forEach(quantile -> quantiles.add(key, quantile));
    if (input.options().perJob) {
      outcome.jobs.forEach(job -> perJob.add(key, new ScheduledJob(outcome.schedule, job)));
    }
  }
}
