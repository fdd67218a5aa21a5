package dev.tunelens.internal.analyses.stages;

import static dev.tunelens.internal.base.Sentences.capitalized;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.NumberText;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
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
  private static final String DYNAMIC = "spark.dynamicAllocation.enabled";
  private static final String FEWEST = "spark.dynamicAllocation.minExecutors";
  private static final String IDLE_TIMEOUT = "spark.dynamicAllocation.executorIdleTimeout";
  private static final double LEAST_IDLE_CORE_SECONDS = 60;
  private static final double MOSTLY_IDLE = 0.5;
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
          && list.detail.coresAt(stage.start()) == 0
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
    if (released && list.is(DYNAMIC, true) && list.number(FEWEST, 0) == 0) {
      list.add(
          AdviceKind.WAITING,
          subject,
          gain,
          evidence,
          "Those executors are then held, and paid for, while idle.",
          FEWEST,
          Long.toString(keep));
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
        || list.isLocal()
        || Stream.of(AdviceKind.WAITING, AdviceKind.TOO_FEW_PARTITIONS).anyMatch(list::has)) {
      return;
    }
    Map<String, String> settings = new LinkedHashMap<>();
    String outcome = "That would save at most " + coreSeconds(idle) + ".";
    double saved = idle;
    int executors = list.detail.mostExecutors();
    if (list.isDatabricks()) {
      boolean scales = !list.text("spark.databricks.clusterUsageTags.clusterMaxWorkers").isEmpty();
      outcome =
          (scales
                  ? "Lower the cluster's fewest workers, or end it sooner when idle. "
                  : "Use fewer workers, or autoscaling. ")
              + outcome;
    } else if (list.is(DYNAMIC, true)) {
      if (!(list.number(IDLE_TIMEOUT, 60) > 30)
          || application.duration() < 2 * list.number(IDLE_TIMEOUT, 60)) {
        return;
      }
      settings.put(IDLE_TIMEOUT, "30s");
    } else {
      TaskReplay replay = new TaskReplay(application);
      int fewer = executors > 1 && replay.isFaithful() ? fewest(replay, executors) : executors;
      if (fewer < executors) {
        int slots = list.slots * fewer / executors;
        TaskReplay.Prediction then = replay.at(slots);
        saved = held - then.coreSeconds();
        boolean byCores = list.text("spark.master").equals("standalone");
        settings.put(
            byCores ? "spark.cores.max" : "spark.executor.instances",
            Integer.toString(byCores ? slots * replay.cpus() : fewer));
        DoubleFunction<String> time = NumberText.durations(then.duration(), application.duration());
        outcome =
            "By a replay of its tasks, it would then take %s against %s, and save %s."
                .formatted(
                    time.apply(then.duration()),
                    time.apply(application.duration()),
                    coreSeconds(saved));
      } else if (application.duration() - list.stageTime >= 60) {
        settings.put(DYNAMIC, "true");
        if (!list.is("spark.shuffle.service.enabled", true)) {
          settings.put("spark.dynamicAllocation.shuffleTracking.enabled", "true");
        }
      } else {
        return;
      }
    }
    if (saved > 0) {
      list.add(
          new Advice(
              AdviceKind.ELASTICITY,
              "executors",
              Double.NaN,
              saved,
              "Its cores were idle for %s of the %s that it held."
                  .formatted(NumberText.percent(idle / held), coreSeconds(held)),
              (list.sentence(settings) + " " + outcome).strip(),
              settings));
    }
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
