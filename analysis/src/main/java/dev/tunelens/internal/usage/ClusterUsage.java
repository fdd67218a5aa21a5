package dev.tunelens.internal.usage;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.cluster.Coverage;
import dev.tunelens.internal.cluster.Job;
import dev.tunelens.internal.cluster.JobQuestion;
import dev.tunelens.internal.cluster.JobSheet;
import dev.tunelens.internal.cluster.Outcome;
import dev.tunelens.internal.cluster.Size;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a cluster's GPU time goes and who waits, by size, status, tenant, user and servers spanned.
 */
public final class ClusterUsage {
  private static final Heading BUCKET = Heading.text("gpu_bucket");
  private static final Heading STATUS = Heading.text("status");
  private static final Heading TENANT = Heading.text("tenant");
  private static final Heading USER = Heading.text("user");
  private static final int QUANTILES = 50;

  private final JobQuestion question;
  private final List<Notice> notices = new ArrayList<>();
  private final Map<String, JobSheet> sheets = new LinkedHashMap<>();
  private final Map<Map<String, String>, Map<Topic, Coverage>> coverage = new HashMap<>();

  private ClusterUsage(JobQuestion question) {
    this.question = question;
    breakdown("jobs", BUCKET);
    breakdown("total");
    declare(
        "status",
        Stream.of(
                List.of(Heading.text("state"), STATUS),
                Population.MEASURES,
                List.of(Heading.count("jobs_without_gpus").ranked(Heading.USEFUL)))
            .flatMap(List::stream)
            .toList());
    breakdown("tenants", TENANT);
    breakdown("users", USER);
    breakdown("tenant_sizes", TENANT, BUCKET);
    breakdown("status_sizes", STATUS, BUCKET);
    breakdown("servers", Heading.count("gpus"), Heading.count("servers"));
    declare(
        "quantiles",
        List.of(
            BUCKET,
            Heading.fraction("quantile"),
            Heading.number("duration", Unit.SECONDS),
            Heading.number("wait", Unit.SECONDS),
            Heading.number("rho", Unit.NONE),
            Heading.fraction("utilization")));
    declare("load", Load.HEADINGS);
    if (question.choices().perJob()) {
      declare(
          "per_job",
          List.of(
              Heading.text("job_id"),
              Heading.text("name").ranked(Heading.DETAIL),
              USER,
              TENANT.ranked(Heading.USEFUL),
              Heading.text("state"),
              STATUS.ranked(Heading.HIDDEN),
              Heading.count("gpus"),
              Heading.count("servers").ranked(Heading.DETAIL),
              Heading.number("submit", Unit.SECONDS).ranked(Heading.HIDDEN),
              Heading.number("start", Unit.SECONDS).ranked(Heading.HIDDEN),
              Heading.number("end", Unit.SECONDS).ranked(Heading.HIDDEN),
              Heading.number("wait", Unit.SECONDS),
              Heading.number("duration", Unit.SECONDS),
              Heading.number("gpu_hours", Unit.NONE),
              Heading.count("retries").ranked(Heading.DETAIL),
              Heading.fraction("utilization").ranked(Heading.USEFUL),
              Heading.number("rho", Unit.NONE)));
    }
  }

  public static Findings of(JobQuestion question) {
    return new ClusterUsage(question).findings();
  }

  private void declare(String name, List<Heading> headings) {
    sheets.put(name, question.sheet(name, headings));
  }

  private void breakdown(String name, Heading... keys) {
    declare(name, Stream.concat(Stream.of(keys), Population.MEASURES.stream()).toList());
  }

  private JobSheet sheet(String name) {
    return requireNonNull(sheets.get(name));
  }

  private Findings findings() {
    question.groups().forEach(this::addGroup);
    Map<String, Sheet> built = new LinkedHashMap<>();
    sheets.forEach((name, sheet) -> built.put(name, sheet.build()));
    built.put("hosts", MachineSheets.hosts(question.telemetry()));
    built.put("job_starts", MachineSheets.jobStarts(question.telemetry()));
    List<Notice> clocks = MachineSheets.clockCheck(question.telemetry());
    notices.addAll(clocks);
    sayWhatIsUnknown(JobQuestion.withGpus(question.jobs()));
    boolean samplesTrusted = clocks.stream().noneMatch(Notice::warning);
    return question.findings(
        List.copyOf(built.values()),
        notices,
        UsageTakeaways.of(built, coverage, question.choices().rho(), samplesTrusted),
        Map.of());
  }

  private void addGroup(Map<String, String> key, List<Job> group) {
    List<Job> jobs = JobQuestion.withGpus(group);
    cover(key, jobs);
    int pool =
        jobs.stream().allMatch(job -> Double.isNaN(job.waited()))
            ? 0
            : question.pool(key, jobs, notices);
    if (pool > 0) {
      notices.add(question.choices().rho().notice());
      notices.addAll(
          JobQuestion.counting(
              Notice.warning(
                  "jobs-exceed-pool",
                  "Jobs have more GPUs than the pool, which flatters their rho. Check --gpus."),
              jobs.stream()
                  .filter(job -> job.gpus() > pool && job.usage().gpuSeconds() > 0)
                  .toList()));
    }
    Population all = new Population(jobs, question.choices().rho(), pool);
    sheet("total").add(key, all.row(jobs).toArray());
    Map<Size, List<Job>> sizes = split(jobs, Job::size);
    for (Size size : Size.values()) {
      if (sizes.containsKey(size) || !key.containsKey(BUCKET.name())) {
        sheet("jobs")
            .add(key, all.row(sizes.getOrDefault(size, List.of()), size.label()).toArray());
      }
    }
    sizes.forEach((size, own) -> addQuantiles(key, all, size, own));
    addStatus(key, all, group);
    for (List<Job> own : largestFirst(jobs, job -> job.owner().tenant())) {
      String tenant = own.get(0).owner().tenant();
      sheet("tenants").add(key, all.row(own, tenant).toArray());
      split(own, Job::size)
          .forEach(
              (size, some) ->
                  sheet("tenant_sizes").add(key, all.row(some, tenant, size.label()).toArray()));
    }
    largestFirst(jobs, job -> job.owner().user())
        .forEach(own -> sheet("users").add(key, all.row(own, own.get(0).owner().user()).toArray()));
    split(jobs.stream().filter(job -> job.servers() > 0).toList(), Job::gpus)
        .forEach(
            (gpus, own) ->
                split(own, Job::servers)
                    .forEach(
                        (servers, some) ->
                            sheet("servers").add(key, all.row(some, gpus, servers).toArray())));
    Load.add(sheet("load"), key, all);
    if (question.choices().perJob()) {
      group.forEach(job -> addJob(key, all, job));
    }
  }

