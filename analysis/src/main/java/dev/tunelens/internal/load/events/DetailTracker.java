package dev.tunelens.internal.load.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.StageDetail;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Follows the events that an application's {@link Detail} comes from. */
final class DetailTracker {
  static final String METRICS_UPDATE = "SparkListenerExecutorMetricsUpdate";

  private final QueryTracker queries;
  private final FailureTracker failures = new FailureTracker();
  private final MemoryPeaks memory = new MemoryPeaks();
  private final Map<Long, StageTasks> stages = new HashMap<>();
  private final Map<String, Integer> coresOf = new HashMap<>();
  private final Map<String, Long> firstFinish = new HashMap<>();

  /** By instant: the change in executors, and in cores. */
  private final Map<Long, int[]> changes = new TreeMap<>();

  private boolean ended;

  DetailTracker(LogDepth depth) {
    queries = new QueryTracker(depth == LogDepth.SQL_TEXT);
  }

  void accept(JsonNode event) {
    String type = event.path("Event").asText();
    String executor = event.path("Executor ID").asText();
    switch (type) {
      case QueryTracker.START,
          QueryTracker.NEW_PLAN,
          QueryTracker.NEW_METRICS,
          QueryTracker.DRIVER_UPDATES,
          QueryTracker.END ->
          queries.accept(type, event);
      case "SparkListenerJobStart" -> queries.jobStarted(event);
      case "SparkListenerJobEnd" -> {
        ApplicationTracker.failure(event).ifPresent(failures::jobFailed);
        queries.jobEnded(event);
      }
      case "SparkListenerStageSubmitted" -> {
        int id = event.path("Stage Info").path("Stage ID").asInt();
        int attempt = event.path("Stage Info").path("Stage Attempt ID").asInt();
        stage(id, attempt).query = queries.stageSubmitted(id, attempt);
      }
      case "SparkListenerExecutorAdded" -> {
        int cores = event.path("Executor Info").path("Total Cores").asInt();
        memory.add(executor);
        if (coresOf.putIfAbsent(executor, cores) == null) {
          change(event, 1, cores);
        }
      }
      case "SparkListenerExecutorRemoved" -> {
        Integer cores = coresOf.remove(executor);
        if (cores != null && !ended) {
          change(event, -1, -cores);
          failures.executorRemoved(executor, event.path("Removed Reason").asText());
        }
      }
      case "SparkListenerBlockManagerAdded" ->
          memory.add(event.path("Block Manager ID").path("Executor ID").asText());
      case "SparkListenerStageExecutorMetrics" ->
          memory.add(executor, MemoryPeaks.sample(event.path("Executor Metrics")));
      case METRICS_UPDATE ->
          event
              .path("Executor Metrics Updated")
              .forEach(
                  one -> memory.add(executor, MemoryPeaks.sample(one.path("Executor Metrics"))));
      case "SparkListenerApplicationEnd" -> ended = true;
      default -> {}
    }
  }

  private void change(JsonNode event, int executors, int cores) {
    int[] change = changes.computeIfAbsent(event.path("Timestamp").asLong(), absent -> new int[2]);
    change[0] += executors;
    change[1] += cores;
  }

  void accept(Event.TaskEnd end, TaskDetail detail) {
    Task task = end.task();
    boolean successful = end.reason().equals("Success");
    failures.taskEnded(end.reason(), task, detail);
    // That is a second end for a finished task, with its old updates.
    if (!end.reason().equals("Resubmitted")) {
      long warm =
          firstFinish.computeIfAbsent(detail.executor(), absent -> task.launch() + task.held() / 2);
      stage(end.stage(), end.attempt()).add(task, successful, task.launch() < warm);
      memory.add(detail.executor(), detail.memory());
    }
    if (successful) {
      queries.taskSucceeded(end.stage(), end.attempt(), detail);
    }
  }

  private StageTasks stage(int id, int attempt) {
    return stages.computeIfAbsent(
        (long) attempt << 32 | Integer.toUnsignedLong(id), absent -> new StageTasks());
  }

  /** The application with its detail, and with a telling name for each stage that had none. */
  Application addTo(
      Application application,
      long origin,
      Redaction redaction,
      List<String> setInProgram,
      boolean cached,
      boolean exitedWithError) {
    List<Query> all = queries.build(origin, redaction);
    Map<Long, String> sites = new HashMap<>();
    Map<Integer, List<Operator>> updated = new HashMap<>();
    for (Query query : all) {
      sites.put(query.id(), query.site());
      for (Operator operator : query.plan()) {
        operator
            .stages()
            .forEach(id -> updated.computeIfAbsent(id, absent -> new ArrayList<>()).add(operator));
      }
    }
    Map<String, StageDetail> details = new LinkedHashMap<>();
    List<Stage> named = new ArrayList<>();
    Memo<String, String> plainSites = new Memo<>(CallSites::site);
    for (Stage stage : application.stages()) {
      StageDetail detail =
          stage(stage.id(), stage.attempt())
              .build(origin, stage.id(), updated.getOrDefault(stage.id(), List.of()));
      details.put(Detail.key(stage.id(), stage.attempt()), detail);
      String name = plainSites.of(stage.name());
      name = name.isEmpty() ? sites.getOrDefault(detail.query(), "") : name;
      name = name.isEmpty() ? String.join(", ", detail.operators()) : name;
      name = name.isEmpty() && detail.query() >= 0 ? "query " + detail.query() : name;
      // A call from Python has no site of the user's, but its method tells something.
      named.add(stage.named(name.isEmpty() ? CallSites.method(stage.name()) : name));
    }
    return application.with(
        named,
        new Detail(
            true,
            all,
            details,
            memory.build(redaction::scrub),
            failures.build(redaction::scrub),
            cores(origin),
            setInProgram,
            cached,
            exitedWithError));
  }

  private List<Detail.CoreCount> cores(long origin) {
    List<Detail.CoreCount> counts = new ArrayList<>();
    int executors = 0;
    int cores = 0;
    for (Map.Entry<Long, int[]> change : changes.entrySet()) {
      executors += change.getValue()[0];
      cores += change.getValue()[1];
      counts.add(
          new Detail.CoreCount(Math.max(0, change.getKey() - origin) / 1e3, executors, cores));
    }
    return counts;
  }

  /** A warning about the plans that could not be read. Known after {@link #addTo}. */
  Optional<NoteEntry> refusedPlans(String log) {
    return queries.refused().isEmpty()
        ? Optional.empty()
        : Optional.of(
            NoteCode.PLAN_REFUSED
                .note(
                    "A query's plan is malformed, nests more than %s operators deep or has more than %s, so its operators are left out. Its time and stages are kept."
                        .formatted(
                            Words.number(LoggedPlan.DEEPEST), Words.number(LoggedPlan.MOST_NODES)))
                .at(log + ": " + Words.list(queries.refused(), 4)));
  }
}
