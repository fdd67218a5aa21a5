package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Gives a value to runs that were cut short, so that they tell against their settings. Leaving them
 * out would keep only the good runs of a bad setting.
 *
 * @param metric with a value for each counted run
 * @param counted the runs that did not finish, and have such a value
 */
public record Censoring(MetricColumn metric, BitSet counted) {

  /**
   * Whether a run was stopped early and counts as its last report, which lacks the later progress.
   */
  static boolean isLastReport(Runs runs, MetricColumn metric, int row) {
    return runs.isPruned(row) && metric.value(row) == runs.metric(metric.name()).value(row);
  }

  /** Counts no run that did not finish. */
  public static Censoring none(MetricColumn metric) {
    return new Censoring(metric, new BitSet());
  }

  /** Values for those of the rows that were stopped early or ran out of time. */
  public static Censoring of(Runs runs, int[] rows, MetricColumn metric) {
    int[] cut = Vectors.filter(rows, row -> !runs.isFinished(row));
    int[] whole =
        Vectors.filter(rows, row -> runs.isFinished(row) && Double.isFinite(metric.value(row)));
    if (cut.length == 0 || whole.length == 0) {
      return none(metric);
    }
    Finished finished = new Finished(runs, whole, metric);
    double[] values = metric.values(runs.allRows());
    BitSet counted = new BitSet();
    for (int row : cut) {
      double value = Double.NaN;
      if (runs.isPruned(row) && Draws.isScore(metric.field())) {
        value = finished.estimate(row);
      } else if (runs.isFailed(row) && finished.isOutlastedBy(row)) {
        value = metric.value(row);
      }
      if (Double.isFinite(value)) {
        values[row] = value;
        counted.set(row);
      }
    }
    if (counted.isEmpty()) {
      return none(metric);
    }
    Map<Integer, Double> resolutions = new HashMap<>();
    IntStream.of(rows).forEach(row -> resolutions.put(row, metric.resolution(row)));
    return new Censoring(new MetricColumn(metric.field(), values, resolutions, Map.of()), counted);
  }

  /** The note that is owed if any run is counted. */
  public Optional<NoteEntry> note() {
    return counted.isEmpty()
        ? Optional.empty()
        : Optional.of(
            NoteCode.RUNS_CENSORED
                .note(
                    "Runs that were stopped early or timed out count against their settings, so the size of an impact is rough.")
                .at(metric.name() + " in " + Words.count(counted.cardinality(), "run")));
  }

  /** The finished runs, which the others are held against. */
  private static final class Finished {
    /** Tukey's fence: this many interquartile ranges beyond the worse quartile. */
    private static final double FENCE = 1.5;

    private final Runs runs;
    private final int[] rows;
    private final MetricColumn metric;
    private final Better better;
    private final double[] quartiles;
    private final Map<Double, Double> progress = new HashMap<>();

    Finished(Runs runs, int[] rows, MetricColumn metric) {
      this.runs = runs;
      this.rows = rows;
      this.metric = metric;
      this.better = metric.field().better();
      this.quartiles = Descriptive.quantiles(metric.values(rows), 0, 0.25, 0.5, 0.75, 1);
    }

    /** A run that failed after longer than most runs need would have taken at least that long. */
    boolean isOutlastedBy(int row) {
      return metric.field().unit() == Unit.SECONDS && metric.value(row) > quartiles[3];
    }

    /** Where a stopped run would have ended; NaN if nothing tells. */
    double estimate(int row) {
      double projected = projected(row);
      double median = quartiles[2];
      if (Double.isFinite(projected)) {
        // It was stopped for lagging, so it does not get to pass the median of those that were not.
        return better != Better.UNKNOWN && better.merit(projected - median) > 0
            ? median
            : projected;
      }
      double last = metric.value(row);
      if (better == Better.UNKNOWN || (Double.isFinite(last) && better.merit(last - median) < 0)) {
        return last;
      }
      return metric.field().headline() ? poor() : Double.NaN;
    }

    /** Its last report, plus what finished runs gained from that same step on. */
    private double projected(int row) {
      Curve curve = runs.curve(row, metric.name()).orElse(null);
      if (curve == null) {
        return Double.NaN;
      }
      int last = curve.size() - 1;
      return curve.value(last) + progress.computeIfAbsent(curve.step(last), this::progressFrom);
    }

    private double progressFrom(double step) {
      DoubleStream.Builder gains = DoubleStream.builder();
      for (int row : rows) {
        runs.curve(row, metric.name())
            .filter(curve -> curve.pointAt(step) >= 0)
            .ifPresent(curve -> gains.add(metric.value(row) - curve.value(curve.pointAt(step))));
      }
      return Descriptive.median(gains.build().filter(Double::isFinite).toArray());
    }

    /** For a run of which only its being stopped is known: worse than any ordinary finished run. */
    private double poor() {
      double reach = FENCE * (quartiles[3] - quartiles[1]);
      double fence = better == Better.LOW ? quartiles[3] + reach : quartiles[1] - reach;
      return quartiles[0] >= 0 ? Math.max(0, fence) : fence;
    }
  }
}
