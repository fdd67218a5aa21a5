package dev.tunelens.internal.load.joblogs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.jobs.Job;
import dev.tunelens.internal.model.jobs.Jobs;
import dev.tunelens.internal.model.jobs.Telemetry;
import dev.tunelens.internal.model.runs.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the jobs of all files of a log. */
final class JobsBuilder {
  /**
   * Slurm's states for a record after which the job goes on, or queues again, under the same id.
   */
  private static final Set<String> REQUEUED =
      Set.of("REQUEUED", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL", "RESIZING");

  static final NoteEntry REPEATED =
      NoteCode.JOBS_REPEATED.note(
          "Jobs are listed more than once, as in dumps that overlap. Each is counted once.");

  final ReadOptions options;
  final Times times;
  final Telemetry telemetry = new Telemetry();
  final Placements placements = new Placements();
  final List<NoteEntry> notes = new ArrayList<>();

  /** Whether the log has several files, so that a file's name may say whose its jobs are. */
  final boolean severalFiles;

  private final List<PartialJob> drafts = new ArrayList<>();
  private final Map<Identity, Integer> positions = new HashMap<>();
  private final Map<String, String> texts = new HashMap<>();
  private final Map<Map<String, String>, Map<String, String>> labelSets = new HashMap<>();
  private final List<String> repeated = new ArrayList<>();

  private record Identity(String id, String tenant, String user, double submit) {}

  JobsBuilder(ReadOptions options, boolean severalFiles) {
    this.options = options;
    this.times = new Times(options.zone());
    this.severalFiles = severalFiles;
  }

  /** Adds a job, unless it is there already, as it is when two dumps overlap. Says which. */
  boolean add(PartialJob job) {
    job.user = shared(job.user);
    job.tenant = shared(job.tenant);
    job.state = shared(job.state);
    job.id = Secrets.hide(job.id);
    job.labels = labelSets.computeIfAbsent(job.labels, JobsBuilder::withoutSecrets);
    Integer earlier =
        job.id.isEmpty()
            ? null
            : positions.putIfAbsent(
                new Identity(job.id, job.tenant, job.user, job.submit), drafts.size());
    if (earlier == null || isOtherAttempt(drafts.get(earlier), job)) {
      return drafts.add(job);
    }
    repeated.add(job.id);
    // Of two sightings, the later one knows more.
    PartialJob known = drafts.get(earlier);
    if (known.progress() != Job.Progress.ENDED && job.progress() != Job.Progress.NEVER_STARTED) {
      drafts.set(earlier, job);
      return true;
    }
    return false;
  }

  private static boolean isOtherAttempt(PartialJob known, PartialJob job) {
    if (known.attempts.isEmpty() || job.attempts.isEmpty()) {
      return false;
    }
    PartialJob.Attempt one = known.attempts.get(0);
    PartialJob.Attempt other = job.attempts.get(0);
    return Double.compare(one.start(), other.start()) != 0
        || one.gpus() != other.gpus()
        || (!one.open() && !other.open() && Double.compare(one.seconds(), other.seconds()) != 0);
  }

  String shared(String text) {
    return texts.computeIfAbsent(text, raw -> Level.composed(Secrets.hide(raw)));
  }

  Jobs build(List<Origin> origins) {
    if (!repeated.isEmpty()) {
      notes.add(REPEATED.at(Words.count(repeated.size(), "row") + ", such as " + repeated.get(0)));
    }
    if (drafts.stream().anyMatch(job -> job.submit < Job.DATED_FROM)
        && drafts.stream().anyMatch(job -> job.submit >= Job.DATED_FROM)) {
      notes.add(
          NoteCode.CLOCKS_MIXED.note(
              "Some submit times are dates, and others count from zero, so load, fairness and replays take them to be decades apart. Read one log at a time."));
    }
    return new Jobs(
        joinRequeued().stream().map(PartialJob::build).toList(),
        telemetry,
        origins,
        List.copyOf(notes));
  }

  /** A requeued job has a record for each attempt. Ids are also reused, when they wrap around. */
  private List<PartialJob> joinRequeued() {
    Map<List<String>, PartialJob> requeued = new HashMap<>();
    Set<PartialJob> joined = new HashSet<>();
    Set<String> ids =
        drafts.stream()
            .filter(job -> job.showsRetries && REQUEUED.contains(job.state))
            .map(job -> job.id)
            .collect(Collectors.toSet());
    List<PartialJob> records =
        drafts.stream()
            .filter(job -> !job.id.isEmpty() && ids.contains(job.id))
            .sorted(
                Comparator.<PartialJob>comparingDouble(job -> job.submit)
                    .thenComparingDouble(
                        job -> job.attempts.isEmpty() ? Double.NaN : job.attempts.get(0).start()))
            .toList();
    for (PartialJob record : records) {
      List<String> key = List.of(record.id, record.user, record.tenant);
      PartialJob job = requeued.remove(key);
      if (job == null) {
        job = record;
      } else {
        if (job.state.equals("RESIZING")) {
          job.resized = Stream.concat(job.resized.stream(), record.attempts.stream()).toList();
        }
        job.attempts.addAll(record.attempts);
        job.state = record.state;
        joined.add(record);
      }
      if (REQUEUED.contains(job.state)) {
        requeued.put(key, job);
      }
    }
    return drafts.stream().filter(job -> !joined.contains(job)).toList();
  }

  private static Map<String, String> withoutSecrets(Map<String, String> labels) {
    Map<String, String> safe = new HashMap<>(labels);
    safe.replaceAll(Secrets::hide);
    return safe;
  }
}
