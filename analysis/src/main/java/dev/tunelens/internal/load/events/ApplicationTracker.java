package dev.tunelens.internal.load.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Stage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows one application's events, as Spark's History Server does. */
final class ApplicationTracker {

  private static final Map<String, BiConsumer<ApplicationTracker, JsonNode>> HANDLERS =
      Map.ofEntries(
          on(
              "LogStart",
              (tracker, event) -> tracker.version = event.path("Spark Version").asText()),
          Map.entry("DBCEventLoggingListenerMetadata", ApplicationTracker::databricks),
          on("EnvironmentUpdate", ApplicationTracker::environment),
          Map.entry(QueryTracker.START, ApplicationTracker::query),
          on("ApplicationStart", ApplicationTracker::applicationStart),
          on("ApplicationEnd", ApplicationTracker::applicationEnd),
          on(
              "ExecutorAdded",
              (tracker, event) ->
                  tracker.executors.add(
                      event.path("Executor ID").asText(),
                      tracker.time(event, "Timestamp"),
                      event.path("Executor Info").path("Total Cores").asInt())),
          on(
              "ExecutorRemoved",
              (tracker, event) ->
                  tracker.executors.remove(
                      event.path("Executor ID").asText(), tracker.time(event, "Timestamp"))),
          on(
              "BlockManagerAdded",
              (tracker, event) ->
                  tracker.executors.addStorage(
                      event.path("Block Manager ID").path("Executor ID").asText(),
                      event.path("Maximum Memory").asLong())),
          on(
              "StageExecutorMetrics",
              (tracker, event) -> tracker.heap(event.path("Executor Metrics"))),
          on(
              "UnpersistRDD",
              (tracker, event) -> tracker.lineage.unpersist(event.path("RDD ID").asInt())),
          on("ResourceProfileAdded", ApplicationTracker::resourceProfile),
          on("JobStart", ApplicationTracker::jobStart),
          on("JobEnd", ApplicationTracker::jobEnd),
          on("StageSubmitted", ApplicationTracker::stageSubmitted),
          on("StageCompleted", ApplicationTracker::stageCompleted));

  /** A job that was cancelled on purpose, as adaptive queries do, has not failed. */
  private static final Pattern CANCELLED =
      Pattern.compile("(\\[\\w+] )?Job \\d+ cancelled(?!.*(shut down|Web UI|killed))");

  private static final int LONGEST_NAME = 2000;

  private final Map<String, String> names = new HashMap<>();
  private final StageTracker stages = new StageTracker();
  private final Executors executors = new Executors();
  private final Lineage lineage = new Lineage(this::intern);
  private final CallStack stacks = new CallStack();
  private final SettingsTracker settings = new SettingsTracker();
  private final MissingTasks missing = new MissingTasks();
  private final Set<Integer> openJobs = new HashSet<>();
  private final Map<Integer, Integer> jobOfStage = new HashMap<>();
  private final Set<Long> runningTasks = new HashSet<>();
  private final @Nullable DetailTracker details;
  private JsonNode start = MissingNode.getInstance();
  private String version = "";
  private boolean listed;
  private boolean databricks;
  private boolean ended;
  private boolean anyJob;
  private boolean anyTaskStart;
  private int exitCode;
  private int failedJobs;
  private long peakHeap;
  private long events;
  private long unstartedTasks;
  private boolean severalApplications;

  ApplicationTracker(@Nullable DetailTracker details) {
    this.details = details;
  }

  private static Map.Entry<String, BiConsumer<ApplicationTracker, JsonNode>> on(
      String type, BiConsumer<ApplicationTracker, JsonNode> handler) {
    return Map.entry("SparkListener" + type, handler);
  }

  static boolean uses(String type) {
    return HANDLERS.containsKey(type);
  }

  void accept(Event event) {
    if (event instanceof Event.TaskStart task) {
      taskStart(task);
    } else if (event instanceof Event.TaskEnd end) {
      taskEnd(end);
    } else if (details != null && event instanceof Event.DetailedTaskEnd detailed) {
      taskEnd(detailed.end());
      details.accept(detailed.end(), detailed.detail());
    } else if (event instanceof Event.General general) {
      handle(general.fields());
      if (details != null) {
        details.accept(general.fields());
      }
    }
  }

