package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurveErrors;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurvePoints;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurveQuestion;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Reached;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.convergence.ConvergenceCurve;
import dev.tunelens.internal.stats.convergence.IterationModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The tables of {@code scaling} that follow from convergence curves. */
final class ConvergenceTables {
  /** Each curve is listed with about this many points, which is enough to draw it. */
  private static final int POINTS = 60;

  /** One algorithm's result at one scale. Lower is better, and NaN is none. */
  private record CurveEstimate(
      ConvergenceModel model,
      double scale,
      IterationModel.Approach method,
      double level,
      double value,
      double low,
      double high,
      double iterations) {}

  private final FindingsBuilder builder;
  private final String objective;
  private final Unit unit;
  private final List<Double> asked;
  private final TableBuilder<?> main;
  private final TableBuilder<?> backtest;
  private final TableBuilder<?> convergence;

  ConvergenceTables(FindingsBuilder builder, String objective, Unit unit, List<Double> asked) {
    this.builder = builder;
    this.objective = objective;
    this.unit = unit;
    this.asked = asked;
    main =
        builder.table(
            Reached.TABLE,
            Reached.TABLE.columnsWith(Reached.ITERATION_TIME.in(unit), Reached.DEADLINE.in(unit)));
    backtest = builder.table(CurveErrors.TABLE);
    convergence =
        builder.table(CurvePoints.TABLE, CurvePoints.TABLE.columnsWith(CurvePoints.TIME.in(unit)));
  }

  /**
   * Adds a group's answers.
   *
   * @param sign 1 if the objective is better low, and −1 if high
   * @param level the target times the sign; backtests use it even if it is not asked about
   */
  void add(
      Group group,
      List<ConvergenceModel> models,
      double sign,
      double level,
      boolean soonest,
      double deadline) {
    List<CurveEstimate> toTarget = new ArrayList<>();
    List<CurveEstimate> byDeadline = new ArrayList<>();
    for (ConvergenceModel model : models) {
      IterationModel.Approach method = model.method(level);
      for (double scale : scales(group, model)) {
        toTarget.add(toTarget(model, method, level, scale));
        if (!Double.isNaN(deadline)) {
          byDeadline.add(byDeadline(model, level, deadline, scale));
        }
      }
      addBacktest(group, model, sign, level);
      addCurves(group, model, sign);
    }
    if (soonest) {
      for (CurveEstimate estimate : toTarget) {
        row(group, estimate, toTarget, 1)
            .set(Reached.QUESTION, CurveQuestion.TIME_TO_TARGET)
            .set(Reached.TARGET, sign * level)
            .set(Reached.UNIT, unit);
      }
    }
    for (CurveEstimate estimate : byDeadline) {
      row(group, estimate, byDeadline, sign)
          .set(Reached.QUESTION, CurveQuestion.BEST_BY_DEADLINE)
          .set(Reached.DEADLINE, deadline);
    }
  }

  private List<Double> scales(Group group, ConvergenceModel model) {
    Set<Double> all = new TreeSet<>(model.progress().scales());
    all.addAll(asked);
    List<Double> answered = all.stream().filter(model::canAnswer).toList();
    if (answered.size() < all.size() || !model.progress().canPredict()) {
      builder.note(
          group,
          NoteCode.SCALES_TOO_FEW
              .note(
                  "Predictions and intervals need curves at "
                      + IterationModel.LEAST_SCALES
                      + " or more distinct scales, and times at 2. Only what was measured is compared.")
              .at(model.name()));
    }
    List<String> far =
        answered.stream()
            .filter(scale -> model.basis(scale) == ScaleBasis.FAR)
            .map(NumberText::exact)
            .toList();
    if (!far.isEmpty()) {
      builder.note(group, Scales.far().at("scale " + Words.list(far, 4)));
    }
    return answered;
  }

  private static CurveEstimate toTarget(
      ConvergenceModel model, IterationModel.Approach method, double level, double scale) {
    double iterations = model.iterations(method, level, scale);
    double time = Double.isFinite(iterations) ? iterations * model.pace(scale) : Double.NaN;
    double doubt = model.doubt(method, level, scale);
    return new CurveEstimate(
        model, scale, method, level, time, time / doubt, time * doubt, iterations);
  }

