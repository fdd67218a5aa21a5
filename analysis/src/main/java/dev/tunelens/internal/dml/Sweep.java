package dev.tunelens.internal.dml;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.model.Status;
import dev.tunelens.internal.text.Damage;
import dev.tunelens.internal.text.Layout;
import dev.tunelens.internal.text.Source;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything that the files of one sweep folder say. */
final class Sweep implements Serializable {
  private static final List<TraceFile> MEASUREMENTS =
      List.of(
          TraceFile.APPLICATIVE,
          TraceFile.OBJECTIVE,
          TraceFile.ENERGY,
          TraceFile.CPU,
          TraceFile.MEMORY,
          TraceFile.NETWORK,
          TraceFile.TASKS);

  /** Sample counts of one run that differ by more than this mean that a file has lost rows. */
  private static final double SAMPLES_AGREE = 1;

  final SweepFolder folder;
  final List<Notice> notices = new ArrayList<>();
  final Map<RunKey, Readings> runs = new TreeMap<>();
  final Map<String, Map<String, String>> platforms = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> algorithms = new HashMap<>();

  /** The ids in baseline.csv, with no run id. */
  @Nullable RunKey recordedBaseline;

  private Sweep(SweepFolder folder) {
    this.folder = folder;
  }

  static Sweep read(SweepFolder folder) {
    Sweep sweep = new Sweep(folder);
    sweep.notices.addAll(folder.skipped());
    folder.files().forEach(sweep::readSettings);
    Map<RunKey, Readings> runs = new HashMap<>();
    Parallel.map(MEASUREMENTS, sweep::measure).forEach(reading -> sweep.merge(reading, runs));
    if (runs.values().stream().anyMatch(run -> run.statusRecorded)) {
      // Where outcomes are recorded, samples alone do not show that a run finished.
      runs.values().stream()
          .filter(run -> !run.values.containsKey(Metrics.TRAIN_TIME))
          .forEach(run -> run.status = Status.UNFINISHED);
    }
    sweep.runs.putAll(runs);
    return sweep;
  }

  /** The algorithm's hyper-parameters. Hyper sweeps record only the one being varied. */
  Map<String, String> hyper(String algorithm) {
    return algorithms.computeIfAbsent(algorithm, HyperSettings::spelledBy);
  }

  Map<String, String> platform(String id) {
    return platforms.getOrDefault(id, Map.of());
  }

  private void readSettings(TraceFile kind, Source file) {
    try {
      switch (kind) {
        case CONFIGURATION -> platforms.putAll(PlatformSettings.read(file, notices));
        case HYPERPARAMETERS -> algorithms.putAll(HyperSettings.read(file, notices));
        case BASELINE -> recordedBaseline = Baseline.read(file, notices);
        default -> {}
      }
    } catch (Damage e) {
      notices.add(e.notice());
    }
  }

  private Reading measure(TraceFile kind) {
    Source file = folder.files().get(kind);
    if (file == null) {
      return Reading.NOTHING;
    }
    try {
      return switch (kind) {
        case APPLICATIVE -> ApplicativeFile.read(file);
        case OBJECTIVE -> ObjectiveFile.read(file);
        case ENERGY -> EnergyFile.read(file);
        case TASKS -> TaskSamples.read(file);
        default -> samples(kind, file);
      };
    } catch (Damage e) {
      return new Reading(Map.of(), List.of(e.notice()));
    }
  }

  private static Reading samples(TraceFile kind, Source file) throws Damage {
    Layout layout = Layout.of(file, Gauge.required(kind));
    Gauge gauge = Gauge.of(kind, layout, file);
    boolean clocked = layout.column("timeIndex") < 0 && layout.column("time") >= 0;
    return clocked
        ? ClockedSamples.read(file, layout, gauge)
        : IndexedSamples.read(file, layout, gauge);
  }

  private void merge(Reading reading, Map<RunKey, Readings> into) {
    notices.addAll(reading.notices());
    reading
        .runs()
        .forEach(
            (key, theirs) -> {
              Readings ours = into.putIfAbsent(key, theirs);
              if (ours != null) {
                ours.merge(theirs);
                ours.trainSamples = likelier(ours.trainSamples, theirs.trainSamples);
              }
            });
  }

  /** The first file's count of samples, unless a later file shows that it has lost some. */
  private double likelier(double first, double later) {
    if (Math.abs(first - later) > SAMPLES_AGREE) {
      notices.add(
          Notice.warning(
                  "samples-disagree",
                  "A sweep's sample files disagree on how long its runs took, so one has lost rows. Copy them again.")
              .at(folder.shown()));
    }
    return Double.isNaN(first) || later > first + SAMPLES_AGREE ? later : first;
  }
}
