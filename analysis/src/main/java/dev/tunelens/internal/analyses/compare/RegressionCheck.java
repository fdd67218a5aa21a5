package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Gate.Finding;
import dev.tunelens.internal.findings.Gate.Reason;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;

/**
 * Holds a change against the tolerance, by a one-sided t test with Bonferroni's correction.
 *
 * @param alarms the chance of a false alarm that all checks share
 */
record RegressionCheck(Better better, Gate gate, double confidence, double alarms, int checks) {
  /** Takes the candidate's mean with its outliers too, so that a straggler cannot pass as one. */
  Finding ofWhole(Change change, double withOutliers) {
    if (!change.tested() && isBeyond(change, change.after(), gate.tolerance())) {
      return Finding.failing(Reason.UNTESTED, "");
    }
    double worst = change.tested() ? worst(change) : change.after();
    return ofPart(change, withOutliers)
        .or(
            isBeyond(change, worst, change.tested() ? gate.tolerance() : 0)
                ? Finding.UNDECIDED
                : Finding.WITHIN);
  }

  /** One run of one stratum among many is a failure only if its loss is large. */
  Finding ofPart(Change change, double withOutliers) {
    if (isBeyond(change, change.after(), gate.tolerance())
        && change.real(1 - 2 * alarms / checks)) {
      return Finding.failing(Reason.WORSE, "");
    }
    double worse = better.merit(Math.min(better.merit(change.after()), better.merit(withOutliers)));
    if (!isBeyond(change, worse, gate.tolerance())) {
      return Finding.WITHIN;
    }
    double loss =
        change.logarithmic()
            ? Math.expm1(-better.merit(Math.log(worse / change.before())))
            : -better.merit(worse - change.before()) / Math.abs(change.before());
    boolean fails = gate.undecided(loss, change.tested() ? checks : 1).fails();
    return new Finding(
        Reason.UNDECIDED,
        fails,
        Descriptive.relativeRange(new double[] {worse, change.after()}) < Noise.ROUNDING
            ? ""
            : "far worse with its outliers counted");
  }

  /** The candidate's one-sided bound. */
  private double worst(Change change) {
    Interval difference = change.difference(Math.max(0.5, 2 * confidence - 1));
    return change.before() + (better == Better.HIGH ? difference.low() : difference.high());
  }

  private boolean isBeyond(Change change, double after, double fraction) {
    return -better.merit(after - change.before())
        > (fraction + Noise.ROUNDING) * Math.abs(change.before());
  }
}
