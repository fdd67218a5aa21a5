package dev.tunelens.internal.replay;

import dev.tunelens.internal.base.FoldedNotice;
import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.cluster.Coverage;
import dev.tunelens.internal.cluster.Job;
import dev.tunelens.internal.cluster.JobChoices;
import dev.tunelens.internal.cluster.JobQuestion;
import dev.tunelens.internal.cluster.JobSheet;
import dev.tunelens.internal.cluster.Rho;
import dev.tunelens.internal.cluster.Timeline;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Human;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Replays each group of jobs under some policies, and compares them. */
public final class Replay {
  private static final List<Heading> MEASURES =
      List.of(
          Heading.count("jobs"),
          Heading.number("mean_jct", Unit.SECONDS),
          Heading.number("mean_wait", Unit.SECONDS),
          Heading.number("rho_median", Unit.NONE),
          Heading.number("rho_max", Unit.NONE),
          Heading.number("rho_p95", Unit.NONE).ranked(Heading.DETAIL),
          Heading.fraction("unfair_share").ranked(Heading.USEFUL),
          Heading.number("mean_delay", Unit.SECONDS).ranked(Heading.USEFUL),
          Heading.number("median_jct", Unit.SECONDS).ranked(Heading.DETAIL),
          Heading.number("p95_jct", Unit.SECONDS).ranked(Heading.DETAIL),
          Heading.count("jobs_that_waited").ranked(Heading.DETAIL));
  private static final Heading POLICY = Heading.text("policy");
  private static final int QUANTILES = 100;

  private final JobQuestion question;
  private final List<Notice> notices = new ArrayList<>();
  private final JobSheet policies;
  private final JobSheet tenants;
  private final JobSheet sizes;
  private final JobSheet quantiles;
  private final JobSheet perJob;

  private Replay(JobQuestion question) {
    this.question = question;
    policies =
        question.sheet(
            "replay",
            Stream.of(
                    List.of(POLICY),
                    MEASURES,
                    List.of(
                        Heading.fraction("utilization"),
                        Heading.number("makespan", Unit.SECONDS).ranked(Heading.DETAIL),
                        Heading.count("preemptions").ranked(Heading.DETAIL),
                        Heading.count("pool").ranked(Heading.DETAIL)))
                .flatMap(List::stream)
                .toList());
    tenants =
        question.sheet(
            "tenants",
            Stream.concat(Stream.of(Heading.text("tenant"), POLICY), MEASURES.stream()).toList());
    sizes =
        question.sheet(
            "sizes",
            Stream.concat(Stream.of(Heading.text("gpu_bucket"), POLICY), MEASURES.stream())
                .toList());
    quantiles =
        question.sheet(
            "quantiles",
            List.of(
                POLICY,
                Heading.fraction("quantile"),
                Heading.number("jct", Unit.SECONDS),
                Heading.number("rho", Unit.NONE)));
    perJob =
        question.sheet(
            "per_job",
            List.of(
                POLICY,
                Heading.text("job_id"),
                Heading.text("user"),
                Heading.text("tenant"),
                Heading.count("gpus"),
                Heading.number("duration", Unit.SECONDS),
                Heading.number("wait", Unit.SECONDS),
                Heading.number("jct", Unit.SECONDS),
                Heading.number("rho", Unit.NONE),
                Heading.number("submit", Unit.SECONDS).ranked(Heading.HIDDEN),
                Heading.number("start", Unit.SECONDS).ranked(Heading.HIDDEN),
                Heading.number("end", Unit.SECONDS).ranked(Heading.HIDDEN)));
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
    JobChoices choices = question.choices();
    question.groups().forEach((key, jobs) -> replay(key, jobs, schedulers));
    Sheet main = policies.build();
    if (main.size() == 0) {
      throw Refusal.input(
          "There is nothing to replay. " + FoldedNotice.fold(notices).get(0).text());
    }
    notices.add(
        assumes(
            "The replay has one pool"
                + (choices.by().isEmpty() ? "" : " for each group")
                + ", with no placement, quotas or priorities. Jobs arrive as recorded, whatever became of earlier ones, and need their recorded run time. Wait ends at the first start."));
    schedulers.forEach(scheduler -> notices.add(assumes(scheduler.assumption(choices))));
    notices.add(choices.rho().notice());
    List<Sheet> sheets =
        new ArrayList<>(List.of(main, tenants.build(), sizes.build(), quantiles.build()));
    if (choices.perJob()) {
      sheets.add(perJob.build());
    }
    Map<String, Object> options = new LinkedHashMap<>();
    options.put("policies", schedulers.stream().map(Scheduler::label).toList());
    options.put("fairness", choices.fairness());
    options.put("lease", choices.lease());
    return question.findings(sheets, notices, ReplayTakeaways.of(main, choices), options);
  }

  private static Notice assumes(String text) {
    return Notice.info("replay-assumption", text);
  }

