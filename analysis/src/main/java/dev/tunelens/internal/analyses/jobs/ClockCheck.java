package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.jobs.Telemetry;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.List;

/** Whether the job log's clock, which names no zone, agrees with that of the samples. */
record ClockCheck(Telemetry telemetry) {
  private static final int WINDOW = Telemetry.WINDOW;
  private static final int LEAST_SAMPLES = 100;

  /** With the clocks in step, a GPU is near 0 before a job and far above this after its start. */
  private static final double LEAST_RISE = 0.05;

  boolean disagrees() {
    boolean rises = after() - before() >= LEAST_RISE && after() > 1.5 * before();
    return hasEnoughSamples() && !rises;
  }

  List<NoteEntry> notes() {
    if (disagrees()) {
      return List.of(
          NoteCode.CLOCKS_DISAGREE
              .note(
                  "GPU utilisation does not rise at job starts, so samples may be credited to the wrong jobs. Give the job log's zone, as in --time-zone America/Los_Angeles.")
              .at(
                  "%s in the %s minutes before, %s after"
                      .formatted(
                          NumberText.percent(before()), WINDOW, NumberText.percent(after()))));
    }
    if (telemetry.samples(-WINDOW, WINDOW) > 0 && !hasEnoughSamples()) {
      return List.of(
          NoteCode.CLOCKS_UNCHECKED.note(
              "Too few samples lie near job starts to check the job log's time zone. If it is not UTC, give --time-zone."));
    }
    return List.of();
  }

  private boolean hasEnoughSamples() {
    return Math.min(telemetry.samples(-WINDOW, 0), telemetry.samples(0, WINDOW)) >= LEAST_SAMPLES;
  }

  private double before() {
    return telemetry.mean(-WINDOW, 0);
  }

  private double after() {
    return telemetry.mean(0, WINDOW);
  }
}
