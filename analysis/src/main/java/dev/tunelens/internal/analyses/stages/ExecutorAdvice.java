package dev.tunelens.internal.analyses.stages;

import static dev.tunelens.internal.base.Words.capitalized;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.SparkKey;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Advice on executors that came late, or stood idle. */
final class ExecutorAdvice {
  private static final double LEAST_IDLE_CORE_SECONDS = 60;
  private static final double MOSTLY_IDLE = 0.5;

  /** How long a cluster may take to remove an executor that was released. */
  private static final double RELEASE_SECONDS = 10;

  private static final int NAMED = 4;

  private final AdviceList list;

  ExecutorAdvice(AdviceList list) {
    this.list = list;
  }

  /** Stages that were submitted while there was no executor. */
  void waiting() {
    List<Stage> waits = new ArrayList<>();
    for (Stage stage : Stage.inOrder(list.application.stages())) {
      double launch = list.detail.of(stage).firstLaunch();
      if (!list.detail.cores().isEmpty()
          && list.detail.at(stage.start()).cores() == 0
          && launch - stage.start() >= 1) {
        waits.add(stage.during(stage.start(), launch));
      }
    }
    double gain = Stage.covered(waits);
    if (!list.isWorthwhile(gain)) {
      return;
    }
    List<String> ids = waits.stream().map(stage -> Integer.toString(stage.id())).toList();
    String subject = (waits.size() == 1 ? "stage " : "stages ") + Words.list(ids, NAMED);
    String evidence =
        "%s waited %s for %s first task, as there was no executor."
            .formatted(
                capitalized(subject),
                Words.list(
                    NumberText.inOneUnit(
                        Unit.SECONDS, waits.stream().mapToDouble(Stage::duration).toArray()),
                    NAMED),
                waits.size() == 1 ? "its" : "their");
    boolean released =
        waits.stream().anyMatch(stage -> stage.start() > list.detail.cores().get(0).time());
    int mostCores = list.detail.cores().stream().mapToInt(Detail.CoreCount::cores).max().orElse(1);
    double each = Math.max(1.0, (double) mostCores / Math.max(1, list.detail.mostExecutors()));
    long tasks = waits.stream().mapToLong(stage -> stage.tasks().complete()).max().orElse(1);
    long keep = Math.max(1, Math.min(list.detail.mostExecutors(), (long) Math.ceil(tasks / each)));
    if (released
        && !list.settings.isDatabricks()
        && list.settings.isOn(SparkKey.DYNAMIC)
        && list.settings.number(SparkKey.FEWEST_EXECUTORS) == 0) {
      list.add(
          AdviceKind.WAITING,
          subject,
          gain,
          evidence,
          "Those executors are then held, and paid for, while idle.",
          Map.of(SparkKey.FEWEST_EXECUTORS, Long.toString(keep)));
    } else {
      list.add(
          AdviceKind.WAITING,
          subject,
          gain,
          evidence,
          "The cluster was slow to start executors: look at its queue, or keep nodes running.");
    }
  }

  /** Silent after advice that would put the idle cores to use, or that needs them held. */
  void idle() {
    Application application = list.application;
    double held = application.allocated();
    double idle = held - application.total(TaskTotals::busy);
    if (!(idle >= MOSTLY_IDLE * held && idle >= LEAST_IDLE_CORE_SECONDS)
        || list.stageTime == 0
        || list.settings.isLocal()
        || Stream.of(AdviceKind.WAITING, AdviceKind.TOO_FEW_PARTITIONS).anyMatch(list::has)) {
      return;
    }
    Map<SparkKey, String> settings = new LinkedHashMap<>();
    String outcome = "That would save at most " + coreSeconds(idle) + ".";
    double saved = idle;
    int executors = list.detail.mostExecutors();
    if (list.settings.isDatabricks()) {

      outcome =
          (list.settings.isDatabricksAutoscaling()
                  ? "Lower the cluster's fewest workers, or end it sooner when idle. "
                  : "Use fewer workers, or autoscaling. ")
              + outcome;
    } else if (list.settings.isOn(SparkKey.DYNAMIC)) {
      outcome = release(settings) + outcome;
      if (settings.isEmpty()) {
        return;
      }
    } else {
      TaskReplay replay = new TaskReplay(application);
      int fewer = executors > 1 && replay.isFaithful() ? fewest(replay, executors) : executors;
      if (fewer < executors) {
        int slots = list.slots * fewer / executors;
        TaskReplay.Prediction then = replay.at(slots);
        saved = held - then.coreSeconds();
        SparkKey size = list.settings.sizeKey();
        settings.put(
            size, Integer.toString(size == SparkKey.MOST_CORES ? slots * replay.cpus() : fewer));
        DoubleFunction<String> time = NumberText.durations(then.duration(), application.duration());
        outcome =
            "By a replay of its tasks, it would then take %s against %s, and save %s."
                .formatted(
                    time.apply(then.duration()),
                    time.apply(application.duration()),
                    coreSeconds(saved));
      } else if (application.duration() - list.stageTime >= 60
          && (list.settings.isOn(SparkKey.SHUFFLE_SERVICE)
              || list.settings.has(SparkKey.TRACKING))) {
        settings.put(SparkKey.DYNAMIC, "true");
        if (!list.settings.isOn(SparkKey.SHUFFLE_SERVICE)
            && !list.settings.isOn(SparkKey.TRACKING)) {
          settings.put(SparkKey.TRACKING, "true");
        }
        outcome =
            releaseHolders(
                    settings,
                    !list.settings.isOn(SparkKey.SHUFFLE_SERVICE) && wroteShuffles(),
                    list.detail.cached())
                + outcome;
      } else {
        return;
      }
    }
    if (saved > 0) {
      list.add(
          AdviceKind.ELASTICITY,
          "executors",
          Double.NaN,
          saved,
          "Its cores were idle for %s of the %s that it held."
              .formatted(NumberText.percent(idle / held), coreSeconds(held)),
          outcome,
          settings);
    }
  }

