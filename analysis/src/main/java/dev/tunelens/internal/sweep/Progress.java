package dev.tunelens.internal.sweep;

import java.time.Duration;

/** Hears how a recording goes. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /** The recording begins, with this many of its runs already in the journal. */
  default void starting(int done, int total) {}

  default void warmingUp(Workload workload) {}

  /** A run is safely in the journal. */
  default void recorded(Run run, Outcome outcome, int done, int total, Duration remaining) {}

  /** The recording was interrupted, and the traces hold the runs so far. */
  default void stopped(int done, int total) {}
}
