package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs an application's tasks again on another number of slots, each for as long as it took. A
 * stage waits for the stages that had ended when it was submitted, and then for as long as the
 * driver took. Free slots go to the oldest job. Locality and contention are ignored.
 */
final class TaskReplay {
  /** The most by which a replay at the log's own size may miss, for others to be predicted. */
  static final double TOLERANCE = 0.15;

  /** Seconds; {@code coreSeconds} if the slots are held from the first executor to the end. */
  record Prediction(double stageTime, double duration, double coreSeconds) {}

  /** What happens at an instant: a stage gets ready or a task of it ends; or slots change. */
  private record Step(double time, int stage, Change change, int slots) {}

  private enum Change {
    SLOTS,
    TASK_ENDS,
    STAGE_ENDS,
    STAGE_READY
  }

  private final Application application;
  private final Detail detail;
  private final List<Stage> stages;
  private final int cpus;
  private @Nullable Double ownError;

  TaskReplay(Application application) {
    this.application = application;
    this.detail = application.detail();
    this.stages = Stage.inOrder(application.stages());
    double held =
        stages.stream()
                .flatMapToInt(stage -> IntStream.of(detail.of(stage).taskMillis()))
                .asLongStream()
                .sum()
            / 1e3;
    this.cpus =
        held > 0 ? (int) Math.max(1, Math.round(application.total(TaskTotals::busy) / held)) : 1;
  }

  /** The cores that a task takes. */
  int cpus() {
    return cpus;
  }

  int mostSlots() {
    int cores =
        detail.cores().stream()
            .mapToInt(Detail.CoreCount::cores)
            .max()
            .orElse((int) Math.round(application.timeline().mostCores()));
    return cores / cpus;
  }

  boolean isPossible() {
    return detail.recorded() && mostSlots() > 0 && Stage.covered(stages) > 0;
  }

  /**
   * By what share the replay misses the logged stage time, with executors as they came and went.
   */
  double ownError() {
    if (ownError == null) {
      List<Step> slots =
          detail.cores().stream()
              .map(count -> new Step(count.time(), -1, Change.SLOTS, count.cores() / cpus))
              .toList();
      ownError =
          isPossible()
              ? (slots.isEmpty() ? at(mostSlots()) : new Pass().run(slots)).stageTime()
                      / Stage.covered(stages)
                  - 1
              : Double.NaN;
    }
    return ownError;
  }

  boolean isFaithful() {
    return Math.abs(ownError()) <= TOLERANCE;
  }

  Prediction at(int slots) {
    double from = detail.cores().isEmpty() ? 0 : detail.cores().get(0).time();
    Prediction times = new Pass().run(List.of(new Step(from, -1, Change.SLOTS, slots)));
    return new Prediction(
        times.stageTime(), times.duration(), (double) slots * cpus * (times.duration() - from));
  }

  /** One replay. Stages are known by their place in the order of submission. */
  private final class Pass {
    private final int count = stages.size();
    private final int[][] tasks =
        stages.stream().map(stage -> detail.of(stage).taskMillis()).toArray(int[][]::new);
    private final int[] byEnd =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> stages.get(i).end()))
            .mapToInt(i -> i)
            .toArray();
    private final int[] launched = new int[count];
    private final int[] finished = new int[count];
    private final boolean[] ended = new boolean[count];
    private final double[] starts = new double[count];
    private final double[] ends = new double[count];
    private final PriorityQueue<Step> steps =
        new PriorityQueue<>(
            Comparator.comparingDouble(Step::time)
                .thenComparing(Step::change)
                .thenComparingInt(Step::stage));
    private final PriorityQueue<Integer> ready =
        new PriorityQueue<>(
            Comparator.comparingInt((Integer i) -> stages.get(i).job())
                .thenComparingInt(i -> stages.get(i).id()));
    private int submitted;

    /** How many stages have ended without a gap, in the order in which the log has them end. */
    private int settled;

    private double settledAt;
    private double loggedUntil;

    Prediction run(List<Step> slotChanges) {
      steps.addAll(slotChanges);
      submit();
      int slots = 0;
      int running = 0;
      while (settled < count && !steps.isEmpty()) {
        Step step = steps.remove();
        int stage = step.stage();
        switch (step.change()) {
          // Tasks that are left when the last executor goes would never end.
          case SLOTS ->
              slots =
                  step.equals(slotChanges.get(slotChanges.size() - 1)) && step.slots() == 0
                      ? slots
                      : step.slots();
          case STAGE_READY -> ready.add(stage);
          case STAGE_ENDS -> end(stage, step.time());
          case TASK_ENDS -> {
            running--;
            if (++finished[stage] == tasks[stage].length) {
              double tail =
                  Math.max(0, stages.get(stage).end() - detail.of(stages.get(stage)).lastFinish());
              steps.add(new Step(step.time() + tail, stage, Change.STAGE_ENDS, 0));
            }
          }
        }
        for (; running < slots && !ready.isEmpty(); running++) {
          int next = ready.element();
          steps.add(
              new Step(
                  step.time() + tasks[next][launched[next]++] / 1e3, next, Change.TASK_ENDS, 0));
          if (launched[next] == tasks[next].length) {
            ready.remove();
          }
        }
      }
      double covered = settled < count ? Double.NaN : covered();
      return new Prediction(
          covered, application.duration() - Stage.covered(stages) + covered, Double.NaN);
    }

    /** Submits the stages that waited for no other stage than those that have settled. */
    private void submit() {
      for (; submitted < count; submitted++) {
        Stage stage = stages.get(submitted);
        if (settled < count
            && byEnd[settled] < submitted
            && stages.get(byEnd[settled]).end() <= stage.start()) {
          return;
        }
        starts[submitted] = settledAt + Math.max(0, stage.start() - loggedUntil);
        // Where nothing held it up, the time before its first task was the driver's.
        boolean free = settled == submitted && detail.at(stage.start()).cores() > 0;
        double lead = free ? Math.max(0, detail.of(stage).firstLaunch() - stage.start()) : 0;
        steps.add(
            tasks[submitted].length == 0
                ? new Step(starts[submitted] + stage.duration(), submitted, Change.STAGE_ENDS, 0)
                : new Step(starts[submitted] + lead, submitted, Change.STAGE_READY, 0));
      }
    }

    private void end(int stage, double time) {
      ended[stage] = true;
      ends[stage] = time;
      while (settled < count && ended[byEnd[settled]]) {
        settledAt = Math.max(settledAt, ends[byEnd[settled]]);
        loggedUntil = stages.get(byEnd[settled++]).end();
        submit();
      }
    }

    private double covered() {
      return Stage.covered(
          IntStream.range(0, count)
              .mapToObj(i -> stages.get(i).during(starts[i], ends[i]))
              .toList());
    }
  }
}
