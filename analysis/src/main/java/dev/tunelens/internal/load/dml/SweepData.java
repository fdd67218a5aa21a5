package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Status;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything that the files of one sweep folder say. */
final class SweepData implements Serializable {
  private static final List<TraceFileKind> MEASUREMENTS =
      List.copyOf(EnumSet.range(TraceFileKind.APPLICATIVE, TraceFileKind.TASKS));

  /** Sample counts of one run that differ by more than this mean that a file has lost rows. */
  private static final double SAMPLES_AGREE = 1;

  final SweepFolder folder;
  final List<NoteEntry> notes = new ArrayList<>();
  final Map<RunKey, RunValues> runs = new TreeMap<>();
  final Map<String, Map<String, String>> platforms = new LinkedHashMap<>();
  private final Map<String, Map<String, String>> algorithms = new HashMap<>();

  /** The ids in baseline.csv, with no run id. */
  @Nullable RunKey recordedBaseline;

  private SweepData(SweepFolder folder) {
    this.folder = folder;
  }

  static SweepData read(SweepFolder folder) {
    SweepData sweep = new SweepData(folder);
    sweep.notes.addAll(folder.skipped());
    folder.files().forEach(sweep::readSettings);
    Map<RunKey, RunValues> runs = new HashMap<>();
    Parallel.map(MEASUREMENTS, sweep::measure).forEach(reading -> sweep.merge(reading, runs));
    if (runs.values().stream().anyMatch(run -> run.statusRecorded)) {
      // Where outcomes are recorded, samples alone do not show that a run finished.
      runs.values().stream()
          .filter(run -> !run.values.containsKey(DmlMetrics.TRAIN_TIME))
          .forEach(run -> run.status = Status.UNFINISHED);
    }
    sweep.runs.putAll(runs);
    return sweep;
  }

  /** The algorithm's hyper-parameters. Hyper sweeps record only the one being varied. */
  Map<String, String> hyper(String algorithm) {
    return algorithms.computeIfAbsent(algorithm, HyperSettings::fromName);
  }

  Map<String, String> platform(String id) {
    return platforms.getOrDefault(id, Map.of());
  }

  private void readSettings(TraceFileKind kind, Source file) {
    try {
      switch (kind) {
        case CONFIGURATION -> platforms.putAll(PlatformSettings.read(file, notes));
        case HYPERPARAMETERS -> algorithms.putAll(HyperSettings.read(file, notes));
        case BASELINE -> recordedBaseline = Baseline.read(file, notes);
        default -> {}
      }
    } catch (DamagedFile e) {
      notes.add(e.note());
    } catch (RuntimeException e) {
      notes.add(DamagedFile.of(file.name(), e).note());
    }
  }

  private FileValues measure(TraceFileKind kind) {
    Source file = folder.files().get(kind);
    if (file == null) {
      return FileValues.NOTHING;
    }
    try {
      return switch (kind) {
        case APPLICATIVE -> ApplicativeFile.read(file);
        case OBJECTIVE -> ObjectiveFile.read(file);
        case ENERGY -> EnergyFile.read(file);
        case TASKS -> TaskSamples.read(file);
        default -> samples(kind, file);
      };
    } catch (DamagedFile e) {
      return new FileValues(Map.of(), List.of(e.note()));
    } catch (RuntimeException e) {
      return new FileValues(Map.of(), List.of(DamagedFile.of(file.name(), e).note()));
    }
  }

  private static FileValues samples(TraceFileKind kind, Source file) throws DamagedFile {
    Layout layout = Layout.of(file, SampleKind.required(kind));
    SampleKind sampleKind = SampleKind.of(kind, layout, file);
    boolean clocked = layout.column("timeIndex") < 0 && layout.column("time") >= 0;
    return clocked
        ? ClockedSamples.read(file, layout, sampleKind)
        : IndexedSamples.read(file, layout, sampleKind);
  }

  private void merge(FileValues reading, Map<RunKey, RunValues> into) {
    notes.addAll(reading.notes());
    reading
        .runs()
        .forEach(
            (key, theirs) -> {
              RunValues ours = into.putIfAbsent(key, theirs);
              if (ours != null) {
                ours.merge(theirs);
                ours.trainSamples = reconcile(ours.trainSamples, theirs.trainSamples);
              }
            });
  }

  /** The first file's count of samples, unless a later file shows that it has lost some. */
  private double reconcile(double first, double later) {
    if (Math.abs(first - later) > SAMPLES_AGREE) {
      notes.add(
          NoteCode.SAMPLES_DISAGREE
              .note(
                  "A sweep's sample files disagree on how long its runs took, so one has lost rows. Copy them again.")
              .at(folder.shown()));
    }
    return Double.isNaN(first) || later > first + SAMPLES_AGREE ? later : first;
  }
}
