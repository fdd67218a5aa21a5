package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.model.jobs.Telemetry;
import java.util.List;
import java.util.stream.IntStream;

/** GPU utilisation in one minute, counted from the start of each job. */
record StartMinute(int minute, long samples, double utilization) {
  static List<StartMinute> of(Telemetry telemetry) {
    return IntStream.range(-Telemetry.WINDOW, Telemetry.WINDOW)
        .mapToObj(
            at -> new StartMinute(at, telemetry.samples(at, at + 1), telemetry.mean(at, at + 1)))
        .filter(minute -> minute.samples() > 0)
        .toList();
  }
}
