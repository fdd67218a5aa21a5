package dev.tunelens.internal.analyses.jobs;

import static dev.tunelens.internal.analyses.cluster.JobQuestion.split;
import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.cluster.JobQuestion;
import dev.tunelens.internal.analyses.jobs.JobsSpec.Breakdown;
import dev.tunelens.internal.analyses.jobs.JobsSpec.GpuLoad;
import dev.tunelens.internal.analyses.jobs.JobsSpec.HostUse;
import dev.tunelens.internal.analyses.jobs.JobsSpec.JobStarts;
import dev.tunelens.internal.analyses.jobs.JobsSpec.RecordedJob;
import dev.tunelens.internal.analyses.jobs.JobsSpec.SizeQuantiles;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where a cluster's GPU time goes and who waits, by size, status, tenant, user and servers spanned.
 */
public final class ClusterUsage {
  private static final int QUANTILES = 50;

  private final JobQuestion question;
  private final double logEnd;
  private final List<NoteEntry> notes = new ArrayList<>();
  private final Map<TableSpec<?>, TableBuilder<?>> tables = new LinkedHashMap<>();
  private final Map<Map<String, String>, Map<OptionalFact, Coverage>> coverage = new HashMap<>();

  private ClusterUsage(JobQuestion question) {
    this.question = question;
    this.logEnd = GroupUsage.lastSeen(question.log().all());
    JobsSpec.ANALYSIS.tables().forEach(spec -> tables.put(spec, question.table(spec)));
  }

  public static Findings of(JobQuestion question) {
    return new ClusterUsage(question).findings();
  }

  private TableBuilder<?> table(TableSpec<?> spec) {
    return requireNonNull(tables.get(spec));
  }

  private Findings findings() {
    question.groups().forEach(this::addGroup);
    tables.put(HostUse.TABLE, MachineTables.hosts(question.telemetry()));
    tables.put(JobStarts.TABLE, MachineTables.jobStarts(question.telemetry()));
    if (!question.options().perJob) {
      tables.remove(RecordedJob.TABLE);
    }
    List<ResultTable> built = tables.values().stream().map(TableBuilder::build).toList();
    List<NoteEntry> clocks = MachineTables.clockCheck(question.telemetry());
    notes.addAll(clocks);
    notes.addAll(
        JobQuestion.counting(
            NoteCode.JOBS_PENDING.note(
                "Jobs were still pending. Their waits count until the log's end, so the true waits are longer."),
            JobQuestion.withGpus(question.jobs()).stream().filter(Job::isPending).toList()));
    noteUnknowns(JobQuestion.withGpus(question.jobs()));
    boolean samplesTrusted = clocks.stream().noneMatch(NoteEntry::warning);
    return question.findings(
        JobsSpec.ANALYSIS,
        built,
        notes,
        UsageTakeaways.of(built, coverage, question.options().rho, samplesTrusted),
        Map.of());
  }

  private void addGroup(Map<String, String> key, List<Job> group) {
    List<Job> jobs = JobQuestion.withGpus(group);
    noteCoverage(key, jobs);
    int pool =
        jobs.stream().allMatch(job -> Double.isNaN(job.waited()))
            ? 0
            : question.pool(key, jobs, notes);
    if (pool > 0) {
      notes.add(question.options().rho.note());
      notes.addAll(
          JobQuestion.counting(
              NoteCode.JOBS_EXCEED_POOL.note(
                  "Jobs have more GPUs than the pool, which flatters their rho. Check --gpus."),
              jobs.stream()
                  .filter(job -> job.gpus() > pool && job.usage().gpuSeconds() > 0)
                  .toList()));
    }
    GroupUsage all = new GroupUsage(key, jobs, question.options().rho, pool, logEnd);
    all.addRow(table(Breakdown.TOTAL), jobs);
    Map<GpuBucket, List<Job>> sizes = split(jobs, Job::size);
    for (GpuBucket size : GpuBucket.values()) {
      if (sizes.containsKey(size) || !key.containsKey(JobColumns.SIZE.name())) {
        all.addRow(table(Breakdown.BY_SIZE), sizes.getOrDefault(size, List.of()))
            .set(JobColumns.SIZE, size);
      }
    }
    sizes.forEach((size, own) -> addQuantiles(all, size, own));
    if (group.size() > jobs.size() || group.stream().anyMatch(job -> !job.state().isEmpty())) {
      split(group, Job::outcome).forEach((status, own) -> addStatus(all, status, own));
    }
    for (List<Job> own : largestFirst(jobs, job -> job.owner().tenant())) {
      String tenant = own.get(0).owner().tenant();
      all.addRow(table(Breakdown.BY_TENANT), own).set(JobColumns.TENANT, tenant);
      addSizes(all, Breakdown.BY_TENANT_AND_SIZE, own, JobColumns.TENANT, tenant);
    }
    for (List<Job> own : largestFirst(jobs, job -> job.owner().user())) {
      all.addRow(table(Breakdown.BY_USER), own).set(JobColumns.USER, own.get(0).owner().user());
    }
    List<Job> placed = jobs.stream().filter(job -> job.servers() > 0).toList();
    for (List<Job> sameSize : split(placed, Job::gpus).values()) {
      for (List<Job> own : split(sameSize, Job::servers).values()) {
        all.addRow(table(Breakdown.BY_SERVERS), own)
            .set(JobColumns.GPUS, own.get(0).gpus())
            .set(JobColumns.SERVERS, own.get(0).servers());
      }
    }
    LoadOverTime.add(table(GpuLoad.TABLE), all);
    if (question.options().perJob) {
      group.forEach(job -> addJob(all, job));
    }
  }

