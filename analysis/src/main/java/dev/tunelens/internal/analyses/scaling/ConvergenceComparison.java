package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.RankedEstimate.CurveGoal;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurveErrors;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurvePoints;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Reached;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.convergence.ConvergenceCurve;
import dev.tunelens.internal.stats.convergence.IterationModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Compares algorithms and scales by their convergence, and backtests the models of it. */
final class ConvergenceComparison {
  /** Each curve is listed with about this many points, which is enough to draw it. */
  private static final int POINTS = 60;

  /** How one method did at predicting an algorithm's iterations to a target. */
  record CurveBacktest(
      String objective,
      ConvergenceModel model,
      IterationModel.Approach method,
      double error,
      int trials,
      double target) {}

  /** A point of an algorithm's measured curve. Curves are numbered from 1. */
  record CurveSample(
      String objective,
      ConvergenceModel model,
      double scale,
      int curve,
      double iteration,
      double time,
      double best) {}

  private final FindingsBuilder builder;
  private final String objective;
  private final Unit unit;
  private final List<Double> asked;
  private final TableBuilder<RankedEstimate> main;
  private final TableBuilder<CurveBacktest> backtest;
  private final TableBuilder<CurveSample> convergence;

  ConvergenceComparison(FindingsBuilder builder, String objective, Unit unit, List<Double> asked) {
    this.builder = builder;
    this.objective = objective;
    this.unit = unit;
    this.asked = asked;
    main =
        builder
            .table(Reached.TABLE)
            .change(Reached.ITERATION_TIME.in(unit))
            .change(Reached.DEADLINE.in(unit));
    backtest = builder.table(CurveErrors.TABLE);
    convergence = builder.table(CurvePoints.TABLE).change(CurvePoints.TIME.in(unit));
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
        toTarget.add(CurveEstimate.toTarget(model, method, level, scale));
        if (!Double.isNaN(deadline)) {
          byDeadline.add(CurveEstimate.byDeadline(model, level, deadline, scale));
        }
      }
      addBacktest(group, model, sign, level);
      addCurves(group, model, sign);
    }
    if (soonest) {
      rank(group, CurveGoal.toTarget(objective, sign * level, unit), toTarget);
    }
    rank(group, CurveGoal.byDeadline(objective, deadline, sign), byDeadline);
  }

  private void rank(Group group, CurveGoal goal, List<CurveEstimate> estimates) {
    RankedEstimate.of(goal, estimates).forEach(ranked -> main.add(group.key(), ranked));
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

  private void addBacktest(Group group, ConvergenceModel model, double sign, double level) {
    IterationModel progress = model.progress();
    for (IterationModel.Approach method : IterationModel.Approach.values()) {
      int trials = progress.misses(method, level).length;
      if (trials > 0) {
        double error = progress.error(method, level);
        backtest.add(
            group.key(), new CurveBacktest(objective, model, method, error, trials, sign * level));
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
        double iteration = curve.iteration(point);
        double best = sign * curve.value(point);
        convergence.add(
            group.key(),
            new CurveSample(
                objective, model, curve.scale(), number, iteration, iteration * pace, best));
        previous = point;
      }
    }
  }

  List<ResultTable> build() {
    return List.of(main.build(), backtest.build(), convergence.build());
  }
}