  private void replay(Map<String, String> key, List<Job> group, List<Scheduler> schedulers) {
    List<Job> timed =
        group.stream()
            .filter(job -> job.gpus() > 0 && !Double.isNaN(job.submit() + job.duration()))
            .sorted(Comparator.comparingDouble(Job::submit))
            .toList();
    if (timed.isEmpty()) {
      notices.add(
          Notice.warning(
                  "not-replayed", "A replay needs jobs with GPUs, a submit time and a run time.")
              .at(JobQuestion.place(key, "none has all three")));
      return;
    }
    int pool = question.pool(key, group, notices);
    int largest = timed.stream().mapToInt(Job::gpus).max().orElseThrow();
    if (pool == 0) {
      Coverage starts = Coverage.ofStartTimes(group);
      throw Refusal.usage(
          (starts.isPartial()
                  ? "The log has start times for only " + starts.inWords() + ", too few"
                  : "The log has no start times")
              + " to show how large the pool is, so give --gpus. The largest job needs "
              + Words.count(largest, "GPU")
              + ", and with "
              + Human.digits(Math.max(largest, Timeline.demanded(timed).peak()), 1)
              + " none would wait.");
    }
    List<Job> jobs = timed.stream().filter(job -> job.gpus() <= pool).toList();
    if (jobs.size() < timed.size()) {
      notices.add(
          Notice.warning(
                  "jobs-exceed-pool",
                  "Jobs need more GPUs than the pool has, and are not replayed. Raise --gpus to include them.")
              .at(
                  JobQuestion.place(
                      key,
                      Words.count(timed.size() - jobs.size(), "job")
                          + " of up to "
                          + Words.count(largest, "GPU"))));
    }
    if (jobs.isEmpty()) {
      return;
    }
    long seed = question.choices().seed() + key.hashCode();
    List<Schedule> schedules =
        Parallel.map(
            schedulers, scheduler -> new Schedule(scheduler, jobs, pool, question.choices(), seed));
    Map<String, Schedule> byPolicy = new LinkedHashMap<>();
    IntStream.range(0, schedules.size())
        .forEach(i -> byPolicy.put(schedulers.get(i).label(), schedules.get(i)));
    List<Integer> all = IntStream.range(0, jobs.size()).boxed().toList();
    byPolicy.forEach((policy, schedule) -> addPolicy(key, policy, schedule, jobs, all, pool));
    all.stream()
        .collect(
            Collectors.groupingBy(job -> jobs.get(job).size(), TreeMap::new, Collectors.toList()))
        .forEach(
            (size, own) ->
                byPolicy.forEach(
                    (policy, schedule) ->
                        sizes.add(key, row(schedule, own, size.label(), policy).toArray())));
    if (jobs.stream().anyMatch(job -> !job.owner().tenant().isEmpty())) {
      all.stream()
          .collect(
              Collectors.groupingBy(
                  job -> jobs.get(job).owner().tenant(), TreeMap::new, Collectors.toList()))
          .forEach(
              (tenant, own) ->
                  byPolicy.forEach(
                      (policy, schedule) ->
                          tenants.add(key, row(schedule, own, tenant, policy).toArray())));
    }
  }

  private void addPolicy(
      Map<String, String> key,
      String policy,
      Schedule schedule,
      List<Job> jobs,
      List<Integer> all,
      int pool) {
    List<Object> row = row(schedule, all, policy);
    row.addAll(List.of(schedule.utilization(), schedule.makespan(), schedule.preemptions(), pool));
    policies.add(key, row.toArray());
    double[] ps =
        IntStream.rangeClosed(0, QUANTILES).mapToDouble(i -> (double) i / QUANTILES).toArray();
    double[] jct = Descriptive.quantiles(known(all, schedule::jct), ps);
    double[] rho = Descriptive.quantiles(known(all, schedule::rho), ps);
    for (int i = 0; i < ps.length; i++) {
      quantiles.add(key, policy, ps[i], jct[i], rho[i]);
    }
    for (int i = 0; question.choices().perJob() && i < jobs.size(); i++) {
      Job job = jobs.get(i);
      perJob.add(
          key,
          policy,
          job.id(),
          job.owner().user(),
          job.owner().tenant(),
          job.gpus(),
          job.duration(),
          schedule.waited(i),
          schedule.jct(i),
          schedule.rho(i),
          job.submit(),
          schedule.start(i),
          schedule.end(i));
    }
  }

  /** The names, and then a value for each of {@link #MEASURES}. */
  private static List<Object> row(Schedule schedule, List<Integer> jobs, String... names) {
    double[] jcts = known(jobs, schedule::jct);
    double[] waits = known(jobs, schedule::waited);
    double[] rhos = known(jobs, schedule::rho);
    double[] jct = Descriptive.quantiles(jcts, 0.5, 0.95);
    double[] rho = Descriptive.quantiles(rhos, 0.5, 1, 0.95);
    List<Object> row = new ArrayList<>(List.of(names));
    row.addAll(
        List.of(
            jobs.size(),
            Descriptive.mean(jcts),
            Descriptive.mean(waits),
            rho[0],
            rho[1],
            rho[2],
            Rho.unfairShare(rhos),
            Descriptive.mean(known(jobs, schedule::delay)),
            jct[0],
            jct[1],
            DoubleStream.of(waits).filter(wait -> wait > 0).count()));
    return row;
  }

  private static double[] known(List<Integer> jobs, IntToDoubleFunction value) {
    return jobs.stream().mapToDouble(value::applyAsDouble).filter(Double::isFinite).toArray();
  }
}
