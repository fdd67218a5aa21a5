package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.FailureCause;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One cause of an application's failures.
 *
 * @param cause null if the application failed though the log shows no failed job or task
 * @param cpus the cores that a task holds
 */
record ApplicationFailure(ApplicationRun run, @Nullable FailureCause cause, double cpus) {
  String kind() {
    return cause == null ? "application-failed" : cause.kind();
  }

  String description() {
    if (cause != null) {
      return cause.cause();
    }
    return run.application().detail().recorded()
        ? "its driver exited with an error"
        : "not recorded";
  }

  @Nullable Long count(ToLongFunction<FailureCause> figure) {
    return cause == null ? null : figure.applyAsLong(cause);
  }

  double lostCoreSeconds() {
    return cause == null ? Double.NaN : cpus * cause.lostSeconds();
  }
}