  private void handle(JsonNode event) {
    BiConsumer<ApplicationTracker, JsonNode> handler = HANDLERS.get(event.path("Event").asText());
    if (handler != null) {
      events++;
      handler.accept(this, event);
    }
  }

  private void databricks(JsonNode event) {
    databricks = true;
    version = event.path("Spark Version").asText(version);
  }

  private void environment(JsonNode event) {
    listed = true;
    settings.environment(event);
  }

  private void resourceProfile(JsonNode event) {
    settings.resourceProfile(event);
  }

  private void query(JsonNode event) {
    settings.query(event);
  }

  private void applicationStart(JsonNode event) {
    severalApplications |= !start.isMissingNode() && (ended || !start.equals(event));
    start = event;
    stages.begin(event.path("Timestamp").asLong());
  }

  private void applicationEnd(JsonNode event) {
    ended = true;
    exitCode = event.path("ExitCode").asInt();
    stages.see(event.path("Timestamp").asLong());
  }

  private void jobStart(JsonNode event) {
    int job = event.path("Job ID").asInt();
    anyJob = true;
    openJobs.add(job);
    stages.see(event.path("Submission Time").asLong());
    event.path("Stage IDs").forEach(stage -> jobOfStage.put(stage.asInt(), job));
    settings.job(event);
  }

  private void jobEnd(JsonNode event) {
    openJobs.remove(event.path("Job ID").asInt());
    stages.see(event.path("Completion Time").asLong());
    JsonNode result = event.path("Job Result");
    if (result.path("Result").asText().equals("JobSucceeded")) {
      missing.succeeded(event.path("Job ID").asInt());
    }
    failedJobs += failure(event).isPresent() ? 1 : 0;
  }

  /** The message in a job's end, if the job failed. */
  static Optional<String> failure(JsonNode end) {
    JsonNode result = end.path("Job Result");
    return Optional.of(result.path("Exception").path("Message").asText())
        .filter(
            message ->
                result.path("Result").asText().equals("JobFailed")
                    && !CANCELLED.matcher(message).lookingAt());
  }

  private void stageSubmitted(JsonNode event) {
    JsonNode info = event.path("Stage Info");
    lineage.submit(describe(info), info);
  }

  private void stageCompleted(JsonNode event) {
    JsonNode info = event.path("Stage Info");
    StageTotals stage = describe(info);
    stage.end = time(info, "Completion Time");
    stage.status = info.path("Failure Reason").isTextual() ? Stage.FAILED : Stage.COMPLETE;
    stage.sealIfOver();
  }

  private StageTotals describe(JsonNode info) {
    long submitted = time(info, "Submission Time");
    StageTotals stage =
        stages.stage(info.path("Stage ID").asInt(), info.path("Stage Attempt ID").asInt());
    stage.start = submitted > 0 ? submitted : stage.start;
    stage.planned = info.path("Number of Tasks").asInt(stage.planned);
    stage.profile = info.path("Resource Profile Id").asInt(stage.profile);
    if (stage.name.isEmpty()) {
      stage.name = intern(info.path("Stage Name").asText());
      stage.algorithm = intern(stacks.algorithm(info.path("Details").asText()));
      stage.job = jobOfStage.getOrDefault(stage.id, -1);
    }
    return stage;
  }

  private void taskStart(Event.TaskStart event) {
    events++;
    anyTaskStart = true;
    if (runningTasks.add(event.id())) {
      stages.stage(event.stage(), event.attempt()).running++;
    }
  }

