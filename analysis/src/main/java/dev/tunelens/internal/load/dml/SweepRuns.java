package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.History;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Turns what a sweep's files say into runs, and notes what is lacking or doubtful in them. */
final class SweepRuns {
  private static final Field ALGORITHM = Field.of("algorithm", Role.LABEL);
  private static final Field TIME_SOURCE = Field.of("train_time_source", Role.LABEL);
  private static final Field ERROR = Field.of("error", Role.LABEL);

  /** Seconds between samples. A phase of t seconds holds t + 0.5 of them, on average. */
  private static final double SAMPLE_PERIOD = 1;

  private final SweepData sweep;
  private final RunsBuilder runs;
  private final Map<String, String> context;
  private final Set<String> unknownPlatforms = new LinkedHashSet<>();

  /** Each platform's and algorithm's settings under their columns, worked out for its first run. */
  private final Map<String, Map<Field, String>> platforms = new HashMap<>();

  private final Map<String, Map<Field, String>> algorithms = new HashMap<>();
  private final Map<String, Double> platformCores = new HashMap<>();
  private final boolean wholeSeconds;
  private int recovered;
  private int untimed;

  private SweepRuns(SweepData sweep, Map<String, String> context, RunsBuilder runs) {
    this.sweep = sweep;
    this.runs = runs;
    this.context = context;
    // BigDL's logs give times to the second, so equal values there do not mean equal runs.
    this.wholeSeconds =
        sweep.runs.values().stream()
            .allMatch(
                run ->
                    !(run.value(DmlMetrics.TRAIN_TIME) % 1 > 0)
                        && !(run.value(DmlMetrics.INFERENCE_TIME) % 1 > 0));
  }

  static void add(
      SweepData sweep, Map<String, String> context, Predicate<RunKey> baseline, RunsBuilder runs) {
    SweepRuns adding = new SweepRuns(sweep, context, runs);
    sweep.notes.forEach(note -> runs.note(note.about(adding.context)));
    Baseline.assumed(sweep, baseline).ifPresent(note -> runs.note(note.about(adding.context)));
    Map<RunKey, Boolean> baselines = new HashMap<>();
    sweep.runs.forEach(
        (key, readings) ->
            adding.add(
                key,
                readings,
                baselines.computeIfAbsent(
                    new RunKey(key.algorithm(), key.platformId(), ""), baseline::test)));
    adding.explain();
  }

  private void add(RunKey key, RunValues readings, boolean baseline) {
    int row =
        runs.add(
            readings.status,
            RunDetails.NONE
                .named(key.name())
                .readAt(sweep.folder.shown(), 0)
                .startedAt(readings.start));
    context.forEach((name, value) -> runs.set(row, Field.of(name, Role.CONTEXT), value));
    if (Double.isFinite(readings.start)) {
      runs.set(
          row,
          Field.of("started", Role.LABEL),
          Instant.ofEpochMilli(Math.round(1000 * readings.start)).toString());
    }
    Map<String, String> platform = sweep.platform(key.platformId());
    if (!sweep.platforms.containsKey(key.platformId())) {
      unknownPlatforms.add(key.platformId());
    }
    platforms
        .computeIfAbsent(key.platformId(), id -> admitted(platform, Layer.PLATFORM))
        .forEach((field, value) -> runs.set(row, field, value));
    algorithms
        .computeIfAbsent(key.algorithm(), name -> admitted(sweep.hyper(name), Layer.HYPER))
        .forEach((field, value) -> runs.set(row, field, value));
    runs.set(row, Field.REPEAT, key.runId());
    readings.values.forEach((metric, value) -> runs.set(row, metric, value));
    readings.scores.forEach((score, value) -> runs.set(row, runs.admit(score), value));
    readings.sketches.forEach((metric, sketch) -> runs.setSketch(row, metric, sketch));
    time(
        row,
        readings,
        Double.isNaN(readings.cores)
            ? platformCores.computeIfAbsent(
                key.platformId(), id -> PlatformSettings.cores(platform))
            : readings.cores);
    runs.set(row, Field.BASELINE, Boolean.toString(baseline));
    runs.set(row, Field.BATCH, key.platformId());
    runs.set(row, ALGORITHM, key.algorithm());
    runs.set(row, ERROR, readings.error);
    runs.set(row, History.FIELD, History.format(readings.objective));
  }

  private Map<Field, String> admitted(Map<String, String> settings, Layer layer) {
    Map<Field, String> fields = new LinkedHashMap<>();
    settings.forEach((name, value) -> fields.put(runs.admit(Field.parameter(name, layer)), value));
    return fields;
  }

  private void time(int row, RunValues readings, double cores) {
    double seconds = readings.value(DmlMetrics.TRAIN_TIME);
    boolean finished = readings.status.equals(Status.FINISHED);
    if (!Double.isNaN(seconds)) {
      runs.set(row, TIME_SOURCE, "reported");
      if (wholeSeconds) {
        runs.setResolution(row, DmlMetrics.CORE_SECONDS, cores);
        runs.setResolution(
            row,
            DmlMetrics.THROUGHPUT,
            readings.value(DmlMetrics.THROUGHPUT) / readings.value(DmlMetrics.INFERENCE_TIME));
      }
    } else if (finished && !Double.isNaN(readings.trainSamples)) {
      seconds = (readings.trainSamples - 0.5) * SAMPLE_PERIOD;
      runs.set(row, DmlMetrics.TRAIN_TIME, seconds);
      runs.set(row, TIME_SOURCE, "samples");
      runs.setResolution(row, DmlMetrics.TRAIN_TIME, SAMPLE_PERIOD);
      runs.setResolution(row, DmlMetrics.CORE_SECONDS, SAMPLE_PERIOD * cores);
      recovered++;
    } else if (finished) {
      untimed++;
    }
    runs.set(row, DmlMetrics.CORE_SECONDS, seconds * cores);
  }

  private void explain() {
    if (sweep.runs.isEmpty()) {
      note(NoteCode.SWEEP_EMPTY.note("A sweep folder records no runs."), "");
    }
    if (recovered > 0) {
      note(
          NoteCode.TIME_RECOVERED.note(
              "Runs that applicative.csv lacks have no scores. Their training time was recovered from the number of system samples, to about 0.5 s."),
          Words.count(recovered, "run"));
    }
    if (untimed > 0) {
      note(
          NoteCode.TIME_MISSING.note(
              "Some runs have no training time, and no samples to recover it from."),
          Words.count(untimed, "run"));
    }
    if (!unknownPlatforms.isEmpty()) {
      note(
          NoteCode.SETTINGS_UNKNOWN.note(
              "Some runs have a platformId that configuration.csv does not list, so their platform settings are unset. Add the missing rows."),
          "id " + Words.list(unknownPlatforms, 3));
    }
    EnergyCheck.doubt(sweep.runs.values())
        .ifPresent(
            why ->
                note(
                    NoteCode.ENERGY_DOUBTFUL.note(
                        "Energy does not follow training time in some sweeps, so the meter is suspect there."),
                    why));
  }

  private void note(NoteEntry note, String particulars) {
    runs.note(
        note.about(context)
            .at(sweep.folder.shown() + (particulars.isEmpty() ? "" : ": " + particulars)));
  }
}
