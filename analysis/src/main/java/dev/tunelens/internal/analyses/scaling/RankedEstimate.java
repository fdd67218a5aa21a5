package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurveQuestion;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.model.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An estimate among all that answer one question.
 *
 * @param ahead how many are better
 * @param leader the worst value that the best of them may have
 */
record RankedEstimate(CurveGoal goal, CurveEstimate estimate, long ahead, double leader) {
  /**
   * What is asked of the curves.
   *
   * @param sign −1 if the answers are better high, and else 1
   * @param unit of the answers; null if they are values of the objective
   */
  record CurveGoal(
      CurveQuestion question,
      String objective,
      double target,
      double deadline,
      double sign,
      @Nullable Unit unit) {
    static CurveGoal toTarget(String objective, double target, Unit time) {
      return new CurveGoal(CurveQuestion.TIME_TO_TARGET, objective, target, Double.NaN, 1, time);
    }

    static CurveGoal byDeadline(String objective, double deadline, double sign) {
      return new CurveGoal(
          CurveQuestion.BEST_BY_DEADLINE, objective, Double.NaN, deadline, sign, null);
    }
  }

  static List<RankedEstimate> of(CurveGoal goal, List<CurveEstimate> all) {
    if (all.isEmpty()) {
      return List.of();
    }
    CurveEstimate first = Collections.min(all, Comparator.comparingDouble(CurveEstimate::value));
    double leader =
        first.high() > first.value() && first.basis() != ScaleBasis.FAR
            ? first.high()
            : first.value();
    List<RankedEstimate> ranked = new ArrayList<>();
    for (CurveEstimate estimate : all) {
      long ahead = all.stream().filter(other -> other.value() < estimate.value()).count();
      ranked.add(new RankedEstimate(goal, estimate, ahead, leader));
    }
    return ranked;
  }

  double value() {
    return goal.sign() * estimate.value();
  }

  double low() {
    return signed(goal.sign() > 0 ? estimate.low() : estimate.high());
  }

  double high() {
    return signed(goal.sign() > 0 ? estimate.high() : estimate.low());
  }

  private double signed(double bound) {
    return estimate.isAnswered() ? goal.sign() * bound : Double.NaN;
  }

  @Nullable Long rank() {
    return estimate.isAnswered() ? ahead + 1 : null;
  }

  /** Whether it is the best, or within the error of that. */
  boolean tied() {
    return estimate.isAnswered()
        && (ahead == 0 || (estimate.low() <= leader && estimate.basis() != ScaleBasis.FAR));
  }
}
