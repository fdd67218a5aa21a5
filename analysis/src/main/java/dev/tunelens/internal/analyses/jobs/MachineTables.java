package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.analyses.jobs.JobsSpec.HostUse;
import dev.tunelens.internal.analyses.jobs.JobsSpec.JobStarts;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.jobs.Telemetry;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Sketch;
import java.util.List;
import java.util.Map;

/** The tables that come from utilisation files and speak for the whole cluster. */
final class MachineTables {
  private static final int LEAST_SAMPLES = 100;

  /** With the clocks in step, a GPU is near 0 before a job and far above this after its start. */
  private static final double LEAST_RISE = 0.05;

  private MachineTables() {}

  static TableBuilder<?> hosts(Telemetry telemetry) {
    TableBuilder<?> table = new TableBuilder<>(HostUse.TABLE, List.of());
    for (var host : telemetry.hosts().entrySet()) {
      Sketch samples = host.getValue();
      if (samples.count() > 0) {
        double[] q = samples.quantiles(0.05, 0.25, 0.5, 0.75, 0.95);
        table
            .row(Map.of())
            .set(HostUse.RESOURCE, host.getKey())
            .set(HostUse.SAMPLES, samples.count())
            .set(HostUse.MEAN, samples.mean())
            .set(HostUse.P5, q[0])
            .set(HostUse.P25, q[1])
            .set(HostUse.MEDIAN, q[2])
            .set(HostUse.P75, q[3])
            .set(HostUse.P95, q[4]);
      }
    }
    return table;
  }

  static TableBuilder<?> jobStarts(Telemetry telemetry) {
    TableBuilder<?> table = new TableBuilder<>(JobStarts.TABLE, List.of());
    for (int minute = -Telemetry.WINDOW; minute < Telemetry.WINDOW; minute++) {
      if (telemetry.samples(minute, minute + 1) > 0) {
        table
            .row(Map.of())
            .set(JobStarts.MINUTE, minute)
            .set(JobStarts.SAMPLES, telemetry.samples(minute, minute + 1))
            .set(JobStarts.UTILIZATION, telemetry.mean(minute, minute + 1));
      }
    }
    return table;
  }

  /** Whether the job log's clock, which names no zone, agrees with that of the samples. */
  static List<NoteEntry> clockCheck(Telemetry telemetry) {
    int window = Telemetry.WINDOW;
    if (telemetry.samples(-window, window) == 0) {
      return List.of();
    }
    if (Math.min(telemetry.samples(-window, 0), telemetry.samples(0, window)) < LEAST_SAMPLES) {
      return List.of(
          NoteCode.CLOCKS_UNCHECKED.note(
              "Too few samples lie near job starts to check the job log's time zone. If it is not UTC, give --time-zone."));
    }
    double before = telemetry.mean(-window, 0);
    double after = telemetry.mean(0, window);
    if (after - before >= LEAST_RISE && after > 1.5 * before) {
      return List.of();
    }
    return List.of(
        NoteCode.CLOCKS_DISAGREE
            .note(
                "GPU utilisation does not rise at job starts, so samples may be credited to the wrong jobs. Give the job log's zone, as in --time-zone America/Los_Angeles.")
            .at(
                "%s in the %s minutes before, %s after"
                    .formatted(NumberText.percent(before), window, NumberText.percent(after))));
  }
}