  private void cover(Map<String, String> key, List<Job> jobs) {
    Map<Topic, Coverage> own = new EnumMap<>(Topic.class);
    for (Topic topic : Topic.values()) {
      Coverage known = topic.coverage(jobs);
      own.put(topic, known);
      if (known.isPartial()) {
        notices.add(topic.notice().at(JobQuestion.place(key, known.inWords())));
      }
    }
    coverage.put(key, own);
  }

  private void addStatus(Map<String, String> key, Population all, List<Job> group) {
    if (group.stream().allMatch(job -> job.state().isEmpty()) && group.size() == all.jobs.size()) {
      return;
    }
    split(group, Job::outcome)
        .forEach(
            (outcome, own) -> {
              split(own, Job::state)
                  .forEach(
                      (state, some) -> {
                        List<Job> withGpus = JobQuestion.withGpus(some);
                        List<@Nullable Object> row = all.row(withGpus, state, outcome.label());
                        row.add(some.size() - withGpus.size());
                        sheet("status").add(key, row.toArray());
                      });
              split(JobQuestion.withGpus(own), Job::size)
                  .forEach(
                      (size, some) ->
                          sheet("status_sizes")
                              .add(key, all.row(some, outcome.label(), size.label()).toArray()));
            });
  }

  private void addQuantiles(Map<String, String> key, Population all, Size size, List<Job> jobs) {
    double[] ps =
        IntStream.rangeClosed(0, QUANTILES).mapToDouble(i -> (double) i / QUANTILES).toArray();
    List<double[]> columns =
        Stream.<ToDoubleFunction<Job>>of(Job::duration, Job::waited, all::rho, Job::utilization)
            .map(value -> Descriptive.quantiles(Population.known(jobs, value), ps))
            .toList();
    for (int i = 0; i < ps.length; i++) {
      sheet("quantiles")
          .add(
              key,
              size.label(),
              ps[i],
              columns.get(0)[i],
              columns.get(1)[i],
              columns.get(2)[i],
              columns.get(3)[i]);
    }
  }

  private void addJob(Map<String, String> key, Population all, Job job) {
    double retries = job.usage().retries();
    sheet("per_job")
        .add(
            key,
            job.id(),
            job.owner().name(),
            job.owner().user(),
            job.owner().tenant(),
            job.state(),
            job.outcome().label(),
            job.gpus(),
            job.servers() == 0 ? null : Integer.valueOf(job.servers()),
            job.submit(),
            job.life().start(),
            job.life().end(),
            job.waited(),
            job.duration(),
            job.usage().gpuSeconds() / 3600,
            Double.isNaN(retries) ? null : Long.valueOf(Math.round(retries)),
            job.utilization(),
            all.rho(job));
  }

  private static <K extends Comparable<K>> Map<K, List<Job>> split(
      List<Job> jobs, Function<Job, K> key) {
    return jobs.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
  }

  /** The jobs of each name, by GPU time; nothing if the log has no such names. */
  private static List<List<Job>> largestFirst(List<Job> jobs, Function<Job, String> name) {
    Map<String, List<Job>> named = split(jobs, name);
    return named.keySet().equals(Set.of(""))
        ? List.of()
        : named.values().stream()
            .map(
                own ->
                    Map.entry(
                        -own.stream().mapToDouble(job -> job.usage().gpuSeconds()).sum(), own))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
  }

  private void sayWhatIsUnknown(List<Job> jobs) {
    Map<String, Predicate<Job>> answers = new LinkedHashMap<>();
    answers.put(
        "waits or recorded fairness (no pair of submit and start times)",
        job -> !Double.isNaN(job.waited()));
    answers.put("failures (no final states)", job -> !job.state().isEmpty());
    answers.put("retries (no attempts)", job -> !Double.isNaN(job.usage().retries()));
    answers.put("tenants", job -> !job.owner().tenant().isEmpty());
    answers.put("servers spanned", job -> job.servers() > 0);
    answers.put("GPU utilisation (no samples)", job -> job.usage().samples() > 0);
    answers.values().removeIf(known -> jobs.stream().anyMatch(known));
    if (!answers.isEmpty()) {
      notices.add(
          Notice.info(
              "not-in-log",
              "This log cannot tell about: " + String.join("; ", answers.keySet()) + "."));
    }
    Set<String> strange =
        jobs.stream()
            .filter(job -> job.outcome() == Outcome.UNKNOWN && !job.state().isEmpty())
            .map(Job::state)
            .collect(Collectors.toCollection(TreeSet::new));
    if (!strange.isEmpty()) {
      notices.add(
          Notice.info(
                  "jobs-state-unknown",
                  "Some states are not known to mean passed, killed or failed, and count as none of them.")
              .at(Words.list(strange, 5)));
    }
  }
}
