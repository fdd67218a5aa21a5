package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.io.BulkReader;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.KeyCache;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.stats.Sketch;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reduces platform.csv: one row for each Spark task, with sparkMeasure's columns, all optional. */
final class TaskSamples implements BulkReader.RowReducer<TaskSamples> {
  private static final Field TASKS = Field.metric("tasks", Unit.COUNT, Better.UNKNOWN);

  /** A run gets the mean of each of these, and a sketch. */
  private static final List<TaskMetric> PER_TASK =
      List.of(
          new TaskMetric("duration", "task_duration", Unit.SECONDS),
          new TaskMetric("executorDeserializeTime", "task_deserialize_time", Unit.SECONDS),
          new TaskMetric("shuffleFetchWaitTime", "task_shuffle_wait", Unit.SECONDS));

  /** A run gets the total of each of these. */
  private static final List<TaskMetric> TOTALS =
      List.of(
          new TaskMetric("executorRunTime", "executor_run_time", Unit.SECONDS),
          new TaskMetric("executorCpuTime", "executor_cpu_time", Unit.SECONDS),
          new TaskMetric("jvmGCTime", "gc_time", Unit.SECONDS),
          new TaskMetric("shuffleTotalBytesRead", "shuffle_read_bytes", Unit.BYTES),
          new TaskMetric("shuffleBytesWritten", "shuffle_write_bytes", Unit.BYTES),
          new TaskMetric("diskBytesSpilled", "disk_spill_bytes", Unit.BYTES));

  private static final List<TaskMetric> ALL =
      Stream.concat(PER_TASK.stream(), TOTALS.stream()).toList();
  private static final int SKETCHED = PER_TASK.size();

  private final int[] columns;
  private final int launchTime;
  private final double[] row = new double[ALL.size()];

  /** In the order of the file: a phase hashes differently in each JVM, and columns follow this. */
  private final Map<RunPhase, PhaseTasks> tallies = new LinkedHashMap<>();

  private final KeyCache<PhaseTasks> cache;

  private record TaskMetric(String column, Field field) {
    TaskMetric(String column, String metric, Unit unit) {
      this(column, DmlMetrics.cost(metric, unit));
    }
  }

  private static final class PhaseTasks {
    final Sketch[] sketches = new Sketch[SKETCHED];
    final double[] sums = new double[ALL.size()];
    final long[] counts = new long[ALL.size()];
    long tasks;
    double start = Double.NaN;

    PhaseTasks() {
      Arrays.setAll(sketches, i -> new Sketch());
    }
  }

  private TaskSamples(Layout layout) {
    int[] at = RunKey.positions(layout, "phase");
    this.columns = ALL.stream().mapToInt(measure -> layout.column(measure.column())).toArray();
    this.launchTime = layout.column("launchTime");
    this.cache =
        new KeyCache<>(
            at,
            line -> tallies.computeIfAbsent(RunPhase.of(line, at), runPhase -> new PhaseTasks()));
  }

  static FileValues read(Source file) throws DamagedFile {
    Layout layout = Layout.of(file, RunKey.COLUMNS);
    BulkReader.Reduced<TaskSamples> reduced =
        BulkReader.read(file, layout, () -> new TaskSamples(layout));
    Map<RunKey, RunValues> runs = new HashMap<>();
    TaskSamples all = reduced.reducer();
    all.tallies.forEach(
        (runPhase, tally) ->
            record(
                runs.computeIfAbsent(runPhase.run(), key -> new RunValues()),
                runPhase.phase(),
                tally,
                reduced.errors().isCut()));
    return FileValues.of(runs, reduced.errors(), file);
  }

  /** A cut file would understate totals, so it gives means only. */
  private static void record(RunValues run, Phase phase, PhaseTasks tally, boolean cut) {
    run.start = Double.isNaN(run.start) || tally.start < run.start ? tally.start : run.start;
    run.values.put(phase.metric(TASKS), cut ? Double.NaN : (double) tally.tasks);
    for (int i = 0; i < ALL.size(); i++) {
      TaskMetric measure = ALL.get(i);
      if (i < SKETCHED) {
        run.put(phase.metric(measure.field()), tally.sketches[i].mean(), tally.sketches[i]);
      } else if (!cut && tally.counts[i] > 0) {
        run.values.put(
            phase.metric(measure.field()),
            measure.field().unit() == Unit.SECONDS ? tally.sums[i] / 1000 : tally.sums[i]);
      }
    }
  }

  @Override
  public void accept(Line line) {
    for (int i = 0; i < row.length; i++) {
      row[i] = line.number(columns[i]);
    }
    PhaseTasks tally = cache.get(line);
    if (tally.tasks++ == 0) {
      tally.start = Level.literal(line.text(launchTime)).number() / 1000;
    }
    for (int i = 0; i < row.length; i++) {
      if (Double.isFinite(row[i]) && i < SKETCHED) {
        tally.sketches[i].add(row[i] / 1000);
      } else if (Double.isFinite(row[i])) {
        tally.sums[i] += row[i];
        tally.counts[i]++;
      }
    }
  }

  @Override
  public void merge(TaskSamples next) {
    next.tallies.forEach(
        (runPhase, theirs) -> {
          PhaseTasks ours = tallies.computeIfAbsent(runPhase, key -> new PhaseTasks());
          ours.start = ours.tasks == 0 ? theirs.start : ours.start;
          ours.tasks += theirs.tasks;
          for (int i = 0; i < ALL.size(); i++) {
            ours.sums[i] += theirs.sums[i];
            ours.counts[i] += theirs.counts[i];
            if (i < SKETCHED) {
              ours.sketches[i].merge(theirs.sketches[i]);
            }
          }
        });
  }
}