  /**
   * Adds what would make dynamic allocation release idle executors, and returns why. As in Spark's
   * ExecutorMonitor, one that holds shuffle or cached data has a timeout of its own, by default
   * none.
   */
  private String release(Map<SparkKey, String> settings) {
    SettingsInForce now = list.settings;
    double timeout = now.number(SparkKey.IDLE_TIMEOUT);
    double fewest = now.number(SparkKey.FEWEST_EXECUTORS);
    int overdue = overdue(timeout);
    boolean atMinimum =
        fewest > 0 && (overdue > 0 ? overdue : list.detail.mostExecutors()) <= fewest;
    if (atMinimum) {
      settings.put(SparkKey.FEWEST_EXECUTORS, "0");
    }
    boolean unexplained = overdue > 0 && !atMinimum && !list.detail.cached();
    boolean shuffles = now.tracksShuffles() && (wroteShuffles() || unexplained);
    String why =
        releaseHolders(settings, shuffles, list.detail.cached() || (unexplained && !shuffles));
    if (settings.isEmpty()
        ? overdue == 0 && timeout > 30 && list.application.duration() >= 2 * timeout
        : timeout > 60) {
      settings.put(SparkKey.IDLE_TIMEOUT, "30s");
    }
    return why + (atMinimum ? "Work that follows a pause then waits for executors. " : "");
  }

  private String releaseHolders(Map<SparkKey, String> settings, boolean shuffles, boolean cached) {
    List<String> held = new ArrayList<>();
    if (shuffles && !(list.settings.number(SparkKey.TRACKING_TIMEOUT) <= 60)) {
      settings.put(SparkKey.TRACKING_TIMEOUT, "60s");
      held.add("shuffle");
    }
    if (cached && !(list.settings.number(SparkKey.CACHE_TIMEOUT) <= 60)) {
      settings.put(SparkKey.CACHE_TIMEOUT, "60s");
      held.add("cached");
    }
    return held.isEmpty()
        ? ""
        : "The idle timeout does not release executors that hold %s data. Data that goes with them is computed again if needed. "
            .formatted(Words.either(held, 2));
  }

  private boolean wroteShuffles() {
    return list.application.total(TaskTotals::shuffleWrite) > 0;
  }

  /** The most executors that were still there when no stage had run for well over the timeout. */
  private int overdue(double timeout) {
    int most = 0;
    double reached = Double.NaN;
    List<Stage> stages = new ArrayList<>(Stage.inOrder(list.application.stages()));
    stages.add(stages.get(0).during(list.application.duration(), list.application.duration()));
    for (Stage stage : stages) {
      if (stage.start() > reached + timeout + RELEASE_SECONDS) {
        most = Math.max(most, list.detail.at(reached + timeout + RELEASE_SECONDS).executors());
      }
      reached = reached > stage.end() ? reached : stage.end();
    }
    return most;
  }

  /** The fewest executors with which the application would take at most 5% longer. */
  private int fewest(TaskReplay replay, int executors) {
    double limit = 1.05 * replay.at(list.slots).duration();
    int high = executors;
    for (int low = 1; low < high; ) {
      int middle = (low + high) / 2;
      if (replay.at(Math.max(1, list.slots * middle / executors)).duration() <= limit) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return high;
  }

  static String coreSeconds(double value) {
    return NumberText.number(value, Unit.CORE_SECONDS);
  }
}
