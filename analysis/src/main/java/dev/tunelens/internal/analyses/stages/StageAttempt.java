package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.StageDetail;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** One attempt of a stage of an application. */
public record StageAttempt(ApplicationRun run, Stage stage) {
  TaskTotals tasks() {
    return stage.tasks();
  }

  /** A count or size over the tasks; null if the log lacks some of them. */
  public @Nullable Long sum(ToLongFunction<TaskTotals> figure) {
    return tasks().known(figure.applyAsLong(tasks()));
  }

  public String operators() {
    return String.join(", ", detail().operators());
  }

  @Nullable Integer job() {
    return stage.job() < 0 ? null : stage.job();
  }

  @Nullable Long query() {
    return detail().query() < 0 ? null : detail().query();
  }

  /** Seconds, to the log's millisecond. */
  double firstTaskWait() {
    return Math.rint((detail().firstLaunch() - stage.start()) * 1e3) / 1e3;
  }

  private StageDetail detail() {
    return run.application().detail().of(stage);
  }
}
