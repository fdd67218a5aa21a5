package dev.tunelens.internal.analyses.cluster;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.Jobs;
import dev.tunelens.internal.model.jobs.Telemetry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The selected jobs of a log in their groups, under the names that may be shown. */
public final class JobAnalysisInput {
  private static final String LEFT_OUT = " They have no run time, and are not replayed.";
  private static final Map<Job.Progress, NoteEntry> UNFINISHED =
      new TreeMap<>(
          Map.of(
              Job.Progress.RUNNING,
              NoteCode.JOBS_RUNNING.note(
                  "Jobs were still running when the log was taken. Their GPU time counts as far as the log gives it."
                      + LEFT_OUT),
              Job.Progress.NEVER_STARTED,
              NoteCode.JOBS_NEVER_STARTED.note("Jobs never started." + LEFT_OUT),
              Job.Progress.BACKWARDS,
              NoteCode.JOBS_END_BEFORE_START.note(
                  "Jobs end before they start, so those attempts add no GPU time."
                      + LEFT_OUT
                      + " If the clocks changed for daylight saving, give --time-zone."),
              Job.Progress.UNTIMED,
              NoteCode.JOBS_UNTIMED.note(
                  "Jobs are over, but the log does not say how long they ran." + LEFT_OUT)));

  private final Jobs log;
  private final JobOptions options;
  private final List<Job> jobs;
  private final UnaryOperator<String> shown;
  private final Map<Map<String, String>, List<Job>> groups;

  public JobAnalysisInput(Jobs log, List<Job> selected, JobOptions options) {
    this.log = log;
    this.options = options;
    Pseudonyms pseudonyms = new Pseudonyms(options.anonymous ? log.all() : List.of());
    this.shown = pseudonyms::of;
    this.jobs = options.anonymous ? selected.stream().map(pseudonyms::of).toList() : selected;
    if (withGpus(jobs).isEmpty()) {
      throw TraceException.input(
          "No job has a GPU, among "
              + Words.count(jobs.size(), "job")
              + ". Select others, or check that the log records GPUs: Slurm does when AccountingStorageTRES has gres/gpu.");
    }
    this.groups = group(jobs, options.by);
  }

  private static Map<Map<String, String>, List<Job>> group(List<Job> jobs, List<String> by) {
    List<Function<Job, String>> columns =
        by.stream().map(name -> JobColumns.named(name, jobs)).toList();
    Function<Job, String> values =
        job -> columns.stream().map(column -> column.apply(job)).collect(Collectors.joining("\0"));
    Map<Map<String, String>, List<Job>> groups = new LinkedHashMap<>();
    for (List<Job> own : split(jobs, values).values()) {
      Map<String, String> key = new LinkedHashMap<>();
      for (int i = 0; i < by.size(); i++) {
        key.put(by.get(i), columns.get(i).apply(own.get(0)));
      }
      groups.put(key, own);
    }
    groups.values().removeIf(own -> withGpus(own).isEmpty());
    return groups;
  }

  /** Some items by a key, in the order of the keys. */
  public static <T, K extends Comparable<K>> Map<K, List<T>> split(
      List<T> items, Function<T, K> key) {
    return items.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
  }

  public static List<Job> withGpus(List<Job> jobs) {
    return jobs.stream().filter(job -> job.gpus() > 0).toList();
  }

  public JobOptions options() {
    return options;
  }

  public Telemetry telemetry() {
    return log.telemetry();
  }

  /** The whole log, whatever was selected. */
  public Jobs log() {
    return log;
  }

  /** All selected jobs, with or without GPUs. */
  public List<Job> jobs() {
    return jobs;
  }

  /** The groups that have a job with GPUs. Without --by there is one, with an empty key. */
  public Map<Map<String, String>, List<Job>> groups() {
    return groups;
  }

