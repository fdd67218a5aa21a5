package dev.tunelens.internal.model.runs;

/** How a run ended. Only finished runs are analysed; the others are counted in a note. */
public final class Status {
  public static final String FINISHED = "finished";
  public static final String FAILED = "failed";
  public static final String UNFINISHED = "unfinished";

  /** Unfinished, as a pruner or a scheduler ended it early. */
  public static final String PRUNED = "pruned";

  /** Unfinished, as it is still running or waits to. */
  public static final String RUNNING = "running";

  /** Spark has thrown the finished tasks out of the run's log. */
  public static final String COMPACTED = "compacted";

  /** The run's log has lost a stretch of its events. */
  public static final String DAMAGED = "damaged";

  private Status() {}

  /** The status as its column shows it. */
  public static String shown(String status) {
    return status.equals(PRUNED) || status.equals(RUNNING) ? UNFINISHED : status;
  }
}
