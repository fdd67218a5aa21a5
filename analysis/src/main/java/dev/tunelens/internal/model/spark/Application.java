package dev.tunelens.internal.model.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * One attempt of a Spark application. Times are seconds from its start; NaN is unknown.
 *
 * @param attempt empty where the cluster manager does not number attempts
 * @param allocated core-seconds that its executors were held for
 * @param storage the most bytes that its executors had for cached data
 * @param skippedStages stages that a job listed and never ran, as their output existed
 * @param settings its platform settings that are safe to show, whether they vary or not
 * @param withheld the settings whose values are left out of those, in whole or in part
 */
public record Application(
    String id,
    String attempt,
    double duration,
    double allocated,
    double storage,
    int skippedStages,
    List<Stage> stages,
    CoreTimeline timeline,
    List<RecomputedRdd> recomputed,
    Map<String, String> settings,
    List<String> withheld,
    Detail detail)
    implements Serializable {
  /** Whether the log holds the end of every task that is known to have run. */
  public boolean hasTaskSums() {
    return stages.stream().allMatch(stage -> stage.tasks().hasSums());
  }

  /** The sum of a figure over all stages; NaN if the log lacks some tasks. */
  public double total(ToDoubleFunction<TaskTotals> figure) {
    return hasTaskSums() ? stages.stream().map(Stage::tasks).mapToDouble(figure).sum() : Double.NaN;
  }

  /** The largest of a figure over all stages; NaN if the log lacks some tasks. */
  public double most(ToDoubleFunction<TaskTotals> figure) {
    return hasTaskSums()
        ? stages.stream().map(Stage::tasks).mapToDouble(figure).max().orElse(Double.NaN)
        : Double.NaN;
  }

  /** GC's share of the tasks' time. Not of their run time, as it counts while they load too. */
  public double gcShare() {
    return Math.min(1, total(TaskTotals::gcTime) / total(TaskTotals::busy));
  }

  /** The id, with the attempt if there is one. */
  public String label() {
    return attempt.isEmpty() ? id : id + " attempt " + attempt;
  }

  /** Enough to tell a stage from the others, by its query and operators where it has any. */
  public String label(Stage stage) {
    StageDetail own = detail.of(stage);
    return own.operators().isEmpty()
        ? stage.label()
        : stage.named("query %s: %s".formatted(own.query(), own.summary())).label();
  }

  public Application withId(String other) {
    return copy(other, stages, settings, detail);
  }

  public Application withSettings(Map<String, String> others) {
    return copy(id, stages, others, detail);
  }

  public Application with(List<Stage> named, Detail more) {
    return copy(id, named, settings, more);
  }

  private Application copy(
      String id, List<Stage> stages, Map<String, String> settings, Detail detail) {
    return new Application(
        id,
        attempt,
        duration,
        allocated,
        storage,
        skippedStages,
        stages,
        timeline,
        recomputed,
        settings,
        withheld,
        detail);
  }
}