  /**
   * The size of a group's pool: as chosen, or else the most that it held at once. It is 0, for
   * unknown, if most jobs have no start time, since the rest then held only a part of the pool.
   */
  public int pool(Map<String, String> key, List<Job> group, List<NoteEntry> notes) {
    if (options.gpus > 0) {
      return options.gpus;
    }
    Coverage starts = Coverage.ofStartTimes(group);
    int peak = starts.mostLack() ? 0 : StepFunction.held(group).peak();
    if (peak > 0) {
      String source = starts.isPartial() ? ", from the start times of " + starts.inWords() : "";
      notes.add(
          NoteCode.POOL_INFERRED
              .note(
                  "The pool is taken to be the most GPUs that the jobs held at once. If it is larger, give --gpus.")
              .at(place(key, Words.count(peak, "GPU") + source)));
    }
    return peak;
  }

  /** Particulars, after the name of their group if there is one. */
  public static String place(Map<String, String> key, String particulars) {
    return key.isEmpty() ? particulars : label(key) + ": " + particulars;
  }

  private static String label(Map<String, String> key) {
    return key.entrySet().stream()
        .map(part -> part.getKey() + "=" + part.getValue())
        .collect(Collectors.joining(" · "));
  }

  /** The note with the number of these jobs and the first one's id; nothing if there are none. */
  public static List<NoteEntry> counting(NoteEntry note, List<Job> jobs) {
    if (jobs.isEmpty()) {
      return List.of();
    }
    String first = jobs.get(0).id();
    return List.of(
        note.at(
            Words.count(jobs.size(), "job")
                + (first.isEmpty() ? "" : (jobs.size() == 1 ? ": " : ", such as ") + first)));
  }

  /** What the loaders noted, and the counts of the jobs that some answers must leave out. */
  public List<NoteEntry> notes() {
    List<NoteEntry> notes = new ArrayList<>(log.notes());
    if (options.anonymous) {
      notes.replaceAll(Pseudonyms::of);
    }
    UNFINISHED.forEach(
        (progress, note) -> count(notes, note, job -> job.life().progress() == progress));
    count(
        notes,
        NoteCode.JOBS_START_BEFORE_SUBMIT.note(
            "Jobs start before they were submitted, so they have no wait. Check the log's clocks."),
        job -> job.life().start() < job.submit());
    count(
        notes,
        NoteCode.JOBS_WITHOUT_GPUS.note(
            "Jobs without GPUs are counted apart, in the status table, and are in no other figure."),
        job -> job.gpus() == 0);
    count(
        notes,
        NoteCode.JOBS_WITHOUT_SUBMIT_TIME.note(
            "Jobs have no submit time. They have no wait, and are not replayed."),
        job -> Double.isNaN(job.submit()));
    return notes;
  }

  private void count(List<NoteEntry> notes, NoteEntry note, Predicate<Job> test) {
    notes.addAll(counting(note, jobs.stream().filter(test).toList()));
  }

  /** An analysis's findings. A declared table that is not among them is built only on request. */
  public Findings findings(
      AnalysisSpec analysis,
      List<ResultTable> tables,
      List<NoteEntry> own,
      List<CitedTakeaway> takeaways,
      Map<String, Object> more) {
    Map<String, Object> recorded = new LinkedHashMap<>();
    recorded.put("where", options.where.stream().map(this::formatCondition).toList());
    recorded.put("by", options.by);
    if (options.gpus > 0) {
      recorded.put("gpus", options.gpus);
    }
    recorded.put("rho", options.rho.label());
    recorded.put("anonymize", options.anonymous);
    recorded.putAll(more);
    Map<Map<String, String>, String> labels = new LinkedHashMap<>();
    groups.keySet().stream()
        .filter(key -> !key.isEmpty())
        .forEach(key -> labels.put(key, label(key)));
    return new Findings(
        analysis,
        tables,
        Stream.concat(notes().stream(), own.stream()).toList(),
        takeaways,
        labels,
        new Provenance(log.origins(), recorded, options.seed),
        analysis.tables().stream()
            .filter(spec -> tables.stream().noneMatch(table -> table.spec().equals(spec)))
            .map(TableSpec::name)
            .toList(),
        options);
  }

  private String formatCondition(Map.Entry<String, List<String>> where) {
    return where.getKey() + "=" + String.join(",", where.getValue().stream().map(shown).toList());
  }

  /** Starts a table whose rows begin with their group's key. */
  public <S> TableBuilder<S> table(TableSpec<S> spec) {
    return TableBuilder.sharedInKey(spec, options.by);
  }
}
