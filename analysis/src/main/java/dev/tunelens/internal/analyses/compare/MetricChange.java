package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.compare.CompareSpec.ChangeVerdict;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Interval;
import org.jspecify.annotations.Nullable;

/**
 * How a metric changed in a group.
 *
 * @param measured the values that were recorded on each side
 * @param change the estimate that is tested
 * @param gate null if there is no gate
 * @param confounder what else changed, as a clause; or empty
 */
record MetricChange(
    MetricPair pair,
    Change measured,
    Change change,
    Gate.@Nullable Finding gate,
    String confounder,
    double confidence) {
  Interval interval() {
    return change.interval(confidence);
  }

  Gate.@Nullable Status gateStatus() {
    return gate == null ? null : gate.status();
  }

  Gate.@Nullable Reason gateReason() {
    return gate == null ? null : gate.reason();
  }

  ChangeVerdict verdict() {
    Better better = pair.field().better();
    boolean shown = gateReason() == Gate.Reason.WORSE && change.tested();
    if ((shown || change.real(confidence)) && !confounder.isEmpty()) {
      return ChangeVerdict.CONFOUNDED;
    }
    if (shown) {
      return ChangeVerdict.WORSE;
    }
    if (!change.tested() || better == Better.UNKNOWN) {
      return ChangeVerdict.UNTESTED;
    }
    if (!change.real(confidence)) {
      return ChangeVerdict.NOISE;
    }
    return better.merit(change.relative()) > 0 ? ChangeVerdict.BETTER : ChangeVerdict.WORSE;
  }

  /** Why the verdict is that the change is confounded; empty for any other verdict. */
  String reason() {
    return verdict() == ChangeVerdict.CONFOUNDED ? confounder : "";
  }
}
