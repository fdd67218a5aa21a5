package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Gate.Finding;
import dev.tunelens.internal.findings.Gate.Reason;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;

/**
 * Holds a change against the tolerance, by a one-sided t test with Bonferroni's correction.
 *
 * @param alarms the chance of a false alarm that all checks share
 */
record RegressionCheck(Better better, Gate gate, double confidence, double alarms, int checks) {
  Finding ofWhole(Change change) {
    if (!change.tested() && isBeyond(change, change.after(), gate.tolerance())) {
      return Finding.failing(Reason.UNTESTED, "");
    }
    double worst = change.tested() ? worst(change) : change.after();
    return ofPart(change)
        .or(
            isBeyond(change, worst, change.tested() ? gate.tolerance() : 0)
                ? Finding.UNDECIDED
                : Finding.WITHIN);
  }

  /** One run of one stratum among many is a failure only if its loss is large. */
  Finding ofPart(Change change) {
    if (!isBeyond(change, change.after(), gate.tolerance())) {
      return Finding.WITHIN;
    }
    if (change.real(1 - 2 * alarms / checks)) {
      return Finding.failing(Reason.WORSE, "");
    }
    // Half the throughput is as large a loss as twice the time.
    double loss =
        better == Better.HIGH && change.before() > 0
            ? change.before() / Math.max(0, change.after()) - 1
            : Math.abs(change.relative());
    return gate.undecided(loss, change.tested() ? checks : 1);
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