  private static CurveEstimate byDeadline(
      ConvergenceModel model, double fallback, double deadline, double scale) {
    // A method is judged at about the level that the deadline allows, since its error varies.
    double rough = model.best(IterationModel.Approach.INTERPOLATED, deadline, scale);
    boolean testable =
        !Double.isNaN(rough)
            && model.progress().misses(IterationModel.Approach.NAIVE, rough).length > 1;
    double level = testable ? rough : fallback;
    IterationModel.Approach method = model.method(level);
    double doubt = model.doubt(method, level, scale);
    boolean bounded = !Double.isNaN(doubt);
    return new CurveEstimate(
        model,
        scale,
        method,
        level,
        model.best(method, deadline, scale),
        bounded ? model.best(method, deadline * doubt, scale) : Double.NaN,
        bounded ? model.best(method, deadline / doubt, scale) : Double.NaN,
        Math.floor(deadline / model.pace(scale)));
  }

  private RowBuilder row(
      Group group, CurveEstimate estimate, List<CurveEstimate> all, double sign) {
    ConvergenceModel model = estimate.model();
    boolean answered = !Double.isNaN(estimate.value());
    long ahead = all.stream().filter(other -> other.value() < estimate.value()).count();
    CurveEstimate first = Collections.min(all, Comparator.comparingDouble(CurveEstimate::value));
    double leader =
        first.high() > first.value() && first.model().basis(first.scale()) != ScaleBasis.FAR
            ? first.high()
            : first.value();
    ScaleBasis basis = model.basis(estimate.scale());
    return main.row(group.key())
        .set(Reached.METRIC, objective)
        .set(Reached.ALGORITHM, model.name())
        .set(Reached.MODEL, model.reads(estimate.scale()) ? "measured" : estimate.method().label())
        .set(Reached.SCALE, estimate.scale())
        .set(Reached.VALUE, sign * estimate.value())
        .set(
            Reached.LOW,
            answered ? sign * (sign > 0 ? estimate.low() : estimate.high()) : Double.NaN)
        .set(
            Reached.HIGH,
            answered ? sign * (sign > 0 ? estimate.high() : estimate.low()) : Double.NaN)
        .set(Reached.BACKTEST_ERROR, model.progress().error(estimate.method(), estimate.level()))
        .set(
            Reached.NAIVE_ERROR,
            model.progress().error(IterationModel.Approach.NAIVE, estimate.level()))
        .set(Reached.BASIS, basis)
        .set(Reached.RANK, answered ? Long.valueOf(ahead + 1) : null)
        .set(
            Reached.TIED,
            answered && (ahead == 0 || (estimate.low() <= leader && basis != ScaleBasis.FAR)))
        .set(Reached.ITERATIONS, Math.rint(estimate.iterations()))
        .set(Reached.ITERATION_TIME, model.pace(estimate.scale()));
  }

  private void addBacktest(Group group, ConvergenceModel model, double sign, double level) {
    IterationModel progress = model.progress();
    for (IterationModel.Approach method : IterationModel.Approach.values()) {
      int trials = progress.misses(method, level).length;
      if (trials > 0) {
        backtest
            .row(group.key())
            .set(CurveErrors.METRIC, objective)
            .set(CurveErrors.ALGORITHM, model.name())
            .set(CurveErrors.MODEL, method.label())
            .set(CurveErrors.BACKTEST_ERROR, progress.error(method, level))
            .set(CurveErrors.TRIALS, trials)
            .set(CurveErrors.TARGET, sign * level);
      }
    }
    if (progress.error(progress.better(level), level)
        >= progress.error(IterationModel.Approach.NAIVE, level)) {
      builder.note(
          group,
          NoteCode.NAIVE_UNBEATEN
              .note(
                  "No model beats the naive guess, which reuses the iterations of the nearest measured scale.")
              .at(model.name()));
    }
  }

  private void addCurves(Group group, ConvergenceModel model, double sign) {
    int number = 0;
    for (ConvergenceCurve curve : model.progress().curves()) {
      number++;
      double pace = model.pace(curve.scale());
      int count = Math.min(POINTS, curve.points());
      int previous = -1;
      for (int k = 0; k < count; k++) {
        // Denser at the start, where a curve falls fastest.
        int point =
            Math.max(
                previous + 1,
                (int) Math.round((curve.points() - 1) * Math.pow(k / (count - 1.0), 2)));
        convergence
            .row(group.key())
            .set(CurvePoints.METRIC, objective)
            .set(CurvePoints.ALGORITHM, model.name())
            .set(CurvePoints.SCALE, curve.scale())
            .set(CurvePoints.CURVE, number)
            .set(CurvePoints.ITERATION, curve.iteration(point))
            .set(CurvePoints.TIME, curve.iteration(point) * pace)
            .set(CurvePoints.BEST, sign * curve.value(point));
        previous = point;
      }
    }
  }

  List<ResultTable> build() {
    return List.of(main.build(), backtest.build(), convergence.build());
  }
}
