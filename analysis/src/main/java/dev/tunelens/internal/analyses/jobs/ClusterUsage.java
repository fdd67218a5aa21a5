package dev.tunelens.internal.analyses.jobs;

import static dev.tunelens.internal.analyses.cluster.JobAnalysisInput.split;

import dev.tunelens.internal.analyses.cluster.JobAnalysisInput;
import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.jobs.JobsSpec.Breakdown;
import dev.tunelens.internal.analyses.jobs.JobsSpec.GpuLoad;
import dev.tunelens.internal.analyses.jobs.JobsSpec.HostUse;
import dev.tunelens.internal.analyses.jobs.JobsSpec.JobStarts;
import dev.tunelens.internal.analyses.jobs.JobsSpec.RecordedJob;
import dev.tunelens.internal.analyses.jobs.JobsSpec.SizeQuantiles;
import dev.tunelens.internal.analyses.jobs.LoadOverTime.LoadPeriod;
import dev.tunelens.internal.analyses.jobs.SubsetUsage.OfSize;
import dev.tunelens.internal.analyses.jobs.SubsetUsage.OfState;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.JobStatus;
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
import java.util.stream.Stream;

/**
 * Where a cluster's GPU time goes and who waits, by size, status, tenant, user and servers spanned.
 */
public final class ClusterUsage {

  private final JobAnalysisInput input;
  private final double logEnd;
  private final List<NoteEntry> notes = new ArrayList<>();

  private final Map<Map<String, String>, Map<OptionalFact, Coverage>> coverage = new HashMap<>();
  private final TableBuilder<OfSize> sizes;
  private final TableBuilder<SubsetUsage> total;
  private final TableBuilder<OfState> states;
  private final TableBuilder<SubsetUsage> tenants;
  private final TableBuilder<SubsetUsage> users;
  private final TableBuilder<OfSize> tenantSizes;
  private final TableBuilder<OfSize> statusSizes;
  private final TableBuilder<SubsetUsage> servers;
  private final TableBuilder<SizeQuantile> quantiles;
  private final TableBuilder<LoadPeriod> load;
  private final TableBuilder<JobFairness> perJob;

  private ClusterUsage(JobAnalysisInput input) {
    this.input = input;
    this.logEnd = GroupUsage.lastSeen(input.log().all());
    sizes = input.table(Breakdown.BY_SIZE);
    total = input.table(Breakdown.TOTAL);
    states = input.table(Breakdown.BY_STATE);
    tenants = input.table(Breakdown.BY_TENANT);
    users = input.table(Breakdown.BY_USER);
    tenantSizes = input.table(Breakdown.BY_TENANT_AND_SIZE);
    statusSizes = input.table(Breakdown.BY_STATUS_AND_SIZE);
    servers = input.table(Breakdown.BY_SERVERS);
    quantiles = input.table(SizeQuantiles.TABLE);
    load = input.table(GpuLoad.TABLE);
    perJob = input.table(RecordedJob.TABLE);
  }

  public static Findings of(JobAnalysisInput input) {
    return new ClusterUsage(input).findings();
  }

  private Findings findings() {
    input.groups().forEach(this::addGroup);
    List<ResultTable> built = tables();
    ClockCheck clocks = new ClockCheck(input.telemetry());
    notes.addAll(clocks.notes());
    notes.addAll(
        JobAnalysisInput.counting(
            NoteCode.JOBS_PENDING.note(
                "Jobs were still pending. Their waits count until the log's end, so the true waits are longer."),
            JobAnalysisInput.withGpus(input.jobs()).stream().filter(Job::isPending).toList()));
    noteUnknowns(JobAnalysisInput.withGpus(input.jobs()));

    return input.findings(
        JobsSpec.ANALYSIS,
        built,
        notes,
        UsageTakeaways.of(built, coverage, input.options().rho, !clocks.disagrees()),
        Map.of());
  }

  private List<ResultTable> tables() {
    List<ResultTable> built = new ArrayList<>();
    Stream.of(
            sizes,
            total,
            states,
            tenants,
            users,
            tenantSizes,
            statusSizes,
            servers,
            quantiles,
            load)
        .forEach(table -> built.add(table.build()));
    if (input.options().perJob) {
      built.add(perJob.build());
    }
    built.add(ungrouped(HostUse.TABLE, HostResource.of(input.telemetry())));
    built.add(ungrouped(JobStarts.TABLE, StartMinute.of(input.telemetry())));
    return built;
  }

