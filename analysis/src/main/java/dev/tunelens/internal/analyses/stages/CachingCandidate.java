package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.RecomputedRdd;
import org.jspecify.annotations.Nullable;

/** An RDD that an application computed more than once. */
record CachingCandidate(ApplicationRun run, RecomputedRdd rdd) {
  /** Null if its size is unknown. */
  @Nullable Boolean fits() {
    return Double.isNaN(rdd.bytes()) ? null : rdd.fits();
  }
}
