package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.Evidence;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.forecast.Cliff;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.Point;
import dev.tunelens.internal.stats.forecast.ScaleAndSize;
import dev.tunelens.internal.stats.forecast.ScalingModel;
import dev.tunelens.internal.stats.forecast.Series;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * One group's times, modelled at one size of data.
 *
 * @param sized whether a column holds the size of data
 * @param deadline in the metric's unit; NaN for none
 * @param asked the scales that the user wants predicted
 */
record ScalingJob(
    Group group,
    MetricColumn metric,
    Forecast forecast,
    double size,
    boolean sized,
    double deadline,
    List<Double> asked) {
  /** More machines pay while doubling them saves this share of the time. */
  static final double WORTHWHILE = 0.2;

  Series series() {
    return forecast.series();
  }

  ScaleAndSize site(double scale) {
    return new ScaleAndSize(scale, size);
  }

  double time(double scale) {
    return forecast.time(site(scale));
  }

  double cost(double scale) {
    return scale * time(scale);
  }

  ScaleBasis basis(double scale) {
    return Scales.basis(series().at(site(scale)) != null, series().reach(site(scale)));
  }

  private List<Double> measured() {
    return DoubleStream.of(series().scales()).boxed().toList();
  }

  /** The scales of the main table: those asked for, or the measured ones and twice the largest. */
  List<Double> shown() {
    return asked.isEmpty()
        ? Stream.concat(measured().stream(), Stream.of(2 * series().largest())).toList()
        : asked;
  }

  /** From the smallest measured scale to twice the largest, with those asked for. */
  List<Double> considered() {
    Set<Double> scales = Scales.between(series().smallest(), Scales.FAR * series().largest());
    scales.addAll(measured());
    scales.addAll(asked);
    return List.copyOf(scales);
  }

  /** Speed-up is counted from the smallest scale that is past any cliff, which would flatter it. */
  double reference() {
    return measured().stream()
        .filter(scale -> !series().isOverloaded(site(scale)))
        .findFirst()
        .orElse(series().smallest());
  }

  /** The share of the time that the best of up to twice the machines saves. */
  double saving(double scale) {
    double best = time(2 * scale);
    for (double larger : series().scales()) {
      if (larger > scale && larger < 2 * scale) {
        best = Math.min(best, time(larger));
      }
    }
    return 1 - best / time(scale);
  }

  /** The smallest measured scale from which on no doubling is worthwhile; NaN if all are. */
  double knee() {
    double knee = Double.NaN;
    double[] scales = series().scales();
    for (int i = scales.length - 1; i >= 0 && saving(scales[i]) < WORTHWHILE; i--) {
      knee = scales[i];
    }
    return knee;
  }

  /** Whether the model did better in the backtest than reusing the nearest measured time. */
  boolean modelBeatsNaive() {
    return forecast.error(forecast.model()) < forecast.error(ScalingModel.NAIVE) - Noise.ROUNDING;
  }

  private Evidence evidence(boolean measured) {
    return measured ? Evidence.MEASURED : modelBeatsNaive() ? Evidence.MODEL : Evidence.UNPROVEN;
  }

  /** What the knee, or the lack of one, rests on. */
  Evidence kneeSupport() {
    double knee = knee();
    return evidence(!Double.isNaN(knee) && measuredSaving(knee) < WORTHWHILE);
  }

  /** What the cheapest scale that meets the deadline, or the lack of one, rests on. */
  Evidence deadlineSupport() {
    double cheapest = cheapest(false);
    return evidence(!Double.isNaN(cheapest) && hasMetDeadline(cheapest));
  }

  /** Whether the time that was measured at any scale meets the deadline. */
  boolean hasMetDeadline() {
    return considered().stream().anyMatch(this::hasMetDeadline);
  }

  private boolean hasMetDeadline(double scale) {
    Point point = series().at(site(scale));
    return point != null && point.time() <= deadline * (1 + Noise.ROUNDING);
  }

  /**
   * The share of the time that each doubling saved, on the way to the first measured scale that is
   * at least twice this one. NaN if either end was not measured.
   */
  private double measuredSaving(double scale) {
    Point from = series().at(site(scale));
    for (double larger : series().scales()) {
      Point to = larger < 2 * scale ? null : series().at(site(larger));
      if (from != null && to != null) {
        return 1 - Math.pow(to.time() / from.time(), Math.log(2) / Math.log(larger / scale));
      }
    }
    return Double.NaN;
  }

  double fastest() {
    return Collections.min(considered(), Comparator.comparingDouble(this::time));
  }

  /** The cheapest scale whose prediction, or else its upper bound, meets the deadline; or NaN. */
  double cheapest(boolean surely) {
    if (Double.isNaN(deadline)) {
      return Double.NaN;
    }
    double best = Double.NaN;
    for (double scale : considered()) {
      double time = surely ? forecast.interval(site(scale)).high() : time(scale);
      boolean cheaper = Double.isNaN(best) || cost(scale) < cost(best) * (1 - Noise.ROUNDING);
      if (time <= deadline * (1 + Noise.ROUNDING) && cheaper && !series().isOnCliff(site(scale))) {
        best = scale;
      }
    }
    return best;
  }

  /** The cliff at this size of data. */
  Optional<Cliff> cliff() {
    return series().cliffs().stream().filter(cliff -> cliff.after().size() == size).findFirst();
  }

  /** What weakens the predictions that are shown. */
  List<NoteEntry> doubts(String scaleName) {
    List<NoteEntry> notes = new ArrayList<>();
    List<String> far =
        shown().stream().filter(at -> basis(at) == ScaleBasis.FAR).map(NumberText::exact).toList();
    if (!far.isEmpty()) {
      notes.add(Scales.far().at(scaleName + "=" + Words.list(far, 4)));
    }
    if (!forecast.beatsNaive()) {
      notes.add(
          NoteCode.NAIVE_UNBEATEN
              .note("No model beats the naive guess, which reuses the nearest measured time.")
              .at(metric.name()));
    }
    boolean elsewhere = cliff().isEmpty() && !series().cliffs().isEmpty();
    if (elsewhere && shown().stream().anyMatch(at -> series().isOverloaded(site(at)))) {
      notes.add(
          NoteCode.CLIFF_LIKELY.note(
              "At some of these scales each machine would hold as much data as in runs that fell off a cliff. Predictions there are unreliable."));
    }
    return notes;
  }
}
