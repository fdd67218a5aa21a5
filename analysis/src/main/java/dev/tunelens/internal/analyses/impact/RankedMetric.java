package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;

/** The ranking of a group's parameters on one metric, and what it was made from. */
record RankedMetric(Group group, MetricColumn metric, Evidence evidence, Ranking ranking) {
  Design design() {
    return evidence.design();
  }

  Estimates means() {
    return evidence.means();
  }

  /** NaN where the batches agree. */
  double batchNoise() {
    double batch = means().relativeBatchNoise();
    return batch > 0 ? batch : Double.NaN;
  }
}
