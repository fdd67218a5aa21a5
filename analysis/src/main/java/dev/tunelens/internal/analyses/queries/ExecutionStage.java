package dev.tunelens.internal.analyses.queries;

import dev.tunelens.internal.analyses.stages.StageAttempt;
import dev.tunelens.internal.model.spark.Stage;

/** One attempt of a stage that a SQL execution ran. */
record ExecutionStage(SqlExecution execution, Stage stage) {
  StageAttempt attempt() {
    return new StageAttempt(execution.run(), stage);
  }
}