  /** A table that speaks for the whole cluster. */
  private static <S> ResultTable ungrouped(TableSpec<S> spec, List<S> sources) {
    TableBuilder<S> table = new TableBuilder<>(spec, List.of());
    sources.forEach(source -> table.add(Map.of(), source));
    return table.build();
  }

  private void addGroup(Map<String, String> key, List<Job> group) {
    List<Job> jobs = JobAnalysisInput.withGpus(group);
    noteCoverage(key, jobs);
    int pool =
        jobs.stream().allMatch(job -> Double.isNaN(job.waited()))
            ? 0
            : input.pool(key, jobs, notes);
    if (pool > 0) {
      notes.add(input.options().rho.note());
      notes.addAll(
          JobAnalysisInput.counting(
              NoteCode.JOBS_EXCEED_POOL.note(
                  "Jobs have more GPUs than the pool, which flatters their rho. Check --gpus."),
              jobs.stream()
                  .filter(job -> job.gpus() > pool && job.usage().gpuSeconds() > 0)
                  .toList()));
    }
    GroupUsage all = new GroupUsage(jobs, input.options().rho, pool, logEnd);
    total.add(key, new SubsetUsage(all, jobs));
    Map<GpuBucket, List<Job>> bySize = split(jobs, Job::size);
    for (GpuBucket size : GpuBucket.values()) {
      if (bySize.containsKey(size) || !key.containsKey(JobColumns.SIZE.name())) {
        sizes.add(
            key, new OfSize(size, new SubsetUsage(all, bySize.getOrDefault(size, List.of()))));
      }
    }
    bySize.forEach(
        (size, own) -> SizeQuantile.of(all, size, own).forEach(one -> quantiles.add(key, one)));
    if (group.size() > jobs.size() || group.stream().anyMatch(job -> !job.state().isEmpty())) {
      split(group, Job::outcome).values().forEach(own -> addStatus(key, all, own));
    }
    for (List<Job> own : largestFirst(jobs, job -> job.owner().tenant())) {
      tenants.add(key, new SubsetUsage(all, own));
      bySize(all, own).forEach(size -> tenantSizes.add(key, size));
    }
    for (List<Job> own : largestFirst(jobs, job -> job.owner().user())) {
      users.add(key, new SubsetUsage(all, own));
    }
    List<Job> placed = jobs.stream().filter(job -> job.servers() > 0).toList();
    for (List<Job> sameSize : split(placed, Job::gpus).values()) {
      for (List<Job> own : split(sameSize, Job::servers).values()) {
        servers.add(key, new SubsetUsage(all, own));
      }
    }
    LoadOverTime.of(all).forEach(period -> load.add(key, period));
    if (input.options().perJob) {
      group.forEach(job -> perJob.add(key, new JobFairness(job, all.rho(job))));
    }
  }

  private void noteCoverage(Map<String, String> key, List<Job> jobs) {
    Map<OptionalFact, Coverage> own = new EnumMap<>(OptionalFact.class);
    for (OptionalFact fact : OptionalFact.values()) {
      Coverage known = fact.coverage(jobs);
      own.put(fact, known);
      if (known.isPartial()) {
        notes.add(fact.note(key).at(JobAnalysisInput.place(key, known.inWords())));
      }
    }
    coverage.put(key, own);
  }

  private void addStatus(Map<String, String> key, GroupUsage all, List<Job> jobs) {
    for (List<Job> own : split(jobs, Job::state).values()) {
      states.add(key, new OfState(own, new SubsetUsage(all, JobAnalysisInput.withGpus(own))));
    }
    bySize(all, JobAnalysisInput.withGpus(jobs)).forEach(size -> statusSizes.add(key, size));
  }

  private static List<OfSize> bySize(GroupUsage all, List<Job> jobs) {
    return split(jobs, Job::size).entrySet().stream()
        .map(size -> new OfSize(size.getKey(), new SubsetUsage(all, size.getValue())))
        .toList();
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