  private void taskEnd(Event.TaskEnd event) {
    events++;
    StageTotals stage = stages.stage(event.stage(), event.attempt());
    String reason = event.reason();
    switch (reason) {
      case "Success" -> stage.complete++;
      case "TaskKilled", "TaskCommitDenied" -> stage.killed++;
      default -> stage.failed++;
    }
    // A second end for a finished task, whose output was lost with its executor.
    if (reason.equals("Resubmitted")) {
      return;
    }
    boolean started = runningTasks.remove(event.id());
    stage.running -= started ? 1 : 0;
    // A log that was filtered of all task starts would otherwise sum to nothing.
    if (!event.task().isMeasured()) {
      stage.unmeasured++;
    } else if (started || !anyTaskStart) {
      stage.cpus = settings.taskCpus(stage.profile);
      stages.add(stage, event.task(), reason.equals("Success"));
      peakHeap = Math.max(peakHeap, event.heap());
    } else {
      unstartedTasks++;
      stage.unstarted = true;
    }
    stage.sealIfOver();
  }

  private void heap(JsonNode metrics) {
    peakHeap = Math.max(peakHeap, metrics.path("JVMHeapMemory").asLong());
  }

  private long time(JsonNode holder, String field) {
    long time = holder.path(field).asLong();
    stages.see(time);
    return time;
  }

  /** One copy of a name that many stages have. */
  private String intern(String name) {
    return names.computeIfAbsent(
        name.substring(0, Math.min(name.length(), LONGEST_NAME)), key -> key);
  }

  /** Whether the application ran to its end. Databricks logs none, so there its jobs must have. */
  boolean isOver() {
    return ended || (databricks && anyJob && openJobs.isEmpty());
  }

  boolean hasFailed() {
    return failedJobs > 0 || exitCode != 0;
  }

  boolean isEmpty() {
    return start.isMissingNode() && !listed && stages.stages().isEmpty();
  }

  boolean hasStart() {
    return !start.isMissingNode();
  }

  boolean holdsSeveralApplications() {
    return severalApplications;
  }

  /** Tasks that ended with no start in the log. They are counted, and left out of the sums. */
  long unstartedTasks() {
    return unstartedTasks;
  }

  /**
   * Marks the stages whose tasks the log does not all hold, and says what it lacks, if anything.
   */
  Optional<String> markMissingTasks() {
    return missing.mark(stages, jobOfStage, settings.values());
  }

  LogRun finish(LogFiles log, String status) {
    Map<String, String> settings = this.settings.values();
    Redaction redaction = new Redaction(start.path("User").asText(), settings);
    List<Double> allocated =
        executors.allocated(
            stages.start(), stages.latest(), settings.getOrDefault(AppSettings.MASTER, ""));
    stages.stages().forEach(stage -> jobOfStage.remove(stage.id));
    String id = start.path("App ID").asText(settings.getOrDefault("spark.app.id", ""));
    AppSettings safe = AppSettings.of(listed, settings, redaction);
    UnaryOperator<String> plain = text -> redaction.scrub(CallSites.plain(text));
    Application application =
        new Application(
            id.isBlank() ? log.fallbackId() : redaction.scrub(id),
            redaction.scrub(start.path("App Attempt ID").asText()),
            stages.start() == 0 ? Double.NaN : (stages.latest() - stages.start()) / 1e3,
            allocated.isEmpty() ? Double.NaN : allocated.stream().mapToDouble(sum -> sum).sum(),
            executors.storage(),
            (int) jobOfStage.values().stream().filter(job -> !openJobs.contains(job)).count(),
            stages.build(plain),
            stages.timeline(allocated),
            new CachePlan(lineage).choose(executors.storage(), stacks::isLibrary, plain),
            safe.platform(),
            safe.withheldKeys(),
            Detail.NONE);
    String name = start.path("App Name").asText(settings.getOrDefault("spark.app.name", ""));
    return new LogRun(
        /* file= */ log.name(),
        AppName.fold(redaction.scrub(name)),
        status,
        redaction.scrub(version),
        stages.start(),
        events,
        safe,
        details == null
            ? application
            : details.addTo(
                application,
                stages.start(),
                redaction,
                this.settings.setInProgram().stream().filter(safe.platform()::containsKey).toList(),
                !lineage.persisted.isEmpty(),
                exitCode != 0),
        failedJobs,
        application.hasTaskSums() ? lineage.inputSize() : Double.NaN,
        peakHeap > 0 ? (double) peakHeap : Double.NaN,
        stages.taskTimes);
  }
}
