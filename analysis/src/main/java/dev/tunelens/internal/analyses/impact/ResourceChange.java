package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Field;

/** How a resource differs between the levels of a parameter with the best and the worst time. */
record ResourceChange(
    Factor factor,
    Effect.Response best,
    Effect.Response worst,
    Means time,
    Means resource,
    Verdict verdict) {
  /** A metric's means at the two levels. */
  record Means(Field metric, double atBest, double atWorst) {
    double ratio() {
      return atWorst / atBest;
    }
  }

  /** NaN unless some of the resource is used at the best level. */
  double ratio() {
    return resource.atBest() > 0 ? resource.ratio() : Double.NaN;
  }
}
