package dev.tunelens.internal.usage;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.cluster.Telemetry;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Human;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The tables that come from utilisation files and speak for the whole cluster. */
final class MachineSheets {
  private static final int LEAST_SAMPLES = 100;

  /** With the clocks in step, a GPU is near 0 before a job and far above this after its start. */
  private static final double LEAST_RISE = 0.05;

  private MachineSheets() {}

  static Sheet hosts(Telemetry telemetry) {
    SheetBuilder sheet =
        new SheetBuilder(
            "hosts",
            List.of(),
            Stream.concat(
                    Stream.of(Heading.text("resource"), Heading.count("samples")),
                    Stream.of("mean", "p5", "p25", "median", "p75", "p95").map(Heading::fraction))
                .toList());
    telemetry
        .hosts()
        .forEach(
            (resource, samples) -> {
              if (samples.count() > 0) {
                double[] q = samples.quantiles(0.05, 0.25, 0.5, 0.75, 0.95);
                sheet.add(
                    Map.of(),
                    resource,
                    samples.count(),
                    samples.mean(),
                    q[0],
                    q[1],
                    q[2],
                    q[3],
                    q[4]);
              }
            });
    return sheet.build();
  }

  static Sheet jobStarts(Telemetry telemetry) {
    SheetBuilder sheet =
        new SheetBuilder(
            "job_starts",
            List.of(),
            List.of(
                Heading.count("minute"),
                Heading.count("samples"),
                Heading.fraction("utilization")));
    for (int minute = -Telemetry.WINDOW; minute < Telemetry.WINDOW; minute++) {
      if (telemetry.samples(minute, minute + 1) > 0) {
        sheet.add(
            Map.of(),
            minute,
            telemetry.samples(minute, minute + 1),
            telemetry.mean(minute, minute + 1));
      }
    }
    return sheet.build();
  }

  /** Whether the job log's clock, which names no zone, agrees with that of the samples. */
  static List<Notice> clockCheck(Telemetry telemetry) {
    int window = Telemetry.WINDOW;
    if (telemetry.samples(-window, window) == 0) {
      return List.of();
    }
    if (Math.min(telemetry.samples(-window, 0), telemetry.samples(0, window)) < LEAST_SAMPLES) {
      return List.of(
          Notice.info(
              "clocks-unchecked",
              "Too few samples lie near job starts to check the job log's time zone. If it is not UTC, give --time-zone."));
    }
    double before = telemetry.mean(-window, 0);
    double after = telemetry.mean(0, window);
    Notice notice =
        after - before >= LEAST_RISE && after > 1.5 * before
            ? Notice.info(
                "clocks-agree",
                "GPU utilisation rises at job starts, so the clocks of the job log and the samples agree.")
            : Notice.warning(
                "clocks-disagree",
                "GPU utilisation does not rise at job starts, so samples may be credited to the wrong jobs. Give the job log's zone, as in --time-zone America/Los_Angeles.");
    return List.of(
        notice.at(
            Human.percent(before)
                + " in the "
                + window
                + " minutes before, "
                + Human.percent(after)
                + " after"));
  }
}
