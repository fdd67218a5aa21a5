package dev.tunelens.internal.collect;

import static dev.tunelens.internal.model.runs.Status.FAILED;
import static dev.tunelens.internal.model.runs.Status.FINISHED;

import dev.tunelens.internal.base.Secrets;
import java.util.regex.Pattern;

/**
 * How a run ended.
 *
 * @param status {@code finished}, {@code failed}, {@code timeout} or {@code out-of-memory}
 * @param started milliseconds since 1970; likewise {@code ended}
 */
public record RunOutcome(String status, String error, long started, long ended) {
  // The JVM's, Python's, Spark's, YARN's and Kubernetes' words, and an executor's exit code for it.
  static final Pattern OUT_OF_MEMORY =
      Pattern.compile(
          "OutOfMemoryError|\\bMemoryError|UNABLE_TO_ACQUIRE_MEMORY|exceeding (physical )?memory limits"
              + "|OOMKilled|exited with code 52\\b");

  static RunOutcome finished(long started) {
    return new RunOutcome(FINISHED, "", started, System.currentTimeMillis());
  }

  static RunOutcome timedOut(long started, long seconds) {
    return new RunOutcome(
        "timeout", "stopped after " + seconds + " s", started, System.currentTimeMillis());
  }

  static RunOutcome failed(long started, String error) {
    String line = Secrets.hide(error.strip().lines().findFirst().orElse(""));
    return new RunOutcome(
        OUT_OF_MEMORY.matcher(error).find() ? "out-of-memory" : FAILED,
        line.length() > 500 ? line.substring(0, 500) + "…" : line,
        started,
        System.currentTimeMillis());
  }

  public boolean succeeded() {
    return status.equals(FINISHED);
  }

  /** Whether the JVM that ran it can be trusted with another run. */
  boolean leavesJvmSound() {
    return succeeded() || status.equals(FAILED);
  }
}