  private void noteCoverage(Map<String, String> key, List<Job> jobs) {
    Map<OptionalFact, Coverage> own = new EnumMap<>(OptionalFact.class);
    for (OptionalFact fact : OptionalFact.values()) {
      Coverage known = fact.coverage(jobs);
      own.put(fact, known);
      if (known.isPartial()) {
        notes.add(fact.note(key).at(JobQuestion.place(key, known.inWords())));
      }
    }
    coverage.put(key, own);
  }

  private void addStatus(GroupUsage all, JobStatus status, List<Job> jobs) {
    for (List<Job> own : split(jobs, Job::state).values()) {
      List<Job> withGpus = JobQuestion.withGpus(own);
      all.addRow(table(Breakdown.BY_STATE), withGpus)
          .set(JobColumns.STATE, own.get(0).state())
          .set(JobColumns.STATUS, status)
          .set(Breakdown.JOBS_WITHOUT_GPUS, own.size() - withGpus.size());
    }
    addSizes(
        all, Breakdown.BY_STATUS_AND_SIZE, JobQuestion.withGpus(jobs), JobColumns.STATUS, status);
  }

  /** Adds a row for each size among jobs that share a column's value. */
  private <T> void addSizes(
      GroupUsage all, TableSpec<?> spec, List<Job> jobs, Column<T> column, T value) {
    for (List<Job> own : split(jobs, Job::size).values()) {
      all.addRow(table(spec), own).set(column, value).set(JobColumns.SIZE, own.get(0).size());
    }
  }

  private void addQuantiles(GroupUsage all, GpuBucket size, List<Job> jobs) {
    double[] ps =
        IntStream.rangeClosed(0, QUANTILES).mapToDouble(i -> (double) i / QUANTILES).toArray();
    double[] duration = Descriptive.quantiles(GroupUsage.known(jobs, Job::duration), ps);
    double[] wait = Descriptive.quantiles(GroupUsage.known(jobs, all::waited), ps);
    double[] rho = Descriptive.quantiles(GroupUsage.known(jobs, all::rho), ps);
    double[] utilization = Descriptive.quantiles(GroupUsage.known(jobs, Job::utilization), ps);
    for (int i = 0; i < ps.length; i++) {
      table(SizeQuantiles.TABLE)
          .row(all.key)
          .set(SizeQuantiles.SIZE, size)
          .set(SizeQuantiles.QUANTILE, ps[i])
          .set(SizeQuantiles.DURATION, duration[i])
          .set(SizeQuantiles.WAIT, wait[i])
          .set(SizeQuantiles.RHO, rho[i])
          .set(SizeQuantiles.UTILIZATION, utilization[i]);
    }
  }

  private void addJob(GroupUsage all, Job job) {
    double retries = job.usage().retries();
    table(RecordedJob.TABLE)
        .row(all.key)
        .set(RecordedJob.ID, job.id())
        .set(RecordedJob.NAME, job.owner().name())
        .set(RecordedJob.USER, job.owner().user())
        .set(RecordedJob.TENANT, job.owner().tenant())
        .set(RecordedJob.STATE, job.state())
        .set(RecordedJob.STATUS, job.outcome())
        .set(RecordedJob.GPUS, job.gpus())
        .set(RecordedJob.SERVERS, job.servers() == 0 ? null : Long.valueOf(job.servers()))
        .set(RecordedJob.SUBMIT, job.submit())
        .set(RecordedJob.START, job.life().start())
        .set(RecordedJob.END, job.life().end())
        .set(RecordedJob.WAIT, job.waited())
        .set(RecordedJob.DURATION, job.duration())
        .set(RecordedJob.GPU_HOURS, job.usage().gpuSeconds() / 3600)
        .set(RecordedJob.RETRIES, Double.isNaN(retries) ? null : Long.valueOf(Math.round(retries)))
        .set(RecordedJob.UTILIZATION, job.utilization())
        .set(RecordedJob.RHO, all.rho(job));
  }

  /** The jobs of each name, by GPU time; nothing if the log has no such names. */
  private static List<List<Job>> largestFirst(List<Job> jobs, Function<Job, String> name) {
    Map<String, List<Job>> named = split(jobs, name);
    return named.keySet().equals(Set.of(""))
        ? List.of()
        : named.values().stream()
            .sorted(Comparator.comparingDouble(own -> -GroupUsage.gpuSeconds(own)))
            .toList();
  }

  private void noteUnknowns(List<Job> jobs) {
    Map<String, Predicate<Job>> questions = new LinkedHashMap<>();
    questions.put(
        "waits or recorded fairness (no pair of submit and start times)",
        job -> !Double.isNaN(job.waited()));
    questions.put("failures (no final states)", job -> !job.state().isEmpty());
    questions.put("retries (no attempts)", job -> !Double.isNaN(job.usage().retries()));
    questions.put("tenants", job -> !job.owner().tenant().isEmpty());
    questions.put("servers spanned", job -> job.servers() > 0);
    questions.put("GPU utilisation (no samples)", job -> job.usage().samples() > 0);
    questions.values().removeIf(known -> jobs.stream().anyMatch(known));
    if (!questions.isEmpty()) {
      notes.add(
          NoteCode.NOT_IN_LOG.note(
              "This log cannot tell about: " + String.join("; ", questions.keySet()) + "."));
    }
    Set<String> unknownStates =
        jobs.stream()
            .filter(job -> job.outcome() == JobStatus.UNKNOWN && !job.state().isEmpty())
            .map(Job::state)
            .collect(Collectors.toCollection(TreeSet::new));
    if (!unknownStates.isEmpty()) {
      notes.add(
          NoteCode.JOBS_STATE_UNKNOWN
              .note(
                  "Some states are not known to mean passed, killed or failed, and count as none of them.")
              .at(Words.list(unknownStates, 5)));
    }
  }
}
