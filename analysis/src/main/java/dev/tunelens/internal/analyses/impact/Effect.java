package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Significance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * What one factor does to one metric.
 *
 * @param share its first-order share of the variance that the parameters explain
 * @param totalShare the same with its interactions; NaN where the design says nothing of them
 * @param confound what else changed with its levels, or why there is no test; else empty
 * @param condition when the factor is set at all, such as "optimizer is sgd"; empty for always
 */
record Effect(
    Factor factor,
    double impact,
    Interval interval,
    double share,
    double totalShare,
    Test test,
    String confound,
    String condition,
    List<Response> curve) {
  /**
   * The metric at one level, with the bounds of that mean alone.
   *
   * @param row a run at that level
   * @param standing what the best level is chosen by: the mean, or else the mean rank
   */
  record Response(
      String level,
      int row,
      double position,
      int runs,
      double mean,
      double standing,
      Interval interval) {}

  /**
   * The chance of such differences from noise alone.
   *
   * @param ifCertain the same, if what the covariates added were known for certain
   */
  record Test(Significance chance, double ifCertain) {
    static final Test UNTESTED = of(Double.NaN);

    static Test of(double p) {
      return new Test(Significance.of(p), p);
    }

    /** Takes the test, as a function of the errors that adjusting has. */
    static Test of(Function<List<double[]>, Significance> test, List<double[]> shared) {
      Significance chance = test.apply(shared);
      return new Test(chance, shared.isEmpty() ? chance.p() : test.apply(List.of()).p());
    }
  }

  /** An effect with no shares and no test yet. */
  static Effect untested(Factor factor, double impact, Interval interval, List<Response> curve) {
    return new Effect(
        factor, impact, interval, Double.NaN, Double.NaN, Test.UNTESTED, "", "", curve);
  }

  int runs() {
    return curve.stream().mapToInt(Response::runs).sum();
  }

  double p() {
    return test.chance.p();
  }

  Effect withShares(double firstOrder, double total) {
    return new Effect(
        factor, impact, interval, firstOrder, total, test, confound, condition, curve);
  }

  Effect tested(Test found, String changed) {
    return new Effect(
        factor, impact, interval, share, totalShare, found, changed, condition, curve);
  }

  /** The same, with its best level chosen by these figures, one for each level. */
  Effect standingBy(double[] standings) {
    List<Response> judged = new ArrayList<>();
    curve.forEach(
        at ->
            judged.add(
                new Response(
                    at.level,
                    at.row,
                    at.position,
                    at.runs,
                    at.mean,
                    standings[judged.size()],
                    at.interval)));
    return new Effect(
        factor, impact, interval, share, totalShare, test, confound, condition, judged);
  }

  Effect onlyWhen(String set) {
    return new Effect(factor, impact, interval, share, totalShare, test, confound, set, curve);
  }

  /**
   * The same, with an interval that agrees with the test. What may be noise may be nothing. A test
   * of all levels can succeed where no two differ clearly, and then gives the lower limit itself
   * (Miettinen, 1976).
   */
  Effect agreeing(boolean significant, double confidence) {
    double low = significant ? interval.low() : Math.min(0, interval.low());
    if (significant && low == 0) {
      low =
          impact
              * Math.max(
                  0,
                  1
                      - PValues.normalScore(1 - confidence)
                          / PValues.normalScore(test.chance.main()));
    }
    return new Effect(
        factor,
        impact,
        new Interval(low, interval.high()),
        share,
        totalShare,
        test,
        confound,
        condition,
        curve);
  }
}
